"""Durable queues for SQS messages, each consumer's stream records, and scheduled invocations."""

import threading
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from conquest_infra.local.boto_interceptor import Payload, ServiceError
from conquest_infra.local.clock import OffsetClock
from conquest_infra.local.database import Database
from conquest_infra.local.priorities import Priority, current_priority

MAX_DELAY_SECONDS = 900
MAX_BATCH_SIZE = 10
# Much shorter than a visibility timeout, which a local player would perceive as a hang.
FIRST_RETRY_SECONDS = 0.25
BACKOFF_FACTOR = 2
PUBLIC_BACKOFF_FACTOR = 10
"""Five attempts then span over four minutes, so an alert outlasts a restart of the mail server."""
# Caps each wait, because timed waits pause during system sleep and the wall clock does not.
MAX_WAIT_SECONDS = 5


@dataclass(frozen=True)
class Message:
    id: int
    group_id: str | None
    """At most one batch of a message group is in flight at a time."""
    body: str
    attempt_count: int


def move_messages(database: Database, source_queue: str, target_queue: str) -> None:
    database.execute_sql("UPDATE messages SET queue = ? WHERE queue = ?", target_queue, source_queue)


class Queue:
    """Messages stay on disk until completed. In-flight status is in memory, so a restart redelivers at once."""

    def __init__(self, name: str, database: Database, clock: OffsetClock, backoff_factor: int = BACKOFF_FACTOR) -> None:
        self.name = name
        self._backoff_factor = backoff_factor
        self._database = database
        self._clock = clock
        self._changed = threading.Condition(database.lock)
        self._in_flight: dict[int, Message] = {}
        self._deferred_ids: set[int] = set()
        """Messages that background work sent. After a restart they have normal priority."""
        self._closed = False

    def send(self, body: str, *, delay_seconds: float = 0, group_id: str | None = None) -> None:
        with self._changed:
            self._database.execute_sql(
                "INSERT INTO messages (queue, lane, body, due_at) VALUES (?, ?, ?, ?)",
                *(self.name, group_id, body, self._clock() + delay_seconds),
            )
            if current_priority.get() < Priority.LIVE and not delay_seconds:
                [(message_id,)] = self._database.execute_sql("SELECT last_insert_rowid()")
                self._deferred_ids.add(message_id)
            # The poller of a busy group looks for the next message when it completes its batch.
            if group_id is None or all(message.group_id != group_id for message in self._in_flight.values()):
                self._changed.notify()

    def receive_batch(self, max_count: int) -> list[Message]:
        """Blocks until it can return up to `max_count` messages of one group. Returns [] once the queue is closed."""
        with self._changed:
            while not self._closed:
                if available := self._list_available():
                    batch = [message for message in available if message.group_id == available[0].group_id][:max_count]
                    self._in_flight |= {message.id: message for message in batch}
                    self._changed.notify()  # Another poller takes over the remaining and delayed messages.
                    return batch
                self._changed.wait(self._get_wait_seconds())
            return []

    def complete_batch(self, batch: Sequence[Message], *, retries: Sequence[Message]) -> None:
        with self._database.lock:
            if self._closed:
                return
            with self._database.transaction():
                for message in batch:
                    if message in retries:
                        due_at = self._clock() + FIRST_RETRY_SECONDS * self._backoff_factor**message.attempt_count
                        self._database.execute_sql(
                            "UPDATE messages SET attempts = attempts + 1, due_at = ? WHERE id = ?", due_at, message.id
                        )
                    else:
                        self._database.execute_sql("DELETE FROM messages WHERE id = ?", message.id)
            self._deferred_ids -= {message.id for message in batch}
            self.release(batch)

    def release(self, batch: Sequence[Message]) -> None:
        """Makes the messages of `batch` that are still stored available to pollers. Writes nothing."""
        with self._changed:
            for message in batch:
                self._in_flight.pop(message.id, None)

    def get_priority(self, batch: Sequence[Message]) -> Priority:
        with self._changed:
            return Priority.DEFERRED if all(message.id in self._deferred_ids for message in batch) else Priority.LIVE

    def get_storage_error_count(self) -> int:
        return self._database.storage_error_count

    def is_idle(self) -> bool:
        with self._changed:
            return not self._in_flight and not self._list_available()

    def wake_poller(self) -> None:
        with self._changed:
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _list_available(self) -> list[Message]:
        busy_groups = {message.group_id for message in self._in_flight.values()} - {None}
        due = self._database.execute_sql(
            "SELECT id, lane, body, attempts FROM messages WHERE queue = ? AND due_at <= ? ORDER BY due_at LIMIT 500",
            *(self.name, self._clock()),
        )
        return [Message(*row) for row in due if row[0] not in self._in_flight and row[1] not in busy_groups]

    def _get_wait_seconds(self) -> float:
        now = self._clock() - 0.01  # A message may have fallen due since the caller looked.
        sql = "SELECT min(due_at) FROM messages WHERE queue = ? AND due_at > ?"
        [(due_at,)] = self._database.execute_sql(sql, self.name, now)
        return MAX_WAIT_SECONDS if due_at is None else min(float(due_at) - now, MAX_WAIT_SECONDS)


class Sqs:
    def __init__(self, queues: Mapping[str, Queue]) -> None:
        self._queues = queues

    def send_message(self, request: Payload) -> Payload:
        delay_seconds = request.get("DelaySeconds", 0)
        if not 0 <= delay_seconds <= MAX_DELAY_SECONDS:
            raise ServiceError(400, "InvalidParameterValue", f"DelaySeconds must be from 0 to {MAX_DELAY_SECONDS}.")
        self._queues[request["QueueUrl"].rpartition("/")[2]].send(request["MessageBody"], delay_seconds=delay_seconds)
        return {"MessageId": str(uuid.uuid4())}

    def send_message_batch(self, request: Payload) -> Payload:
        if len(request["Entries"]) > MAX_BATCH_SIZE:
            raise ServiceError(400, "TooManyEntriesInBatchRequest")
        sent = [{"Id": entry["Id"]} | self.send_message(request | entry) for entry in request["Entries"]]
        return {"Successful": sent, "Failed": []}
