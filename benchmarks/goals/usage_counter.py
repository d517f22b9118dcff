"""Counts what AWS would bill: calls, capacity units, bytes and time."""

import base64
import json
import math
import time
from collections import Counter
from contextlib import contextmanager

from botocore.handlers import BUILTIN_HANDLERS

from conquest_infra.local import boto_interceptor
from conquest_infra.local.dynamodb import WRITE_OPERATIONS, Table

# List prices in us-east-1, before free tiers, in millionths of a dollar.
PRICES = {
    "write units": 0.625,
    "read units": 0.125,
    "invocations": 0.20,
    "GB-seconds": 13.33,  # On arm64.
    "API calls": 1,
    "socket messages": 1,
    "socket minutes": 0.25,
    "S3 PUTs": 5,
    "S3 GETs and HEADs": 0.40,
    "CloudFront requests": 1,
    "CloudFront MB": 85,
    "queue requests": 0.40,
}
# Assumed latencies: Lambda bills for waiting. WebSocket sends are concurrent, so only their query counts.
CALL_LATENCY_SECONDS = {"dynamodb": 0.005, "s3": 0.020, "sqs": 0.010}
# Assumed CPU time of botocore's serializer and parser, which the local runtime skips and Lambda does not.
CALL_CPU_SECONDS = 0.00035
ONE_CORE_MB = 1769
INDEXES = {("due_shard", "due_at"): (), ("list_key", "list_order"): ("summary",)}


class UsageMeter:
    """Must be created before the LocalRuntime, because it patches botocore and Table."""

    def __init__(self):
        self.used = Counter()
        self.calls = Counter()
        self.seconds_in_calls = 0.0
        """Total wall time inside botocore calls: the baseline cost of storage alone."""
        self._latency_seconds = self._emulator_seconds = 0.0
        self._instrument_calls()
        self._instrument_table()

    def reset(self):
        self.used.clear()
        self.calls.clear()

    def calculate_price(self):
        return sum(PRICES[resource] * amount for resource, amount in self.used.items())

    @contextmanager
    def measure_invocation(self, megabytes):
        started_at, latency_seconds, emulator_seconds = (
            time.process_time(),
            self._latency_seconds,
            self._emulator_seconds,
        )
        yield
        cpu = time.process_time() - started_at - (self._emulator_seconds - emulator_seconds)
        seconds = cpu * max(1, ONE_CORE_MB / megabytes) + self._latency_seconds - latency_seconds
        self.used.update({"invocations": 1, "GB-seconds": seconds * megabytes / 1024})

    def _instrument_calls(self):
        def record_start(context, **_):
            context["began"] = time.perf_counter()

        def record_usage(model, context, **_):
            self.seconds_in_calls += time.perf_counter() - context["began"]
            service = model.service_model.service_name
            self.calls[model.name] += 1
            self._emulator_seconds -= CALL_CPU_SECONDS
            self._latency_seconds += CALL_LATENCY_SECONDS.get(service, 0)
            if service == "s3":
                self.used["S3 PUTs" if model.name.startswith(("Put", "List")) else "S3 GETs and HEADs"] += 1
            elif service == "sqs":
                self.used["queue requests"] += 3  # Sent, received and deleted.
            elif service == "apigatewaymanagementapi":
                self.used["socket messages"] += 1

        BUILTIN_HANDLERS.extend([("provide-client-params", record_start), ("after-call", record_usage)])
        boto_interceptor._call_service = self._exclude_cpu_time(boto_interceptor._call_service)

    def _instrument_table(self):
        answer = Table.handle_request

        def execute_metered(table, operation, request):
            started_at = time.perf_counter()
            before = _load_items(table, operation, request)
            asked = time.perf_counter()
            response = answer(table, operation, request)
            execution_seconds = time.perf_counter() - asked
            if operation in WRITE_OPERATIONS:
                self.used["write units"] += _count_write_units(
                    operation, before, _load_items(table, operation, request)
                )
            else:
                self.used["read units"] += _count_read_units(operation, request, before)
            self.seconds_in_calls -= time.perf_counter() - started_at - execution_seconds
            return response

        Table.handle_request = self._exclude_cpu_time(execute_metered)

    def _exclude_cpu_time(self, function):
        def call_timed(*arguments):
            started_at = time.thread_time()
            try:
                return function(*arguments)
            finally:
                self._emulator_seconds += time.thread_time() - started_at

        return call_timed


def _load_items(table, operation, request):
    return {key: json.loads(row) for key, row in table._read_affected_rows(operation, request).items()}


def _count_read_units(operation, request, items):
    sizes = [_get_size_bytes({"M": item}) for item in items.values()]
    if operation == "BatchGetItem":
        key_count = sum(len(part["Keys"]) for part in request["RequestItems"].values())
        return sum(math.ceil(size / 4096) for size in sizes) + key_count - len(sizes)
    return max(1, math.ceil(sum(sizes) / 4096)) * (1 if request.get("ConsistentRead") else 0.5)


def _count_write_units(operation, before, after):
    units = 0
    for key in before.keys() | after.keys():
        old, new = before.get(key, {}), after.get(key, {})
        kilobytes = math.ceil(max(_get_size_bytes({"M": old}), _get_size_bytes({"M": new})) / 1024)
        units += kilobytes * (2 if operation == "TransactWriteItems" else 1)
        for keys, projected in INDEXES.items():
            old_key, new_key = (
                all(name in item for name in keys) and [item[name] for name in keys] for item in (old, new)
            )
            if old_key != new_key:
                units += bool(old_key) + bool(new_key)
            elif new_key:
                units += any(old.get(name) != new.get(name) for name in projected)
    return max(1, units)


def _get_size_bytes(attribute):
    [(kind, value)] = attribute.items()
    if kind == "M":
        return 3 + sum(len(name) + _get_size_bytes(inner) for name, inner in value.items())
    return len(base64.b64decode(value) if kind == "B" else str(value).encode())
