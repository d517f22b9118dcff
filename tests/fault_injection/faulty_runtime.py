"""Runs the real handlers on the local runtime's storage, with seeded stream, queue and network faults.

It intercepts boto3 for the whole process, so it must run in a separate process.
"""

import json
from collections import Counter
from contextlib import contextmanager
from contextvars import Context

from conquest.core import clock
from conquest.store import retry, wars
from conquest_infra.local.boto_interceptor import ServiceError, Services, intercept_boto_calls
from conquest_infra.local.database import Database
from conquest_infra.local.dynamodb import WRITE_OPERATIONS, Table
from conquest_infra.local.s3 import Bucket
from conquest_infra.local.ssm import ParameterStore
from conquest_infra.local.template_loader import Stack
from conquest_infra.local.websocket_management import Connections
from tests.fault_injection.error_log import ErrorLog
from tests.support.handler_harness import QUEUE_CONSUMERS, invoke_handler
from tests.support.moto_fixtures import ORIGIN, FakeClock

FAULT_PROBABILITIES = {
    "killed before a write": 0.01,
    "killed after a write": 0.01,
    "throttled": 0.01,
    "conflict": 0.02,
    "reply lost": 0.02,
    "overtaken": 0.05,
    "record dropped": 0.05,
    "record duplicated": 0.1,
}
MAX_DELIVERY_COUNT = 4
MAX_BATCH_SIZES = {"resolver": 10, "lobby_publisher": 10, "notifier": 5}


class SimulatedKill(BaseException):
    """Not an Exception, so that no handler can catch it."""


class FaultyRuntime:
    def __init__(self, directory, rng):
        self.rng = rng
        self.faults_enabled = False
        self.fault_counts = Counter()
        self.counts = Counter()
        """What the drivers did, for the summary."""
        self.errors = ErrorLog()
        self.pending = []
        self.version_regressions = []
        self.clock = FakeClock()
        self._latest_versions = {}
        self._depth = 0
        self._cached_wars = {}
        self.database = Database(directory)
        [properties] = Stack().get_resources("AWS::DynamoDB::Table").values()
        self._table = Table(self.database, "conquest", properties, self._emit_stream_records)
        self.bucket = Bucket(self.database)
        parameters = ParameterStore(self.database)
        parameters.put_parameter({"Name": "/conquest/origin", "Value": ORIGIN})
        services = {"s3": self, "sqs": self, "ssm": parameters, "apigatewaymanagementapi": Connections()}
        intercept_boto_calls(Services(self._handle_dynamodb, services, lambda *call: None))
        clock.set_source(self.clock)
        retry.BACKOFF_SECONDS = 0
        self.errors.capture_product_logs()

    def __getattr__(self, operation):
        """S3 operations other than `put_object` go to the bucket without faults."""
        return getattr(self.bucket, operation)

    def should_inject(self, fault):
        is_injected = self.faults_enabled and self.rng.random() < FAULT_PROBABILITIES[fault]
        self.fault_counts[fault] += is_injected
        return is_injected

    @contextmanager
    def disable_faults(self):
        was_enabled, self.faults_enabled = self.faults_enabled, False
        yield
        self.faults_enabled = was_enabled

    def deliver_batch(self):
        """Delivers random pending events, which delays and reorders them, up to MAX_DELIVERY_COUNT times each."""
        batch = self._take_batch()
        self.pending += [event for event in batch if self.should_inject("record duplicated")]
        try:
            response = invoke_handler(batch[0][0], {"Records": [record for _, record, _ in batch]})
            failed = (response or {}).get("batchItemFailures")
        except SimulatedKill:
            failed = True
        except Exception as error:  # noqa: BLE001
            self.errors.record_exception(error)
            failed = True
        for function, record, attempt_count in batch if failed else ():
            if attempt_count < MAX_DELIVERY_COUNT:
                self.pending.append((function, record, attempt_count + 1))

    def _take_batch(self):
        """Removes random events of one function: a batch of random size under faults, and else a full one."""
        function = self.rng.choice(self.pending)[0]
        indexes = [index for index, event in enumerate(self.pending) if event[0] == function]
        max_batch_size = MAX_BATCH_SIZES.get(function, 1)
        batch_size = self.rng.randint(1, max_batch_size) if self.faults_enabled else max_batch_size
        chosen_indexes = self.rng.sample(indexes, min(batch_size, len(indexes)))
        return [self.pending.pop(index) for index in sorted(chosen_indexes, reverse=True)]

    def load_war(self, war_id):
        """The stored war, cached until the next write to its head."""
        if war_id not in self._cached_wars:
            self._cached_wars[war_id] = wars.load_war(war_id)
        return self._cached_wars[war_id]

    def enqueue_due_work(self):
        """Runs the sweeper without faults, because its threads would draw them in no fixed order."""
        with self.disable_faults():
            invoke_handler("sweeper", {})

    def run_sweep(self):
        """Advances one minute, runs the sweeper, and delivers all pending events without faults."""
        self.clock.advance(clock.MINUTE)
        self.enqueue_due_work()
        with self.disable_faults():
            while self.pending:
                self.deliver_batch()
        self.errors.check_empty()
        assert not self.version_regressions, self.version_regressions

    def has_file(self, path):
        return self.bucket.get_metadata(path.removeprefix("/")) is not None

    def read_file(self, path):
        stored = self.bucket.read(path.removeprefix("/"))
        return json.loads(stored[1]) if stored else None

    def put_object(self, request):
        def put():
            request["Body"].seek(0)
            response = self.bucket.put_object(request)
            self._check_published_version(request["Key"], request.get("Metadata", {}))
            return response

        return self._write_with_faults(put, ServiceError(503, "SlowDown"))

    def send_message(self, request):
        function = QUEUE_CONSUMERS[request["QueueUrl"].rpartition("/")[2]]
        record = {"eventSource": "aws:sqs", "messageId": "1", "body": request["MessageBody"]}
        self._write_with_faults(
            lambda: self.pending.append((function, record, 1)), ServiceError(400, "RequestThrottled")
        )
        return {}

    def send_message_batch(self, request):
        for entry in request["Entries"]:
            self.send_message(request | entry)
        return {}

    def _handle_dynamodb(self, operation, request):
        if operation not in WRITE_OPERATIONS:
            return self._table.handle_request(operation, request)
        if self.should_inject("conflict"):
            return _build_conflict_response(operation)
        try:
            throttle_error = ServiceError(400, "ProvisionedThroughputExceededException")
            return self._write_with_faults(
                lambda: self._table.handle_request(operation, json.loads(json.dumps(request))), throttle_error
            )
        except ServiceError as error:
            return error.status, json.dumps({"__type": error.code}).encode()

    def _write_with_faults(self, write, throttle_error):
        if self.pending and self._depth < 2 and self.should_inject("overtaken"):
            self._depth += 1
            Context().run(self.deliver_batch)  # Another process shares no context variables with this handler.
            self._depth -= 1
        if self.should_inject("killed before a write"):
            raise SimulatedKill
        if self.should_inject("throttled"):
            raise throttle_error
        response = write()
        if self.should_inject("killed after a write"):
            raise SimulatedKill
        # After a lost response the SDK retries, and the caller sees only the second response.
        return write() if self.should_inject("reply lost") else response

    def _emit_stream_records(self, change, key):
        if key[1] == "HEAD":
            self._cached_wars.pop(wars.parse_war_id(key[0]), None)
        record = {"eventSource": "aws:dynamodb", "dynamodb": {"Keys": {"pk": {"S": key[0]}}, "SequenceNumber": "1"}}
        if key[1] == "HEAD" and not self.should_inject("record dropped"):
            self.pending.append(("resolver", record, 1))

    def _check_published_version(self, key, metadata):
        if "version" not in metadata:
            return
        version = tuple(map(int, metadata["version"].split(".")))
        if key.endswith("war.json"):
            pointer = self.read_file(key)
            version = (pointer["step"], pointer["version"])
            if pointer["step"] >= 0 and not self.has_file(f"{pointer['steps']}{pointer['step']}.json"):
                self.version_regressions.append(f"{key} names a step that is not published")
        if version < self._latest_versions.get(key, ()):
            self.version_regressions.append(f"{key} went from {self._latest_versions[key]} to {version}")
        self._latest_versions[key] = version


def _build_conflict_response(operation):
    if operation == "TransactWriteItems":
        body = {"__type": "TransactionCanceledException", "CancellationReasons": [{"Code": "TransactionConflict"}]}
    else:
        body = {"__type": "TransactionConflictException"}
    return 400, json.dumps(body).encode()
