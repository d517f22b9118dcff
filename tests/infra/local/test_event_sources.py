"""Delivery, batching and retries of the local SQS and stream triggers."""

import queue
import threading

import pytest

from conquest_infra.local import event_sources, queues
from conquest_infra.local.database import Database
from conquest_infra.local.event_sources import QueueTrigger, StreamTrigger
from conquest_infra.local.priorities import Priority, run_with_priority
from conquest_infra.local.queues import Queue
from conquest_infra.local.template_loader import Stack

TIMEOUT_SECONDS = 20
MAPPINGS = Stack().get_resources("AWS::Lambda::EventSourceMapping")


class FakeFunction:
    name = "Listener"
    is_background = False

    def __init__(self):
        self.batches = queue.Queue()
        self.answer = lambda records: None

    def invoke(self, event, priority):
        self.priority = priority
        self.batches.put(event["Records"])
        return self.answer(event["Records"])

    def wait_for_batch(self):
        return self.batches.get(timeout=TIMEOUT_SECONDS)


@pytest.fixture
def fake_function():
    return FakeFunction()


@pytest.fixture
def message_queue(database, clock, monkeypatch):
    monkeypatch.setattr(queues, "FIRST_RETRY_SECONDS", 0)
    waiting = Queue("waiting", database, clock)
    yield waiting
    waiting.close()


@pytest.fixture
def stream(fake_function, message_queue):
    return StreamTrigger(fake_function, message_queue, MAPPINGS["ResolverOnStream"])


def create_queue_trigger(listener, waiting, mapping):
    return QueueTrigger(listener, waiting, MAPPINGS[mapping], {"RedrivePolicy": {"maxReceiveCount": 3}})


def get_keys(records):
    return [tuple(part["S"] for part in record["dynamodb"]["Keys"].values()) for record in records]


def get_bodies(records):
    return [record["body"] for record in records]


def test_the_stream_passes_only_what_the_filter_names(stream, fake_function):
    stream.enqueue_change("INSERT", ("WAR#1", "STEP#1"), 0)
    stream.enqueue_change("MODIFY", ("WAR#1", "HEAD"), 0)
    stream.start()
    assert get_keys(fake_function.wait_for_batch()) == [("WAR#1", "HEAD")]


def test_the_stream_starts_again_from_the_record_that_failed(stream, fake_function):
    fake_function.answer = lambda records: {"batchItemFailures": [{"itemIdentifier": "2"}] if len(records) == 3 else []}
    for _ in range(3):
        stream.enqueue_change("MODIFY", ("WAR#1", "HEAD"), 0)
    stream.start()
    batches = [[record["dynamodb"]["SequenceNumber"] for record in fake_function.wait_for_batch()] for _ in range(2)]
    assert batches == [["1", "2", "3"], ["2", "3"]]


def test_slow_partition_blocks_only_its_own_records(stream, fake_function):
    finished = threading.Event()
    fake_function.answer = lambda records: (
        get_keys(records) == [("slow", "HEAD")] and finished.wait(TIMEOUT_SECONDS) and None
    )
    stream.start()
    stream.enqueue_change("MODIFY", ("slow", "HEAD"), 0)
    fake_function.wait_for_batch()
    stream.enqueue_change("MODIFY", ("slow", "HEAD"), 0)
    stream.enqueue_change("MODIFY", ("quick", "HEAD"), 0)
    assert get_keys(fake_function.wait_for_batch()) == [("quick", "HEAD")]
    finished.set()
    assert get_keys(fake_function.wait_for_batch()) == [("slow", "HEAD")]


def test_message_that_always_fails_is_dead_lettered(fake_function, message_queue, monkeypatch):
    logged = threading.Event()
    monkeypatch.setattr(event_sources.log, "error", lambda line, *_, **__: "Dead letter" in line and logged.set())
    fake_function.answer = lambda records: 1 / 0
    message_queue.send("poison")
    create_queue_trigger(fake_function, message_queue, "WarSetupWorkerOnQueue").start()
    assert logged.wait(TIMEOUT_SECONDS)
    assert fake_function.batches.qsize() == 3


def test_messages_are_batched_and_delays_are_respected(fake_function, message_queue, clock):
    message_queue.send("later", delay_seconds=900)
    message_queue.send("one")
    message_queue.send("two")
    create_queue_trigger(fake_function, message_queue, "NotifierOnQueue").start()
    assert get_bodies(fake_function.wait_for_batch()) == ["one", "two"]
    clock.advance(900)
    message_queue.wake_poller()
    assert get_bodies(fake_function.wait_for_batch()) == ["later"]


def test_in_flight_message_is_redelivered_after_a_crash(message_queue, clock, tmp_path):
    message_queue.send("settled")
    message_queue.send("in hand")
    message_queue.complete_batch(message_queue.receive_batch(1), retries=[])
    message_queue.receive_batch(1)
    assert [message.body for message in Queue("waiting", Database(tmp_path), clock).receive_batch(10)] == ["in hand"]


def test_reader_and_message_survive_more_storage_errors_than_the_attempt_limit(
    fake_function, message_queue, database, monkeypatch
):
    monkeypatch.setattr(event_sources, "STORAGE_RETRY_SECONDS", 0)
    written = threading.Event()

    def write_large_row(records):
        database.execute_sql("INSERT OR REPLACE INTO parameters VALUES ('large', ?)", "x" * 100_000)
        written.set()

    fake_function.answer = write_large_row
    message_queue.send("job")
    database.execute_sql("PRAGMA max_page_count = 1")
    create_queue_trigger(fake_function, message_queue, "WarSetupWorkerOnQueue").start()
    assert [get_bodies(fake_function.wait_for_batch()) for _ in range(10)] == [["job"]] * 10
    database.execute_sql("PRAGMA max_page_count = 100000")
    assert written.wait(TIMEOUT_SECONDS)


def test_message_is_redelivered_if_its_deletion_cannot_be_written(stream, fake_function, database, monkeypatch):
    monkeypatch.setattr(event_sources, "STORAGE_RETRY_SECONDS", 0)
    stream.enqueue_change("MODIFY", ("WAR#1", "HEAD"), 0)
    database.execute_sql("PRAGMA query_only = ON")
    stream.start()
    assert [get_keys(fake_function.wait_for_batch()) for _ in range(20)] == [[("WAR#1", "HEAD")]] * 20
    database.execute_sql("PRAGMA query_only = OFF")
    stream.enqueue_change("MODIFY", ("WAR#2", "HEAD"), 0)
    while get_keys(fake_function.wait_for_batch()) != [("WAR#2", "HEAD")]:
        continue


@pytest.mark.parametrize(
    ("sender_priorities", "expected"),
    [([Priority.BACKGROUND], Priority.DEFERRED), ([Priority.BACKGROUND, Priority.LIVE], Priority.LIVE)],
)
def test_batch_is_deferred_only_if_background_work_sent_all_of_it(stream, fake_function, sender_priorities, expected):
    for priority in sender_priorities:
        with run_with_priority(priority):
            stream.enqueue_change("MODIFY", ("WAR#1", "HEAD"), 0)
    stream.start()
    fake_function.wait_for_batch()
    assert fake_function.priority == expected
