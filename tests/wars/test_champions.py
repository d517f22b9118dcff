"""The previous winner's reserved seat and title in a rematch."""

import pytest

from tests.support.handler_harness import generate_salt


@pytest.fixture
def won_by_ben(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.post_action(war, "resign").assert_ok()
    return war


def request_rematch(player, war):
    return player.post_action(war, "rematch", salt=generate_salt()).assert_ok()


def list_champion_flags(stack, war):
    stack.run_until_idle()
    return [(seat["name"], seat["champion"]) for seat in stack.read_war_file(war)["seats"]]


def test_a_rematch_keeps_the_winners_seat_and_shows_the_title(stack, ada, ben, cy, won_by_ben):
    table = request_rematch(ada, won_by_ben)
    assert cy.join(table["war"], table["invitation"]).code == "seat_kept"
    assert ada.post_action(table["war"], "bots", level="easy").code == "seat_kept"
    stack.run_until_idle()
    assert stack.read_war_file(table["war"])["seats_kept"] == 1
    request_rematch(ben, won_by_ben)
    assert list_champion_flags(stack, table["war"]) == [("Ada", False), ("Ben", True)]


def test_a_champion_who_opens_the_rematch_can_invite_anyone(stack, ben, cy, won_by_ben):
    table = request_rematch(ben, won_by_ben)
    cy.join(table["war"], table["invitation"]).assert_ok()
    assert list_champion_flags(stack, table["war"]) == [("Ben", True), ("Cy", False)]


def test_no_seat_is_kept_for_a_deleted_account(stack, ada, ben, cy, won_by_ben):
    table = request_rematch(ada, won_by_ben)
    ben.request("DELETE", "/api/me", {"name": "Ben"}).assert_ok()
    cy.join(table["war"], table["invitation"]).assert_ok()
    assert list_champion_flags(stack, table["war"]) == [("Ada", False), ("Cy", False)]


def test_the_table_can_start_without_its_champion(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    for loser in (ada, cy):
        loser.post_action(war, "resign").assert_ok()
    rematch_id = request_rematch(ada, war)["war"]
    request_rematch(cy, war)
    ada.post_action(rematch_id, "start").assert_ok()
    stack.run_until_idle()
    assert (stack.read_war_file(rematch_id)["status"], stack.read_war_file(rematch_id)["seats_kept"]) == ("live", 0)


def test_a_bot_keeps_its_title_too(stack, ada):
    war = stack.start_war(ada, bots=["easy"])
    ada.post_action(war, "resign").assert_ok()
    assert list_champion_flags(stack, request_rematch(ada, war)["war"]) == [("Ada", False), ("Bot Anvil", True)]
