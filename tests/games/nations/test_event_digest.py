"""The counts in a digest and in a dispatch equal the difference of two positions."""

import re
from functools import cache

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.narration.common import group_steps_by_turn
from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.narration.text import to_plain_text
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.engine.self_play import play_game
from conquest.games.nations.bots.advisor import ADVISOR
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.game import GAME
from conquest.games.nations.narration.narrator import NARRATOR
from conquest.games.nations.rules import seats
from tests.games.nations.builders import FixedDice, build_position
from tests.support.narration_steps import build_narration_steps

SEAT_COUNT = 6
SEEDS = [b"a", b"b", b"c"]


@cache
def play_seeded_game(seed):
    def choose_orders(state, seat, day, bot_seed):
        return ADVISOR.choose_orders(state, seat, ("easy", "hard")[seat % 2], day, bot_seed, None)

    return list(
        play_game(
            GAME,
            GAME.create_initial_state(NationsOptions(), SetupInput(SEAT_COUNT, SeededDice(seed))),
            choose_orders,
            seed,
        )
    )


def get_lands(state, seat):
    nation = seats.get_nation(state, seat)
    return set() if nation is None else state.get_lands(nation)


def get_lost(state, seat=0, draft=()):
    return set(GAME.get_choices(state, seat, list(draft), DayInputs()).lost)


def end_turn(game):
    game.state = GAME.apply_action(game.state, 0, [game.build_order("end")], FixedDice(0)).state
    return game


@pytest.mark.parametrize("seed", SEEDS)
def test_a_digest_counts_the_difference_since_the_seats_last_turn(seed):
    baselines, loss_count = {}, 0
    for played in play_seeded_game(seed):
        before, after = played.before, played.step.state
        for seat in range(SEAT_COUNT):
            has_ended_turn = seat in played.orders and len(after.turns) < len(before.turns)
            if has_ended_turn or before.players[seat].nation != after.players[seat].nation:
                baselines[seat] = get_lands(after, seat)
        for seat in GAME.get_awaited_seats(after):
            expected = baselines.get(seat, set()) - get_lands(after, seat)
            assert get_lost(after, seat) == expected
            loss_count += len(expected)
    assert loss_count > 10


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dispatch_counts_the_difference_over_its_round(seed):
    game = play_seeded_game(seed)
    states = [game[0].before, *(played.step.state for played in game)]
    steps = build_narration_steps(GAME, states[0], [played.step for played in game])
    state_by_scene = {id(scene): state for scene, state in zip(steps, states, strict=True)}
    cast, checked_count = NarrationContext("war", [f"Seat{seat}" for seat in range(SEAT_COUNT)], {}, {}, None), 0
    for round_scenes in group_steps_by_turn(steps).values():
        before, after = state_by_scene[id(round_scenes[0])], state_by_scene[id(round_scenes[-1])]
        text = " ".join(map(to_plain_text, NARRATOR.build_dispatch(cast, round_scenes).paragraphs))
        for seat, gained, lost in re.findall(
            r"Seat(\d) (?:gained )?(\w+)(?: territor\w+)?(?: and|\. They) lost (\w+)", text
        ):
            nation = seats.get_nation(after, int(seat))
            old, new = before.get_lands(nation), after.get_lands(nation)
            assert (parse_count(gained), parse_count(lost)) == (len(new - old), len(old - new)), text
            checked_count += 1
    assert checked_count > 30


def parse_count(word):
    words = "none one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
    return int(word) if word.isdigit() else words.index({"nothing": "none", "a": "one"}.get(word, word))


def test_a_fall_counts_all_the_land_that_went_with_the_capital():
    game = build_position("g1..18 - rome", gauls="g18 g1..17", romans="rome").set_seats("gauls", "romans")
    game.state.secondary.add(game["g18"])
    end_turn(game.begin_turn("gauls")).begin_turn("romans", pool=20)
    after = GAME.apply_action(game.state, 1, [game.build_order("take", "g18")], FixedDice(0)).state
    assert get_lost(after) == set(game.get_ids("g1..18"))


def test_a_revolt_is_a_loss():
    game = build_position("rome - gaul", romans="rome", gauls="gaul").give_lands("romans", "gaul").set_seats("romans")
    end_turn(game.begin_turn("romans", dice=5, pool=0)).state.to_play = [game["romans"]]
    after = GAME.resolve_turn(game.state, {}, DayInputs(), FixedDice(0)).state
    assert get_lost(after) == {game["gaul"]}


def test_land_given_up_by_the_seats_own_order_is_not_a_loss():
    game = build_position("rome - gaul", romans="rome", gauls="gaul").give_lands("romans", "gaul").set_seats("romans")
    release = game.begin_turn("romans", dice=5).build_order("release", nation="gauls")
    assert get_lost(game.state, draft=[release]) == set()
    assert get_lost(GAME.apply_action(game.state, 0, [release], FixedDice(0)).state) == set()


def test_a_position_stored_without_a_baseline_counts_from_its_digest():
    game = (
        build_position("gaul - g2 - rome", gauls="gaul g2", romans="rome")
        .set_seats("gauls", "romans")
        .begin_turn("romans", pool=5)
    )
    after = GAME.apply_action(game.state, 1, [game.build_order("take", "g2")], FixedDice(0)).state
    after.players[0].baseline_lands = None
    assert get_lost(after) == {game["g2"]}
