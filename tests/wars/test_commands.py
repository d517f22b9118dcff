"""Resigning, extending, calling off, and handing a seat to a bot."""

from conquest.core.clock import DAY, MINUTE
from conquest.store import wars

WEEKLY = {"kind": "weekly"}
EPIC = {"kind": "epic", "weeks": 4}


def extend_war(stack, player, war, weeks):
    stack.run_until_idle()
    return player.post_action(war, "extend", weeks=weeks, ends_at=stack.read_war_file(war)["ends_at"])


def test_resigning_a_duel_wins_it_for_the_other(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    pointer = stack.read_war_file(war)
    assert (pointer["ending"], pointer["standings"][0]["seat"]) == ("conquest", 1)


def test_a_resigners_orders_are_dropped_and_the_turn_rolls_if_the_rest_are_in(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    ada.submit_orders(war, [{"type": "cyber", "seat": 2}]).assert_ok()
    cy.submit_orders(war).assert_ok()
    cy.post_action(war, "resign").assert_ok()
    assert cy.submit_orders(war).code == "eliminated"
    stack.play_turn(war, ben)
    assert list(stack.read_step_file(war, 2)["salts"]) == ["0", "1"]


def test_the_one_awaited_general_resigning_rolls_the_turn(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy, pace=EPIC)
    stack.play_turn(war, ada, ben)
    cy.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    assert (stack.read_war_file(war)["turn"], stack.read_war_file(war)["awaited"]) == (2, [0, 1])


def test_extending_turns_a_weekly_war_into_an_epic(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=WEEKLY)
    final = stack.read_war_file(war)["ends_at"]
    assert extend_war(stack, ben, war, 1).code == "not_host"
    for _double_click in range(2):
        ada.post_action(war, "extend", weeks=2, ends_at=final).assert_ok()
    stack.advance_time(2 * DAY)
    pointer = stack.read_war_file(war)
    assert (pointer["terms"]["pace"]["kind"], pointer["ends_at"], pointer["turn"]) == ("epic", final + 14 * DAY, 1)


def test_a_war_runs_twelve_weeks_at_most_and_a_blitz_is_never_extended(stack, ada, ben):
    war = stack.start_war(ada, ben, pace=EPIC)
    assert [extend_war(stack, ada, war, weeks).code for weeks in (4, 3, 2, 1, 1)] == [
        None,
        None,
        "too_long",
        None,
        "too_long",
    ]
    assert ada.post_action(stack.start_war(ada, ben), "extend", weeks=1, ends_at=0).code == "not_extendable"


def test_the_host_calls_off_an_epic_only_when_it_has_waited_a_day_on_someone_else(stack, ada, ben):
    on_host, on_guest = stack.start_war(ada, ben, pace=EPIC), stack.start_war(ada, ben, pace=EPIC)
    ben.submit_orders(on_host).assert_ok()
    assert ada.post_action(on_guest, "call-off").code == "cannot_call_off"
    stack.advance_time(DAY)
    assert ada.post_action(on_host, "call-off").code == "cannot_call_off"
    assert ben.post_action(on_guest, "call-off").code == "not_host"
    ada.post_action(on_guest, "call-off").assert_ok()
    stack.run_until_idle()
    assert [(war["id"], war["winners"]) for war in stack.read_lobby_file()["finished"]] == [(on_guest, [])]


def test_bots_report_as_the_turn_opens(stack, ada):
    war = stack.start_war(ada, bots=["easy", "normal"])
    assert stack.read_war_file(war)["awaited"] == [0]
    stack.play_turn(war, ada)
    assert (stack.read_war_file(war)["turn"], stack.read_war_file(war)["awaited"]) == (2, [0])


def test_a_war_with_only_bots_left_is_scored_at_once(stack, ada):
    war = stack.start_war(ada, bots=["easy", "easy"], pace={"kind": "blitz", "turns": None})
    ada.post_action(war, "resign").assert_ok()
    stack.advance_time(MINUTE)
    assert (stack.read_war_file(war)["ending"], stack.read_war_file(war)["turn"]) == ("only_bots", 1)
    assert list(wars.iterate_due_wars(stack.clock() + 365 * DAY)) == []


def test_a_bot_stands_in_from_the_next_turn_until_the_seat_is_taken_back(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ben.post_action(war, "away", away=True).assert_ok()
    stack.play_turn(war, ada, ben)
    assert (stack.read_war_file(war)["awaited"], stack.read_war_file(war)["seats"][1]["away"]) == ([0], True)
    ben.post_action(war, "away", away=False).assert_ok()
    assert ben.submit_orders(war).code == "already_reported"
    stack.play_turn(war, ada)
    assert stack.read_war_file(war)["awaited"] == [0, 1]


def test_while_every_person_is_away_the_war_moves_one_turn_a_day(stack, ada):
    war = stack.start_war(ada, bots=["easy"], pace=EPIC)
    ada.post_action(war, "away", away=True).assert_ok()
    stack.play_turn(war, ada)
    stack.advance_time(DAY - 1)
    assert stack.read_war_file(war)["turn"] == 2
    stack.advance_time(1)
    assert stack.read_war_file(war)["turn"] == 3
    ada.post_action(war, "away", away=False).assert_ok()
    stack.run_until_idle()
    assert (stack.read_war_file(war)["turn"], stack.read_war_file(war)["awaited"]) == (4, [0])


def test_orders_are_suggested_at_practice_tables_only(stack, ada, ben):
    assert ada.post_action(stack.start_war(ada, ben), "suggestion").code == "not_practice"
    war = stack.start_war(ada, ben, practice=True)
    orders = ada.post_action(war, "suggestion").assert_ok()["orders"]
    assert orders
    ada.submit_orders(war, orders).assert_ok()
