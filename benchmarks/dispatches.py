"""CPU time to write a turn's pages, early and late in a five-general war, and to review it. Storage is left out."""

import random
import time
from types import SimpleNamespace
from unittest.mock import patch

import tests.conftest  # noqa: F401 (sets the stack's variables)
from conquest.core import aws
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import Transition
from conquest.games.conquest.definitions.options import ConquestOptions
from conquest.games.conquest.game import GAME
from conquest.maps.war_setup import create_map_and_state
from conquest.publish import dispatch_pages
from conquest.store import steps
from conquest.store.models.seat import Seat
from conquest.store.models.step import Proof, StoredStep
from conquest.store.models.war import War
from conquest.store.models.war_parts import Outcome, Progress
from conquest.store.models.war_settings import WarSettings
from tests.games.conquest.random_wars import create_random_draft
from tests.support.week_factory import build_test_week

SEAT_COUNT, TURN_COUNT, SAMPLE_TURN_COUNT = 5, 300, 10


def build_stored_step(turn, step):
    return StoredStep.model_construct(
        number=turn,
        kind="turn" if turn else "setup",
        turn=turn,
        turn_first_step=turn,
        ends_turn=turn > 0,
        at=0,
        rules_version=1,
        state=GAME.state_codec.dump(step.state),
        events=GAME.events_codec.dump(step.events),
        standings=GAME.get_standings(step.state),
        proof=Proof(commitment="", secret="", salts={}, receipts=dict.fromkeys(range(SEAT_COUNT), "")),
    )


def measure_mean_ms(render_page, turns):
    start = time.process_time()
    for turn in turns:
        dispatch_pages.build_headline.cache_clear()
        render_page(turn)
    return 1000 * (time.process_time() - start) / len(turns)


def main():
    rng = random.Random(1)
    war_map, state = create_map_and_state(GAME, ConquestOptions(), SEAT_COUNT, build_test_week(), b"seed")
    log = [build_stored_step(0, Transition(state, []))]
    while len(log) <= TURN_COUNT and GAME.get_awaited_seats(state):
        orders = {seat: create_random_draft(state, seat, DayInputs(), rng) for seat in state.get_living_seats()}
        step = GAME.resolve_turn(state, orders, DayInputs(), SeededDice(rng.randbytes(32)))
        log.append(build_stored_step(len(log), step))
        state = step.state
    last, seats = len(log) - 1, [Seat(name=f"General {seat}") for seat in range(SEAT_COUNT)]
    war = War.model_construct(
        id="war",
        settings=WarSettings(),
        seats=seats,
        progress=Progress(step=last),
        standings=log[-1].standings,
        status="finished",
        outcome=Outcome(ended_at=0, reason="last_turn"),
    )
    store = {
        "load_step": lambda _, number: log[number],
        "iterate_steps": lambda _: log,
        "load_war_map": lambda _: SimpleNamespace(map=war_map),
    }
    with patch.multiple(steps, **store), patch.object(aws, "get_site_origin", str):
        renderers = {
            "headline": lambda turn: dispatch_pages.build_headline(war, turn),
            "dispatch": lambda turn: dispatch_pages.render_dispatch(war, log[turn]),
            "index, nothing cached": lambda turn: dispatch_pages.render_index(
                war.with_progress(turn=turn + 1, turn_first_step=turn + 1)
            ),
        }
        for name, render_page in renderers.items():
            for turns in (range(6, 6 + SAMPLE_TURN_COUNT), range(last - SAMPLE_TURN_COUNT + 1, last + 1)):
                measure_mean_ms(render_page, turns)
                print(f"{name}, turns {turns[0]} to {turns[-1]}: {measure_mean_ms(render_page, turns):.1f} ms")
        print(f"review of {last} turns: {measure_mean_ms(lambda _: dispatch_pages.render_review(war), [0]):.0f} ms")


if __name__ == "__main__":
    main()
