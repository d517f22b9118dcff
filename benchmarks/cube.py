"""Cube: the cost of a move. `benchmarks.ladder` has the bots' win rates."""

import gc
import json
import zlib
from random import Random
from statistics import median

from benchmarks.timing import measure_cpu_ms
from conquest.engine.news_inputs import DayInputs
from conquest.games.cube.bots.advisor import ADVISOR
from conquest.games.cube.definitions.geometry import get_geometry
from conquest.games.cube.definitions.units import UNITS, Piece
from conquest.games.cube.game import GAME
from tests.games.cube.bot_matches import play_cube_match
from tests.games.cube.builders import DICE, build_state


def build_collegiate_state(seed, board_count, piece_count=2000):
    """Returns a six-team state with `piece_count` pieces placed at random on `board_count` boards."""
    rng, empty = Random(seed), build_state(*[""] * 6, variant="collegiate")
    geometry = empty.geometry
    spaces = [
        space
        for board in geometry.boards[:board_count]
        for face in geometry.list_faces(board)
        for space in geometry.list_spaces(face)
    ]
    placements = enumerate(rng.sample(spaces, piece_count))
    return empty.copy_with(pieces={space: Piece(number % 6, rng.choice(list(UNITS))) for number, space in placements})


def simulate_move_request(saved, seat, orders):
    """Runs the game's share of a move request: load the state, apply the action, dump it and build the view."""
    state = GAME.apply_action(GAME.state_codec.load(saved), seat, orders, DICE).state
    return GAME.state_codec.dump(state), GAME.get_standings(state), GAME.get_view(state, seat).model_dump(mode="json")


CALLS = {
    "move": simulate_move_request,
    "choices": lambda saved, seat, orders: GAME.get_choices(
        GAME.state_codec.load(saved), seat, orders[:1], DayInputs()
    ).model_dump(),
    "hard bot": lambda saved, seat, orders: ADVISOR.choose_orders(
        GAME.state_codec.load(saved), seat, "hard", DayInputs(), b"", None
    ),
}


def report_call_times(title, states):
    turns = [
        (
            GAME.state_codec.dump(state),
            state.mover,
            ADVISOR.choose_orders(state, state.mover, "easy", DayInputs(), b"", None),
        )
        for state in states
    ]
    for name, call in CALLS.items():
        times = []
        for turn in turns:
            # Measure with cold caches, as in a Lambda instance that has not loaded this game.
            get_geometry.cache_clear()
            gc.collect()
            times.append(measure_cpu_ms(call, *turn))
        print(f"{title}, {name}: median {median(times):.1f} ms of CPU, worst {max(times):.1f}")
    saved = json.dumps(turns[-1][0], separators=(",", ":")).encode()
    print(f"{title}, state: {len(saved) / 1000:.1f} KB, {len(zlib.compress(saved)) / 1000:.1f} as stored", flush=True)


def main():
    report_call_times("Standard", [played.before for played in play_cube_match(["normal", "normal"], 1)][10::10])
    for boards in (80, 6):
        report_call_times(
            f"Collegiate, 2,000 pieces on {boards} boards", [build_collegiate_state(seed, boards) for seed in range(9)]
        )


if __name__ == "__main__":
    main()
