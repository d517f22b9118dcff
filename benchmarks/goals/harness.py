"""An in-process local runtime without poller threads, so that deliveries run and are metered sequentially."""

import base64
import gzip
import json
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic.alias_generators import to_pascal

from benchmarks.goals.usage_counter import UsageMeter
from benchmarks.goals.workload import HEADER_BYTES
from conquest_infra.local.data_directory import open_runtime
from conquest_infra.local.lambda_runtime import Function
from conquest_infra.local.news import configure_news_source

ORIGIN = "https://conquest.example"


class Harness:
    origin = ORIGIN

    def __init__(self, runtime, meter, exit_stack):
        self.runtime, self.meter, self._exit_stack = runtime, meter, exit_stack
        self.route_seconds = defaultdict(list)
        self.invoked = defaultdict(int)

    def invoke(self, name, event):
        """`name` is the handler's module name, as in `tests.support.handler_harness`."""
        function = self.runtime.functions[to_pascal(name)]
        started_at = time.perf_counter()
        response = function.invoke(event)
        if "rawPath" in event:
            if response["statusCode"] < 400:
                route = event["requestContext"]["http"]["method"], event["rawPath"]
                self.route_seconds[route].append(time.perf_counter() - started_at)
            self.meter.used["API calls"] += 1
            body = response["body"] or ""
            self._meter_response(base64.b64decode(body) if response.get("isBase64Encoded") else body.encode())
        return response

    def fetch(self, path):
        """Meters an S3 GET for every fetch: mutable files are `no-cache`, so CloudFront always revalidates."""
        _, body = self.runtime.bucket.read(path.removeprefix("/") + ("index.html" if path.endswith("/") else ""))
        self.meter.used["S3 GETs and HEADs"] += 1
        self._meter_response(gzip.compress(body, 5))
        return body

    def fetch_war_document(self, war):
        return json.loads(self.fetch(f"/wars/{war}/war.json"))

    def get_time(self):
        return int(self.runtime.clock())

    def advance_clock(self, seconds):
        self.runtime.clock.advance(seconds)

    def open_socket(self, socket, on_message):
        self._exit_stack.enter_context(self.runtime.connections.open(socket, on_message))

    def run_until_idle(self, only=None):
        """Delivers stream records and queue messages until none is due. `only` restricts it to one function."""
        triggers = [trigger for trigger in self.runtime._triggers if only in (None, trigger.function.name)]
        while pending := [trigger for trigger in triggers if not trigger.queue.is_idle()]:
            for trigger in pending:
                batch = trigger.queue.receive_batch(trigger._batch_size)
                assert not trigger.deliver(batch), f"{trigger.function.name} failed"
                trigger.queue.complete_batch(batch, retries=[])

    def run_sweep(self):
        """Meters only the work that the sweeper queues, since its own query costs the same with no wars."""
        from conquest.core import clock, queues
        from conquest.store import wars

        used, calls = self.meter.used.copy(), self.meter.calls.copy()
        due = [war_id for war_id, _ in wars.iterate_due_wars(clock.now())]
        self.meter.used, self.meter.calls = used, calls
        queues.enqueue_due_wars(due)
        self.run_until_idle()

    def _meter_response(self, body):
        self.meter.used.update({"CloudFront requests": 1, "CloudFront MB": (len(body) + HEADER_BYTES) / 1e6})


@contextmanager
def run_harness():
    """Call once per process, before `conquest.store` is imported."""
    meter = UsageMeter()
    configure_news_source(None)
    with TemporaryDirectory() as directory, open_runtime(Path(directory), ORIGIN) as runtime, ExitStack() as exit_stack:
        from conquest.alerts import push
        from conquest.alerts.webhooks import transport
        from conquest_functions import bootstrap
        from tests.support import handler_harness

        harness = Harness(runtime, meter, exit_stack)

        def invoke_metered(function, event, *arguments):
            harness.invoked[function.name] += 1
            with meter.measure_invocation(function._properties["MemorySize"]):
                return Function.invoke(function, event, *arguments)

        for function in runtime.functions.values():
            function.invoke = invoke_metered.__get__(function)
        handler_harness.invoke_handler = harness.invoke
        push.set_transport(lambda request: 201)
        transport.set_transport(transport.discard_request)
        bootstrap.set_up_site()
        yield harness
