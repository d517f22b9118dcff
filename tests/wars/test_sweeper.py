"""Queuing due wars from the sweeper."""

import pytest

from conquest.core import queues
from conquest.core.clock import MINUTE
from conquest.store import wars
from conquest.wars import sweeper
from tests.support.races import inject_before


@pytest.fixture
def queued(aws, monkeypatch):
    queued = []
    monkeypatch.setattr(queues, "enqueue_due_wars", queued.extend)
    return queued


def test_all_due_wars_are_queued_and_stuck_wars_are_counted(queued, fake_clock, monkeypatch):
    due = {f"war{number}": fake_clock() - number for number in range(350)}
    monkeypatch.setattr(wars, "iterate_due_wars", lambda now: iter(due.items()))
    assert sweeper.sweep_due_wars() == 350 - sweeper.STUCK_AFTER_SECONDS
    assert sorted(queued) == sorted(due)


def test_an_interrupted_sweep_has_queued_what_it_had_read(queued, monkeypatch):
    def due_by(now):
        yield from ((f"war{number}", now) for number in range(sweeper.WARS_PER_BATCH))
        raise TimeoutError

    monkeypatch.setattr(wars, "iterate_due_wars", due_by)
    with pytest.raises(TimeoutError):
        sweeper.sweep_due_wars()
    assert len(queued) == sweeper.WARS_PER_BATCH


def test_a_submission_does_not_make_the_war_due(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.advance_time(MINUTE)
    ada.submit_orders(war).assert_ok()
    assert list(wars.iterate_due_wars(stack.clock())) == []


def test_a_turn_closed_by_two_seats_at_once_rolls_though_the_stream_loses_both(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.advance_time(MINUTE)
    with inject_before(wars, "add_submission", by=lambda: ben.submit_orders(war).assert_ok()):
        ada.submit_orders(war).assert_ok()
    stack.take_stream_records()
    stack.advance_time(MINUTE)
    assert stack.read_war_file(war)["turn"] == 2
