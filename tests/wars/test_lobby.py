"""Opening, joining, leaving and starting tables."""

import pytest

from conquest.store import wars
from tests.support.handler_harness import generate_salt
from tests.support.races import inject_before


def list_seat_names(stack, war):
    stack.run_until_idle()
    return [seat["name"] for seat in stack.read_war_file(war)["seats"]]


def test_a_new_table_has_its_page_at_once_and_then_appears_in_the_lobby(stack, ada):
    war = ada.open_table(seats=3)
    assert "Ada" in stack.read_file(f"/wars/{war}/")
    stack.run_until_idle()
    assert [table["id"] for table in stack.read_lobby_file()["waiting"]] == [war]
    assert war in stack.read_file("/")


def test_a_full_table_starts_by_itself(stack, ada, ben):
    war = stack.start_war(ada, ben)
    assert (stack.read_war_file(war)["status"], stack.read_war_file(war)["turn"]) == ("live", 1)
    assert (stack.read_lobby_file()["waiting"], len(stack.read_lobby_file()["live"])) == ([], 1)


def test_any_seated_general_can_start_early_and_the_empty_seats_close(stack, ada, ben, cy):
    war = ada.open_table(seats=5)
    assert ada.post_action(war, "start").code == "too_few"
    ben.join(war).assert_ok()
    assert cy.post_action(war, "start").code == "not_seated"
    ben.post_action(war, "start").assert_ok()
    assert cy.join(war).code == "already_started"
    assert list_seat_names(stack, war) == ["Ada", "Ben"]
    assert stack.read_war_file(war)["terms"]["seats"] == 2


def test_joining_twice_takes_one_seat(stack, ada, ben):
    war = ada.open_table(seats=4)
    assert ben.join(war).assert_ok()["seat"] == ben.join(war).assert_ok()["seat"] == 1
    assert list_seat_names(stack, war) == ["Ada", "Ben"]


def test_two_tabs_joining_at_once_take_one_seat(stack, ada, ben):
    war = ada.open_table(seats=4)
    salt = generate_salt()
    with inject_before(wars, "save_war", by=lambda: ben.post_action(war, "join", salt=salt).assert_ok()):
        assert ben.join(war).assert_ok()["seat"] == 1
    assert wars.load_war(war).seats[1].salt == salt
    assert list_seat_names(stack, war) == ["Ada", "Ben"]


def test_only_one_of_two_concurrent_joins_gets_the_last_seat(stack, ada, ben, cy):
    war = ada.open_table(seats=2)
    with inject_before(wars, "save_war", by=lambda: cy.join(war).assert_ok()):
        assert ben.join(war).code == "already_started"
    assert list_seat_names(stack, war) == ["Ada", "Cy"]


def test_a_private_table_is_unlisted_and_needs_the_current_invitation(stack, ada, ben):
    war = ada.open_table(seats=3, private=True)
    old = ada.get_seat(war)["invitation"]
    new = ada.post_action(war, "invitation").assert_ok()["invitation"]
    assert ben.get_seat(war)["invitation"] is None
    assert [ben.join(war, invitation).code for invitation in (None, "é", old, new)] == ["not_invited"] * 3 + [None]
    stack.advance_time(60)
    assert war not in stack.read_file("/lobby.json") + stack.read_file("/")
    assert not any(new in text for text in stack.read_all_files().values())


def test_the_table_passes_on_when_its_host_leaves_and_closes_when_empty(stack, ada, ben, cy):
    war = ada.open_table(["easy"], seats=4)
    ben.join(war).assert_ok()
    ada.post_action(war, "leave").assert_ok()
    stack.run_until_idle()
    assert [seat["host"] for seat in stack.read_war_file(war)["seats"]] == [False, True]
    ben.post_action(war, "leave").assert_ok()
    stack.run_until_idle()
    assert (stack.read_war_file(war)["status"], stack.read_lobby_file()["waiting"]) == ("closed", [])
    assert cy.join(war).code == "table_closed"
    assert ada.get("/api/me/wars").assert_ok()["wars"] == []


def test_only_the_host_removes_and_the_removed_stay_out(stack, ada, ben, cy):
    war = ada.open_table(seats=4)
    ben.join(war).assert_ok()
    cy.join(war).assert_ok()
    assert cy.post_action(war, "remove", name="Ben").code == "not_host"
    ada.post_action(war, "remove", name="Ben").assert_ok()
    assert ben.join(war).code == "removed"
    assert list_seat_names(stack, war) == ["Ada", "Cy"]


@pytest.mark.parametrize(
    ("terms", "expected_error"),
    [
        ({"seats": 9}, "seats 2 to 8"),
        ({"game": "chess"}, "terms.game"),
        ({"pace": {"kind": "epic", "weeks": 5}}, "weeks"),
        ({"pace": {"kind": "blitz", "turn_minutes": 1}}, "turn_minutes"),
        ({"options": {"fog": True}}, "options.fog"),
    ],
)
def test_impossible_terms_are_refused_by_name(ada, terms, expected_error):
    assert expected_error in ada.post("/api/wars", {"terms": terms, "salt": generate_salt()}).json["message"]


def test_your_wars_puts_those_waiting_on_you_first_soonest_deadline_first(stack, ada, ben):
    reported = stack.start_war(ada, ben)
    slow = stack.start_war(ada, ben)
    quick = stack.start_war(ada, ben, pace={"kind": "blitz", "turn_minutes": 15})
    ada.submit_orders(reported).assert_ok()
    assert [row["war"]["id"] for row in ada.get("/api/me/wars").assert_ok()["wars"]] == [quick, slow, reported]


def test_concurrent_rematch_requests_open_one_table(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 1})
    assert ada.post_action(war, "rematch", salt=generate_salt()).code == "not_over"
    stack.play_turn(war, ada, ben)
    assert cy.post_action(war, "rematch", salt=generate_salt()).code == "not_seated"
    with inject_before(wars, "save_war", by=lambda: ben.post_action(war, "rematch", salt=generate_salt()).assert_ok()):
        rematch_id = ada.post_action(war, "rematch", salt=generate_salt()).assert_ok()["war"]
    assert list_seat_names(stack, rematch_id) == ["Ben", "Ada"]
    assert stack.read_war_file(rematch_id)["status"] == "live"
    assert stack.read_war_file(war)["rematch_started"]
    assert not stack.read_war_file(war)["rematch_offered"]


def test_your_wars_name_each_turn_as_its_game_does(stack, ada, ben, cy):
    stack.start_war(ada, ben, cy, game="domination")
    assert [row["turn_name"] for row in ada.get("/api/me/wars").assert_ok()["wars"]] == ["Deployment"]
