"""Builds NarrationSteps from a game played in memory."""

from conquest.engine.narration.protocol import NarrationStep
from conquest.engine.news_inputs import Weather
from conquest.engine.protocol import Transition


def build_narration_step(game, step, turn, kind="act"):
    """Includes only public events and the public view. Turn 0 is the setup."""
    state, is_finished = step.state, game.get_end_reason(step.state) is not None
    return NarrationStep(
        kind=kind if turn else "setup",
        turn=turn,
        closes_turn=turn > 0 and ((is_finished and kind != "resignation") or game.get_turn_number(state) > turn),
        actor=None,
        state=None,
        view=lambda: game.get_view(state, None).model_dump(mode="json"),
        events=game.events_codec.dump(game.filter_events(state, step.events, None)),
        standings=game.get_standings(state),
        weather=Weather(),
        submitted_seats=frozenset(),
        ends_war=is_finished,
    )


def build_narration_steps(game, initial_state, steps):
    turns = map(game.get_turn_number, [initial_state, *(step.state for step in steps)])
    return [
        build_narration_step(game, Transition(initial_state, []), 0),
        *map(build_narration_step, [game] * len(steps), steps, turns),
    ]
