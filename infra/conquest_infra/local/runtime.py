"""Assembles the template's functions, storage, queues and schedules over one data directory."""

import logging
import os
import time
from functools import partial
from pathlib import Path

from conquest.core import clock
from conquest_infra.local import iam, lambda_runtime
from conquest_infra.local.boto_interceptor import Payload, Services, intercept_boto_calls
from conquest_infra.local.clock import OffsetClock
from conquest_infra.local.database import Database
from conquest_infra.local.dynamodb import Table
from conquest_infra.local.dynamodb_storage import Key
from conquest_infra.local.event_sources import AsynchronousTrigger, QueueTrigger, StreamTrigger, Trigger
from conquest_infra.local.priorities import yield_to_higher_priority
from conquest_infra.local.queues import BACKOFF_FACTOR, PUBLIC_BACKOFF_FACTOR, Queue, Sqs, move_messages
from conquest_infra.local.s3 import Bucket
from conquest_infra.local.scheduler import Scheduler
from conquest_infra.local.ses import Outbox
from conquest_infra.local.smtp import SmtpServer
from conquest_infra.local.ssm import ParameterStore
from conquest_infra.local.template_loader import Properties, Stack
from conquest_infra.local.timeouts import check_timeout
from conquest_infra.local.websocket_management import Connections

log = logging.getLogger(__name__)

LOGGING_DEFAULTS = {"POWERTOOLS_LOG_LEVEL": "WARNING", "POWERTOOLS_METRICS_DISABLED": "true"}
TTL_SCHEDULE = {"ScheduleExpression": "rate(1 hour)"}
IDLE_TIMEOUT_SECONDS = 60


class LocalRuntime:
    """Once constructed, it handles every boto3 call in this process. No trigger runs until `start`."""

    def __init__(
        self,
        stack: Stack,
        directory: Path,
        origin: str | None = None,
        *,
        is_public: bool = False,
        smtp_server: SmtpServer | None = None,
    ) -> None:
        """`origin` defaults to the one last stored in `directory`. Without `smtp_server`, email goes to the outbox."""
        self.stack = stack
        self.database = Database(directory, is_durable=is_public)
        self.clock = OffsetClock(self.database)
        self.bucket = Bucket(self.database)
        self._reader_database = Database(directory)
        self.bucket_reader = Bucket(self._reader_database)
        """Has its own connection, so that serving a file never waits for a write."""
        self.outbox = Outbox(self.database, self.clock)
        self.connections = Connections()
        self.functions = {
            name: lambda_runtime.Function(name, function) for name, function in stack.get_functions().items()
        }
        [(name, table)] = stack.get_resources("AWS::DynamoDB::Table").items()
        self._table = Table(self.database, name, table, self._publish_change)
        backoff_factor = PUBLIC_BACKOFF_FACTOR if is_public else BACKOFF_FACTOR
        self._queues = {
            name: Queue(name, self.database, self.clock, backoff_factor)
            for name in stack.get_resources("AWS::SQS::Queue")
        }
        # Release 0.1.0 had a second stream consumer, and can have left records for it.
        move_messages(self.database, "PublisherOnStream", "ResolverOnStream")
        mappings = stack.get_resources("AWS::Lambda::EventSourceMapping")
        self._triggers = [self._create_trigger(name, mapping) for name, mapping in mappings.items()]
        self._scheduler = self._create_scheduler()
        self._grants = iam.Grants(stack)
        self._reported_denials: set[tuple[str, iam.Permission]] = set()

        parameters = ParameterStore(self.database)
        if origin:
            parameters.put_parameter(
                stack.get_single_resource("AWS::SSM::Parameter") | {"Value": origin, "Overwrite": True}
            )
        services = {
            "apigatewaymanagementapi": self.connections,
            "s3": self.bucket,
            "sesv2": smtp_server or self.outbox,
            "sqs": Sqs(self._queues),
            "ssm": parameters,
        }
        intercept_boto_calls(Services(self._table.handle_request, services, self._before_aws_call))
        # Variables that the template leaves empty, such as the news feeds, keep the value from the user's environment.
        os.environ.update(LOGGING_DEFAULTS | os.environ | {k: v for k, v in stack.get_environment().items() if v})
        clock.set_source(self.clock)

    def start(self) -> None:
        for trigger in self._triggers:
            trigger.start()
        self._scheduler.start()

    def advance(self, seconds: int) -> None:
        """Advances the clock by `seconds`, and waits up to IDLE_TIMEOUT_SECONDS for the work that becomes due."""
        self.clock.advance(seconds)
        self._scheduler.run_due_jobs()
        for trigger in self._triggers:
            trigger.queue.wake_poller()
        deadline = time.monotonic() + IDLE_TIMEOUT_SECONDS
        while not self._is_idle() and time.monotonic() < deadline:
            time.sleep(0.01)
        if seconds:  # The skipped interval had no heartbeats, and API Gateway closes idle connections.
            self.connections.close_all()

    def stop(self) -> None:
        """Abandons in-flight work, as a crash would. It is redelivered at the next start."""
        self._scheduler.stop()
        for trigger in self._triggers:
            trigger.queue.close()
        self._reader_database.close()
        self.database.close()

    def _is_idle(self) -> bool:
        with self.database.lock:
            return all(trigger.queue.is_idle() for trigger in self._triggers)

    def _create_queue(self, name: str) -> Queue:
        return Queue(name, self.database, self.clock)

    def _create_trigger(self, name: str, mapping: Properties) -> Trigger:
        function, source = self.functions[mapping["FunctionName"]], mapping["EventSourceArn"].rpartition(":")[2]
        if source in self._queues:
            properties = self.stack.get_resources("AWS::SQS::Queue")[source]
            return QueueTrigger(function, self._queues[source], mapping, properties)
        return StreamTrigger(function, self._create_queue(name), mapping)

    def _create_scheduler(self) -> Scheduler:
        scheduler = Scheduler(self.clock)
        scheduler.add_job(TTL_SCHEDULE, lambda: self._table.delete_expired(self.clock()))
        for name, schedule in self.stack.get_events("ScheduleV2"):
            retries = self.stack.get_functions()[name]["EventInvokeConfig"]["MaximumRetryAttempts"]
            trigger = AsynchronousTrigger(self.functions[name], self._create_queue(name), max_attempts=retries + 1)
            self._triggers.append(trigger)
            scheduler.add_job(schedule, partial(trigger.queue.send, "{}"))
        return scheduler

    def _publish_change(self, event_name: str, key: Key) -> None:
        for trigger in self._triggers:
            if isinstance(trigger, StreamTrigger):
                trigger.enqueue_change(event_name, key, self.clock())

    def _before_aws_call(self, service: str, operation: str, arguments: Payload) -> None:
        check_timeout()
        yield_to_higher_priority()
        self._check_grants(service, operation, arguments)

    def _check_grants(self, service: str, operation: str, arguments: Payload) -> None:
        if (function := lambda_runtime.current_function.get()) is None:
            return
        for permission in iam.list_required_permissions(service, operation, arguments):
            if (
                not self._grants.is_allowed(function, permission)
                and (function, permission) not in self._reported_denials
            ):
                self._reported_denials.add((function, permission))
                log.warning("AWS would refuse this: template.yaml does not grant %s %s on %s %s", function, *permission)
