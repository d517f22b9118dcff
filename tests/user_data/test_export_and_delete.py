"""Exporting, renaming and deleting a player's data."""

from unittest.mock import patch

import pytest

from conquest.core import clock
from conquest.publish.profiles import publish_profile
from conquest.seasons.results import credit_war
from conquest.store import accounts, daily_bonuses, seasons, wars
from conquest.store.base import TransactionConflictError
from conquest.user_data import jobs, war_seats
from tests.support.email_capture import confirm_address
from tests.support.finished_war_factory import build_finished_war, dump_table, extract_table_rows
from tests.support.races import inject_before

NAME = "Zenobia"


@pytest.fixture
def zenobia(stack):
    return stack.create_player(NAME)


def delete_account(client):
    return client.request("DELETE", "/api/me")


def find_occurrences(stack, *needles):
    texts_by_location = {"the table": dump_table(stack), **stack.read_all_files()}
    return sorted(
        location
        for location, text in texts_by_location.items()
        if any(needle.lower() in text.lower() for needle in needles)
    )


def test_a_deleted_name_is_nowhere_in_the_table_or_the_bucket(stack, zenobia, ben, cy, outbox):
    finished_id = stack.start_war(zenobia, ben, pace={"kind": "blitz", "turns": 1})
    stack.play_turn(finished_id, zenobia, ben)
    live_id = stack.start_war(zenobia, ben, cy, private=True)
    stack.play_turn(live_id, zenobia, ben, cy)
    zenobia.post_action(live_id, "talk", text="For Palmyra!", key="a" * 16).assert_ok()
    ben.post_action(live_id, "talk", text=f"@{NAME} a truce?", key="b" * 16).assert_ok()
    zenobia.open_table(seats=3)
    zenobia.join(ben.open_table(seats=3)).assert_ok()
    credit_war(build_finished_war(zenobia, ben))
    daily_bonuses.record_win(zenobia.id, "clues", clock.now())
    confirm_address(zenobia, outbox, "queen@palmyra.example").assert_ok()
    zenobia.post("/api/me/recovery-code").assert_ok()
    stack.advance_time(clock.MINUTE)
    assert {"the table", "/seasons/index.html", f"/wars/{finished_id}/war.json", "/lobby.json"} <= set(
        find_occurrences(stack, NAME)
    )

    delete_account(zenobia).assert_ok()
    stack.advance_time(clock.MINUTE)

    assert find_occurrences(stack, NAME, "palmyra", zenobia.id) == []
    assert "has left" in stack.read_file(f"/players/{zenobia.id}/")
    stack.play_turn(live_id, ben, cy)
    assert stack.read_war_file(live_id)["turn"] == 3
    stack.create_player(NAME)


def test_an_interrupted_deletion_locks_the_account_and_can_be_resumed(stack, zenobia):
    with patch.object(accounts, "delete_account", side_effect=TransactionConflictError):
        assert delete_account(zenobia).code == "busy"
    assert zenobia.get("/api/me/wars").status == 401
    delete_account(zenobia).assert_ok()
    assert find_occurrences(stack, NAME, zenobia.id) == []


def test_a_credit_racing_a_deletion_brings_nothing_back(stack, zenobia, ben):
    war = build_finished_war(ben, zenobia)
    stale = accounts.find_account(zenobia.id)
    with inject_before(seasons, "save_credit", by=lambda: delete_account(zenobia).assert_ok()):
        credit_war(war)
    publish_profile(stale)
    assert find_occurrences(stack, NAME, zenobia.id) == []
    assert extract_table_rows(stack.read_file("/seasons/"))[0].startswith("1 Ben 6 ")


def test_the_export_holds_the_account_and_its_seats_and_nobody_elses_secrets(stack, zenobia, ben):
    war = ben.open_table(seats=3, private=True)
    zenobia.join(war, ben.get_seat(war)["invitation"]).assert_ok()
    daily_bonuses.record_win(zenobia.id, "marco", 5)
    exported = zenobia.get("/api/me/export")
    assert exported.assert_ok()["account"]["name"] == NAME
    assert exported.json["bonuses_earned"] == {"marco": 5}
    assert [(seat["war"], seat["seat"]) for seat in exported.json["wars"]] == [(war, 1)]
    assert ben.id not in exported.text


def test_a_rename_and_deletion_across_many_wars_finish_in_the_background(stack, zenobia, ben, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_INLINE_WAR_COUNT", 1)
    tables = [stack.start_war(ben, zenobia) for _ in range(2)]
    zenobia.request("PUT", "/api/me/name", {"name": "Mavia"}).assert_ok()
    assert [wars.load_war(war).seats[1].name for war in tables] == [NAME, NAME]
    stack.run_until_idle()
    assert [stack.read_war_file(war)["seats"][1]["name"] for war in tables] == ["Mavia", "Mavia"]

    delete_account(zenobia).assert_ok()
    stack.run_until_idle()
    assert find_occurrences(stack, "Mavia", zenobia.id) == []


def test_concurrent_rename_jobs_keep_the_later_name(stack, zenobia, ben):
    war = stack.start_war(ben, zenobia)
    with inject_before(
        war_seats, "_rename_seat", by=lambda: zenobia.request("PUT", "/api/me/name", {"name": "Later"}).assert_ok()
    ):
        zenobia.request("PUT", "/api/me/name", {"name": "Earlier"}).assert_ok()
    assert wars.load_war(war).seats[1].name == "Later"
