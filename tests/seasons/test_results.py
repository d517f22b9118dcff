"""Storing credits, and publishing standings and profiles."""

from unittest.mock import patch

import pytest

from conquest.core import clock
from conquest.publish import s3
from conquest.publish import seasons as season_publisher
from conquest.seasons.results import credit_war
from conquest.store import accounts, seasons
from tests.support.finished_war_factory import build_finished_war, build_seat, extract_table_rows, extract_text
from tests.support.races import inject_before


def read_standings(stack, page="/seasons/"):
    """Each row as "rank name credits"."""
    return [" ".join(row.split()[:3]) for row in extract_table_rows(stack.read_file(page))]


def read_profile(stack, player):
    return stack.read_file(f"/players/{player.id}/")


def test_a_war_played_to_its_end_reaches_the_standings_and_profiles(stack, ada, ben):
    war = stack.start_war(ada, ben, pace={"kind": "weekly"})
    assert "No finished war" in read_profile(stack, ben)
    for _ in range(5):
        stack.play_turn(war, ada, ben)
    ada.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    assert read_standings(stack) == ["1 Ben 6", "2 Ada 0"]
    assert f"/wars/{war}/" in read_profile(stack, ada)


def test_a_repeat_or_a_race_credits_once(stack, ada, ben):
    war = build_finished_war(ada, ben)
    with inject_before(seasons, "save_credit", by=lambda: credit_war(war)):
        credit_war(war)
    credit_war(war)
    assert read_standings(stack) == ["1 Ada 6", "2 Ben 1"]


def test_two_wars_ending_together_are_both_credited(stack, ada, ben, cy):
    with inject_before(seasons, "save_credit", by=lambda: credit_war(build_finished_war(ada, cy))):
        credit_war(build_finished_war(ada, ben))
    assert read_standings(stack)[0] == "1 Ada 12"


def test_a_burst_of_endings_defers_the_standings_to_the_sweep(stack, ada, ben, cy, monkeypatch):
    monkeypatch.setattr(season_publisher, "MAX_BURST_SECONDS", 1)
    for loser in (ben, cy, ben):
        credit_war(build_finished_war(ada, loser))
    assert read_standings(stack)[0] == "1 Ada 12"
    stack.advance_time(clock.MINUTE)
    assert read_standings(stack)[0] == "1 Ada 18"


def test_a_publish_failure_is_retried_without_crediting_twice(stack, ada, ben):
    war = build_finished_war(ada, ben)
    with patch.object(s3, "put_if_newer", side_effect=TimeoutError), pytest.raises(TimeoutError):
        credit_war(war)
    credit_war(war)
    assert read_standings(stack) == ["1 Ada 6", "2 Ben 1"]


def test_a_group_earns_from_three_wars_a_day_even_in_a_race(stack, ada, ben, cy):
    credit_war(build_finished_war(ada, ben))
    credit_war(build_finished_war(ben, ada))
    with inject_before(seasons, "save_credit", by=lambda: credit_war(build_finished_war(ada, ben))):
        credit_war(build_finished_war(ben, ada))
    assert read_standings(stack) == ["1 Ada 13", "2 Ben 8"]
    credit_war(build_finished_war(cy, ben, ada))
    stack.clock.advance(clock.DAY)
    credit_war(build_finished_war(ada, ben))
    assert read_standings(stack) == ["1 Ada 20", "2 Ben 12", "3 Cy 8"]


def test_a_practice_table_writes_no_credit(stack, ada, ben):
    before = stack.items()
    credit_war(build_finished_war(ada, ben, terms={"practice": True}))
    assert stack.items() == before


def test_a_private_war_pays_but_is_in_no_profile(stack, ada, ben):
    war = build_finished_war(ada, ben, terms={"private": True})
    credit_war(war)
    assert read_standings(stack) == ["1 Ada 6", "2 Ben 1"]
    assert war.id not in "".join(stack.read_all_files().values())
    assert "No finished war" in read_profile(stack, ada)


def test_a_profile_shows_record_rating_and_reliability(stack, ada, ben):
    credit_war(build_finished_war(ada, ben))
    stack.clock.advance(clock.DAY)
    credit_war(build_finished_war(build_seat(ada, turns_reported=0, turns_missed=3), ben, turns=3, reason="abandoned"))
    page = read_profile(stack, ada)
    rating = accounts.find_account(ada.id).skills["conquest"].rating
    assert f"won, of 2 wars 2 Conquest rating {rating} of turns reported 70%" in extract_text(page)
    assert extract_table_rows(page) == [
        "Conquest, 5 Jan 2027 2 generals Won 0",
        "Conquest, 4 Jan 2027 2 generals Won 6",
        "January to March 2027 Conquest 6",
    ]


def test_a_profile_says_why_a_win_paid_so_little(stack, ada, ben):
    credit_war(build_finished_war(ada, ben, stalling_seats=[0]))
    assert extract_table_rows(read_profile(stack, ada))[0].endswith(
        "Won Last for season credit: kept the last turn waiting 72 hours 1"
    )
    assert "72 hours" not in read_profile(stack, ben)


class TestStandingsPage:
    def test_it_exists_from_the_first_day(self, stack):
        season_publisher.republish_standings()
        assert "Nobody has a credit" in stack.read_file("/seasons/")

    def test_a_new_quarter_opens_empty_and_a_late_credit_goes_to_the_old_one(self, stack, ada, ben):
        stack.clock.set("2027-03-31T23:59:59Z")
        credit_war(build_finished_war(ada, ben))
        late = build_finished_war(ada, ben)
        stack.clock.advance(1)
        season_publisher.refresh_standings()
        credit_war(late)
        assert "April to June 2027" in stack.read_file("/seasons/")
        assert 'href="/seasons/conquest/2027-q1/"' in stack.read_file("/seasons/")
        assert read_standings(stack) == []
        assert read_standings(stack, "/seasons/conquest/2027-q1/") == ["1 Ada 12", "2 Ben 2"]

    def test_it_is_republished_once_after_a_lagging_index_catches_up(self, stack, ada, ben, cy):
        with patch.object(accounts, "list_leaders", return_value=[]):
            credit_war(build_finished_war(ada, ben))
            credit_war(build_finished_war(cy, ben))
            season_publisher.refresh_standings()
        assert read_standings(stack) == ["1 Cy 6", "2 Ben 2"]
        stack.clock.advance(clock.MINUTE)
        season_publisher.refresh_standings()
        assert read_standings(stack) == ["1 Ada 6", "1 Cy 6", "3 Ben 2"]
        with patch.object(s3, "get_object_version") as metadata_mock:
            season_publisher.refresh_standings()
        metadata_mock.assert_not_called()

    def test_it_shows_only_the_leaders(self, stack, ada, ben, cy, monkeypatch):
        monkeypatch.setattr(season_publisher, "MAX_ROW_COUNT", 2)
        credit_war(build_finished_war(cy, ada, ben))
        credit_war(build_finished_war(cy, ben, ada, ranks=[1, 2, 2]))
        season_publisher.republish_standings()
        assert read_standings(stack) == ["1 Cy 16", "2 Ada 4"]
