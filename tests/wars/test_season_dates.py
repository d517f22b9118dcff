"""The season and date to which a finished war is credited."""

from datetime import date

import pytest

from conquest.core import clock
from conquest.games.registry import GAME_NAMES, get_game
from conquest.seasons.credits import has_human_submission
from conquest.store import accounts, wars

WEEKLY = {"kind": "weekly"}


def test_a_war_that_ends_with_the_year_is_dated_by_its_last_minute(stack, ada, ben):
    stack.clock.set("2027-12-29T12:00:00Z")
    war_id = stack.start_war(ada, ben, pace=WEEKLY)
    for _ in range(5):
        stack.play_turn(war_id, ada, ben)
    stack.advance_time(3 * clock.DAY)
    account = accounts.find_account(ada.id)
    assert [entry.season for entry in account.entries] == ["2027-q4"]
    assert clock.to_local_date(account.record.latest[0].ended_at) == date(2027, 12, 31)
    assert clock.to_local_date(stack.read_lobby_file()["finished"][0]["since"]) == date(2027, 12, 31)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_weekly_war_in_which_nobody_reports_pays_no_credit(stack, ada, ben, game):
    stack.clock.set("2027-01-09T01:00:00Z")
    bots = ["easy"] * (get_game(game).seat_counts[0] - 2)
    war_id = stack.start_war(ada, ben, bots=bots, game=game, pace=WEEKLY)
    for _ in range(7):
        stack.advance_time(clock.DAY)
    war = wars.load_war(war_id)
    assert (war.status, has_human_submission(war)) == ("finished", False)
    assert [
        (accounts.find_account(player.id).entries, accounts.find_account(player.id).skills) for player in (ada, ben)
    ] == [([], {})] * 2
