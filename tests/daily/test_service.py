"""Both games through the API."""

import json

import pytest

from conquest.core import clock
from conquest.daily import service
from conquest.maps.distance import compute_distance_km
from conquest.store import daily_bonuses
from tests.support.races import inject_before


def post_move(player, path, **body):
    return player.post(f"/api/daily/{path}", {"day": str(clock.today()), **body})


def try_clue(player, clue, city):
    return post_move(player, "marco/tries", clue=clue, city=city)


def guess_marco(player, city):
    return post_move(player, "marco/guess", city=city)


def call_fake(player, headline):
    return post_move(player, "bullshit/call", headline=headline)


def solve_clues(player, puzzle, *clues):
    return [try_clue(player, clue, puzzle.clues[clue].city).assert_ok() for clue in clues][-1]


def list_wrong_cities(puzzle):
    return sorted(puzzle.cities.keys() - {puzzle.hideout} - {clue.city for clue in puzzle.clues})


def fail_clues(player, puzzle, *clues):
    return [try_clue(player, clue, city).assert_ok() for clue in clues for city in list_wrong_cities(puzzle)[:2]][-1]


def get_bonus_states(games):
    return {bonus: bonus_view["state"] for bonus, bonus_view in games["bonuses"].items()}


def test_everyone_gets_the_same_games_and_making_them_again_changes_nothing(stack, load_todays_puzzles, ada):
    assert ada.get("/api/daily").code == "no_games_yet"
    assert load_todays_puzzles() == load_todays_puzzles()
    assert ada.get("/api/daily").assert_ok() == stack.create_guest().get("/api/daily").assert_ok()


def test_a_miss_gives_the_distance_and_a_find_gives_the_story_and_a_fact(load_todays_puzzles, ada):
    puzzle = load_todays_puzzles().marco
    clue = puzzle.clues[0]
    wrong = list_wrong_cities(puzzle)[0]
    [miss] = try_clue(ada, 0, wrong).assert_ok()["marco"]["clues"][0]["misses"]
    assert miss["km"] == pytest.approx(compute_distance_km(puzzle.cities[wrong], puzzle.cities[clue.city]), abs=5)
    seen = try_clue(ada, 0, f" {clue.city.upper()} ").assert_ok()["marco"]["clues"][0]
    assert (seen["state"], seen["source"]["title"], seen["fact"]["text"]) == (
        "found",
        clue.source.title,
        clue.fact.text,
    )


def test_a_clue_has_two_tries_and_a_repeated_request_spends_none(load_todays_puzzles, ada):
    puzzle = load_todays_puzzles().marco
    first, second, *_ = list_wrong_cities(puzzle)
    assert try_clue(ada, 0, first).assert_ok() == try_clue(ada, 0, first).assert_ok()
    assert try_clue(ada, 0, second).assert_ok()["marco"]["clues"][0]["state"] == "lost"
    assert try_clue(ada, 0, puzzle.clues[0].city).code == "no_tries_left"


def test_no_answer_is_returned_or_published_before_the_end(stack, load_todays_puzzles, ada):
    puzzles = load_todays_puzzles()
    puzzle = puzzles.marco
    stack.run_until_idle()
    fail_clues(ada, puzzle, 0, 1, 2, 3)
    guess_marco(ada, list_wrong_cities(puzzle)[0]).assert_ok()
    games = ada.get("/api/daily").assert_ok()
    assert all(set(headline.values()) == {headline["title"], ""} for headline in games["bullshit"]["headlines"])
    assert (games["bullshit"]["fake"], games["marco"]["hideout"]) == (None, None)
    del games["marco"]["cities"]
    assert [city for city in (puzzle.hideout, *(clue.city for clue in puzzle.clues)) if city in json.dumps(games)] == []
    secrets = [text for clue in puzzle.clues for text in (clue.source.title, clue.fact.text)]
    files = "".join(stack.read_all_files().values())
    assert [text for text in secrets if text in "".join(ada.response_bodies) + files] == []
    assert [headline for headline in puzzles.bullshit.headlines if headline.title in files] == []

    ended = fail_clues(ada, puzzle, 4)["marco"]
    assert (ended["hideout"], ended["clues"][0]["city"]) == (puzzle.hideout, puzzle.clues[0].city)


def test_two_requests_at_once_get_one_call_between_them(load_todays_puzzles, ada):
    fake = load_todays_puzzles().bullshit.fake
    with inject_before(service.RECORDS, "save", by=lambda: call_fake(ada, (fake + 1) % 4).assert_ok()):
        assert call_fake(ada, fake).code == "already_called"
    assert daily_bonuses.load_latest_wins([ada.id]) == {}


def test_requests_at_once_share_a_clues_two_tries(load_todays_puzzles, ada):
    puzzle = load_todays_puzzles().marco
    with inject_before(service.RECORDS, "save", by=lambda: fail_clues(ada, puzzle, 0)):
        assert try_clue(ada, 0, puzzle.clues[0].city).code == "no_tries_left"


def test_the_one_guess_can_come_first_and_the_clues_still_pay(load_todays_puzzles, ada):
    puzzle = load_todays_puzzles().marco
    guess_marco(ada, list_wrong_cities(puzzle)[0]).assert_ok()
    assert guess_marco(ada, puzzle.hideout).code == "already_guessed"
    assert get_bonus_states(solve_clues(ada, puzzle, 0, 1)) == {
        "clues": "on_offer",
        "marco": "missed",
        "fake": "on_offer",
    }
    assert get_bonus_states(solve_clues(ada, puzzle, 4))["clues"] == "earned"


def test_the_clues_bonus_is_missed_once_three_are_lost(load_todays_puzzles, ada):
    puzzle = load_todays_puzzles().marco
    assert get_bonus_states(fail_clues(ada, puzzle, 0, 1))["clues"] == "on_offer"
    assert get_bonus_states(fail_clues(ada, puzzle, 2))["clues"] == "missed"


def test_wins_are_owed_in_every_war_and_paid_once(stack, load_todays_puzzles, ada, ben):
    puzzles = load_todays_puzzles()
    wars = [stack.start_war(ada, ben, pace={"kind": "epic"}) for _ in range(2)]
    solve_clues(ada, puzzles.marco, 0, 1, 2)
    guess_marco(ada, puzzles.marco.hideout).assert_ok()
    call_fake(ada, puzzles.bullshit.fake).assert_ok()
    stack.play_turn(wars[0], ada, ben)
    stack.clock.advance(60)
    solve_clues(ada, puzzles.marco, 3, 4)
    call_fake(ada, puzzles.bullshit.fake).assert_ok()
    assert [ada.get_seat(war)["bonuses"] for war in wars] == [[], ["clues", "fake", "marco"]]
    assert ben.get_seat(wars[1])["bonuses"] == []


def test_a_win_survives_a_crash_before_its_bonus_is_recorded(load_todays_puzzles, ada):
    fake = load_todays_puzzles().bullshit.fake

    def raise_timeout():
        raise TimeoutError

    with inject_before(daily_bonuses, "record_win", by=raise_timeout):
        assert call_fake(ada, fake).code == "internal_error"
    assert get_bonus_states(ada.get("/api/daily").assert_ok())["fake"] == "earned"
    assert daily_bonuses.load_latest_wins([ada.id]) == {ada.id: {"fake": clock.now()}}


def test_a_streak_grows_by_the_day_and_ends_with_a_loss_or_a_day_away(stack, load_todays_puzzles, ada):
    streaks = []
    for result in ("win", "win", "loss", "win", "away", "win"):
        fake = load_todays_puzzles().bullshit.fake
        if result != "away":
            call_fake(ada, fake if result == "win" else (fake + 1) % 4).assert_ok()
        streaks.append(ada.get("/api/daily").assert_ok()["bonuses"]["fake"])
        stack.clock.advance(clock.DAY)
    assert [bonus_view["streak"] for bonus_view in streaks] == [1, 2, 0, 1, 1, 1]
    assert streaks[-1]["best_streak"] == 2


def test_a_shared_result_shows_how_it_went_and_no_answer(load_todays_puzzles, ada):
    puzzles = load_todays_puzzles()
    try_clue(ada, 1, list_wrong_cities(puzzles.marco)[0])
    fail_clues(ada, puzzles.marco, 2)
    solve_clues(ada, puzzles.marco, 0, 1, 3, 4)
    guess_marco(ada, puzzles.marco.hideout)
    games = call_fake(ada, puzzles.bullshit.fake).assert_ok()
    assert games["marco"]["share"] == "Where’s Marco, 4 January\n🟩🟨⬛🟩🟩 Found him"
    assert games["bullshit"]["share"] == "Bullshit, 4 January\n🟩 Called it"


def test_a_bad_move_is_named_and_spends_nothing(load_todays_puzzles, ada):
    load_todays_puzzles()
    before = ada.get("/api/daily").assert_ok()
    assert try_clue(ada, 0, "atlantis").code == guess_marco(ada, "").code == "no_such_city"
    assert {try_clue(ada, 5, "lima-pe").code, call_fake(ada, -1).code, call_fake(ada, True).code} == {"malformed"}
    assert post_move(ada, "bullshit/call", headline=0, day="2027-01-03").code == "day_over"
    assert ada.get("/api/daily").assert_ok() == before


def test_results_are_exported_and_erased_with_the_account(stack, load_todays_puzzles, ada):
    fake = load_todays_puzzles().bullshit.fake
    call_fake(ada, fake).assert_ok()
    [record] = ada.get("/api/me/export").assert_ok()["daily_games"]
    assert (record["play"]["call"], record["streaks"]["fake"]["days"]) == (fake, 1)
    ada.request("DELETE", "/api/me", {}).assert_ok()
    assert [item["pk"] for item in stack.items() if ada.id in item["pk"]["S"]] == []
