"""Pairings, seats and scoring, without storage."""

import hashlib
import hmac
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from conquest.chat.segments import to_segments
from conquest.store.models.tournament import Entrant, Fixture, FixtureResult, Round, Tournament
from conquest.store.models.war_settings import WarSettings
from conquest.tournaments import draws, reports, rounds, scoring
from conquest.tournaments.league_seating import get_table_sizes


def build_tournament(format_, entrant_count, seats=2, round_count=None, secret="ab" * 32):
    tournament = Tournament(
        id="t",
        club_id="c",
        name="Cup",
        format=format_,
        settings=WarSettings(seats=seats),
        organiser=0,
        created_at=0,
        round_seconds=60,
        round_count=round_count,
        secret=secret,
        source_table_name="",
        status="running",
        entrants=[Entrant(person=index, salt=f"{index:032x}") for index in range(entrant_count)],
    )
    return tournament.copy_with(draw=draws.draw_entrants(tournament), round_count=draws.count_rounds(tournament))


def build_result(ranks, forfeits=None, missed_turns=None):
    count = len(ranks)
    return FixtureResult(
        basis="played", ranks=ranks, forfeits=forfeits or [False] * count, missed_turns=missed_turns or [0] * count
    )


def play_to_end(tournament):
    """The lower entrant index always finishes higher."""
    while (tournament := rounds.open_next_round(tournament)).status == "running":
        for index, fixture in enumerate(tournament.rounds[-1].fixtures):
            result = build_result([1 + sorted(fixture.entrants).index(entrant) for entrant in fixture.entrants])
            tournament = tournament.replace_fixture(
                len(tournament.rounds) - 1, index, fixture.copy_with(result=fixture.result or result)
            )
    return tournament


def list_tables(tournament):
    return [fixture.entrants for round_ in tournament.rounds for fixture in round_.fixtures]


def count_pairs(tournament):
    return Counter(pair for table in list_tables(tournament) for pair in combinations(sorted(table), 2))


def with_results(tournament, *results):
    fixtures = [Fixture(entrants=entrants, people=entrants, result=result) for entrants, result in results]
    return tournament.copy_with(rounds=[Round(fixtures=fixtures, opened_at=0, deadline=1)])


def test_the_draw_follows_the_documented_formula():
    tournament = build_tournament("knockout", 9)
    salts = b"".join(bytes.fromhex(entrant.salt) for entrant in tournament.entrants)
    seed = hmac.digest(bytes.fromhex(tournament.secret), salts, hashlib.sha256)
    remaining = list(range(9))
    expected = [
        remaining.pop(int.from_bytes(hmac.digest(seed, f"draw:{index}".encode(), hashlib.sha256)) % (9 - index))
        for index in range(9)
    ]
    assert tournament.draw == expected
    assert draws.draw_entrants(tournament.replace_entrant(8, Entrant(person=8, salt="f" * 32))) != expected


@pytest.mark.parametrize("entrant_count", [2, 3, 5, 8, 13, 65, 128])
def test_a_knockout_has_byes_only_in_its_first_round(entrant_count):
    tournament = play_to_end(build_tournament("knockout", entrant_count))
    byes = [table[0] for table in list_tables(tournament) if len(table) == 1]
    assert sorted(byes) == sorted(tournament.draw[: 2 ** len(tournament.rounds) - entrant_count])
    assert count_pairs(tournament).total() == entrant_count - 1
    assert scoring.find_champion(tournament) == 0


@pytest.mark.parametrize("entrant_count", [2, 3, 4, 7, 32])
def test_a_round_robin_meets_every_pair_once(entrant_count):
    tournament = play_to_end(build_tournament("round_robin", entrant_count))
    assert count_pairs(tournament) == Counter(combinations(range(entrant_count), 2))
    assert [row.points for row in scoring.build_table(tournament)] == list(range(entrant_count))[::-1]


@pytest.mark.parametrize("secret", ["ab" * 32, "cd" * 32, "ef" * 32])
@pytest.mark.parametrize(("entrant_count", "seats", "round_count"), [(9, 3, 4), (12, 3, 3), (16, 4, 3), (128, 4, 12)])
def test_a_league_repeats_no_meeting_when_there_is_room(entrant_count, seats, round_count, secret):
    tournament = play_to_end(build_tournament("league", entrant_count, seats, round_count, secret))
    assert set(count_pairs(tournament).values()) == {1}
    for round_ in tournament.rounds:
        assert sorted(entrant for fixture in round_.fixtures for entrant in fixture.entrants) == [*range(entrant_count)]


def test_league_tables_seat_three_or_more_and_byes_rotate():
    assert [get_table_sizes(count, 4) for count in (3, 5, 6, 7, 9)] == [[3], [4], [3, 3], [4, 3], [3, 3, 3]]
    tournament = play_to_end(build_tournament("league", 4, 3, 4))
    assert sorted(table[0] for table in list_tables(tournament) if len(table) == 1) == [0, 1, 2, 3]


def test_a_league_war_shares_one_point_and_a_forfeit_scores_nothing():
    result = build_result([1, 1, 3, 4, 4], forfeits=[False, False, False, True, True])
    table = scoring.build_table(with_results(build_tournament("league", 5, 5), ([0, 1, 2, 3, 4], result)))
    assert {row.entrant: row.points for row in table} == {0: Fraction(7, 8), 1: Fraction(7, 8), 2: 0.5, 3: 0, 4: 0}


def test_head_to_head_breaks_a_tie_on_points():
    wins = [
        ([winner, loser], build_result([1, 2])) for winner, loser in ((1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3))
    ]
    tournament = with_results(build_tournament("round_robin", 4), *wins).copy_with(status="finished")
    table = scoring.build_table(tournament)
    assert [(row.entrant, row.behind_on) for row in table] == [
        (1, None),
        (0, "head_to_head"),
        (2, None),
        (3, "head_to_head"),
    ]
    assert "results against each other" in "".join(map(str, to_segments(reports.build_champion_report(tournament))))


def test_a_tied_knockout_war_goes_to_fewer_missed_turns_then_to_the_draw():
    tournament = build_tournament("knockout", 2)
    first, second = tournament.draw
    fixture = Fixture(entrants=[second, first], people=[second, first])
    assert scoring.find_winner(tournament, fixture.copy_with(result=build_result([1, 1]))) == first
    assert (
        scoring.find_winner(tournament, fixture.copy_with(result=build_result([1, 1], missed_turns=[0, 2]))) == second
    )
