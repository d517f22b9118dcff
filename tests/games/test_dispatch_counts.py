"""The counts in a dispatch equal the difference between the positions before and after, in seeded random games."""

import re
from collections import Counter
from itertools import groupby, islice
from random import Random

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.narration.common import build_general_labels, group_steps_by_turn
from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.protocol import SetupInput
from conquest.engine.self_play import play_game
from conquest.games.conquest.narration import dispatch
from conquest.games.conquest.narration.templates import standings
from conquest.games.conquest.narration.turn_data import parse_turns
from conquest.games.cube.game import GAME as CUBE
from conquest.games.cube.narration.narrator import NARRATOR as CUBE_NARRATOR
from conquest.games.domination.bots.random_bot import RANDOM_BOT
from conquest.games.domination.game import GAME as DOMINATION
from conquest.games.domination.narration import templates
from conquest.games.domination.narration.stories import build_stories
from tests.games.conquest.builders import attack, create_neutral, create_province, create_state, influence
from tests.games.conquest.narration.helpers import (
    create_narration_context,
    get_ledger_lines,
    narrate_random_war,
    play_steps,
)
from tests.games.cube.bot_matches import play_cube_match
from tests.games.domination.bot_matches import play_domination_match
from tests.support.narration_steps import build_narration_steps

NARRATION_CONTEXT = NarrationContext("war", ["Ada", "Ben", "Cy"], {}, {}, None)


def assert_conquest_counts(turn_context):
    """Returns the number of sweeps and resignations that were checked."""
    checked_count = 0
    for story in dispatch.collect_stories(turn_context):
        if story.section == "sweep":
            seat = story.facts["who"][0].seat
            assert story.facts["count"] == len(
                turn_context.after.get_provinces(seat).keys() - turn_context.before.get_provinces(seat).keys()
            )
            checked_count += 1
        elif story.headlines == standings.RESIGNED_HEADLINES:
            assert story.facts["count"] == len(turn_context.previous.state.get_provinces(story.facts["who"][0].seat))
            checked_count += 1
    return checked_count


def test_conquest_counts_the_provinces_gained_and_abandoned():
    wars = [narrate_random_war(seed, 4) for seed in range(4)]
    assert (
        sum(
            assert_conquest_counts(turn_context)
            for narration, narration_steps, _ in wars
            for turn_context in parse_turns(narration, narration_steps)
        )
        > 0
    )


def test_conquest_counts_a_province_once_if_it_is_won_lost_and_retaken_in_one_turn():
    war = create_state(
        cali=create_neutral(),
        suva=create_neutral(),
        lima=create_province(0, soldier=9, diplomat=1, plane=1),
        quito=create_neutral(pushes=[0]),
        cusco=create_province(1, soldier=2),
        initiative=1,
    )
    own = [influence("lima", "quito"), *(attack("lima", target, 1) for target in ("quito", "cali", "suva"))]
    narration_steps = play_steps(war, {0: own, 1: [attack("cusco", "quito", 1)]}, rolls=[6, 1])
    [turn_context] = parse_turns(create_narration_context(war), narration_steps)
    assert assert_conquest_counts(turn_context) == 1


def play_random_domination(seed):
    def choose_orders(state, seat, day, bot_seed):
        return RANDOM_BOT(state, seat, day, Random(bot_seed))

    initial_state = DOMINATION.create_initial_state(
        DOMINATION.options_codec.load({"rounds": 10}), SetupInput(3, SeededDice(seed), seed)
    )
    return play_game(DOMINATION, initial_state, choose_orders, seed)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("players", ["random", "bots"])
def test_domination_counts_the_states_taken_in_each_turn(players, seed):
    games = {
        "random": play_random_domination(bytes([seed])),
        "bots": play_domination_match(["easy"] * 3, seed, rounds=10),
    }
    played = list(games[players])
    expected, actual = Counter(), Counter()
    for (round_number, seat), group in groupby(
        played, lambda played_step: (played_step.before.round, played_step.before.mover)
    ):
        steps = list(group)
        if seat is not None:
            gained_count = len(steps[-1].step.state.list_states(seat)) - len(steps[0].before.list_states(seat))
            expected[round_number, seat] = gained_count
    narration_steps = build_narration_steps(DOMINATION, played[0].before, [played_step.step for played_step in played])
    for turn, round_steps in group_steps_by_turn(narration_steps).items():
        for story in build_stories(round_steps, build_general_labels(NARRATION_CONTEXT)):
            if story.topic in (templates.GAINS, templates.SWEEP):
                actual[turn - 1, story.seat] = story.facts["n"]
    assert actual == expected
    assert actual.total() > 0


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("variant", ["standard", "blind"])
def test_cube_counts_the_pieces_placed_and_lost_in_each_round(variant, seed):
    played = list(islice(play_cube_match(["normal", "easy", "easy"], seed, variant=variant, rounds=45), 150))
    narration_steps, capture_count = (
        build_narration_steps(CUBE, played[0].before, [played_step.step for played_step in played]),
        0,
    )
    for round_steps in group_steps_by_turn(narration_steps).values():
        dispatch = CUBE_NARRATOR.build_dispatch(NARRATION_CONTEXT, round_steps)
        ledger = "\n".join(get_ledger_lines(dispatch))
        before, after = round_steps[0].view(), round_steps[-1].view()
        for seat, name in enumerate(NARRATION_CONTEXT.general_names):
            placed_count = len(re.findall(rf"{name} places ", ledger))
            lost_count = len(re.findall(rf"captures .* of {name}\.", ledger))
            assert placed_count - lost_count == after["counts"][seat] - before["counts"][seat]
            assert dispatch.figures["Stock"][seat] == after["stock"] - after["counts"][seat]
            capture_count += lost_count
        if match := re.fullmatch(r"(\w+) brings on one piece", dispatch.headline):
            assert ledger.count(f"{match[1]} places ") == 1
    assert capture_count == sum(row.points for row in round_steps[-1].standings) > 0
