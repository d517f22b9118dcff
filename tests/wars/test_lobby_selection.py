"""Selecting the wars that the lobby lists."""

import pytest

from conquest.core import clock
from conquest.orchestration.lobby_page import refresh_lobby
from conquest.store import wars
from conquest.wars import lobby_selection
from tests.support.finished_war_factory import BOT, build_finished_war

LIST_SIZES = {"waiting": 30, "live": 15, "finished": 10}


def store_war(stack, status, *players):
    stack.clock.advance(1)
    ended_at = clock.now() if status == "finished" else None
    war = (
        build_finished_war(*players, BOT)
        .copy_with(status=status)
        .with_outcome(ended_at=ended_at)
        .with_lobby(opened_at=clock.now())
    )
    return wars.save_war(None, war).id


def get_listed_ids(stack, status):
    refresh_lobby()
    return [war["id"] for war in stack.read_lobby_file()[status]]


@pytest.mark.parametrize(("status", "size"), LIST_SIZES.items())
def test_one_players_wars_do_not_displace_other_players_wars(stack, ada, ben, cy, status, size):
    others = [store_war(stack, status, *players) for players in ([ben], [ben], [ben], [cy, ada])]
    flood = [store_war(stack, status, ada) for _ in range(size + 1)]
    assert get_listed_ids(stack, status) == [*others, *flood[4 - size :]][::-1]


def test_a_war_older_than_the_scan_limit_is_listed_until_its_status_changes(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(lobby_selection, "MAX_SCANNED_COUNT", 3)
    war_id = store_war(stack, "waiting", ben)
    refresh_lobby()
    for _ in range(4):
        store_war(stack, "waiting", ada)
    assert war_id in get_listed_ids(stack, "waiting")
    war = wars.load_war(war_id)
    wars.save_war(war, war.copy_with(status="closed"))
    assert war_id not in get_listed_ids(stack, "waiting")
