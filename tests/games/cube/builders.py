"""Builds states and orders from rulebook notation. Red is seat 0 and moves first; a bare (u,v) is on +z."""

import pytest

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.games.cube.definitions.options import CubeOptions
from conquest.games.cube.definitions.units import UNITS, Piece
from conquest.games.cube.game import GAME
from conquest.games.cube.state import GameState

RED, BLUE, GOLD = range(3)
DICE = SeededDice(b"")


def parse_space(name):
    return f"+z{name}" if name.startswith("(") else name


def parse_spaces(names):
    return {parse_space(name) for name in names.split()}


def parse_pieces(seat, words):
    """Parse `words`. A unit name applies to the spaces after it, and the default is infantry."""
    unit, pieces = "infantry", {}
    for word in words.split():
        if word in UNITS:
            unit = word
        else:
            pieces[parse_space(word)] = Piece(seat, unit)
    return pieces


def build_state(*armies, homes=("+x", "-x", "+y"), **options):
    seats = range(len(armies))
    return GameState(
        options=CubeOptions(**options),
        order=list(seats),
        mover=RED,
        captures=[0] * len(armies),
        stage="play",
        round=1,
        homes=dict(zip(seats, homes, strict=False)),
        pieces={location: piece for seat in seats for location, piece in parse_pieces(seat, armies[seat]).items()},
    )


def build_initial_state(seats=2, seed=b"", **options):
    return GAME.create_initial_state(CubeOptions(**options), SetupInput(seats, SeededDice(seed)))


def parse_orders(text):
    """Parse `text`, such as "select (2,2); step (3,2); attack (4,2)", or "vehicle (2,2)" for a placement."""
    raw_orders = []
    for verb, *rest in (order.split() for order in text.split(";") if order):
        if verb in UNITS:
            raw_orders.append({"type": "place", "unit": verb, "space": parse_space(rest[0])})
        else:
            raw_orders.append(
                {"type": verb} | {"face" if verb == "home" else "space": parse_space(name) for name in rest}
            )
    return GAME.orders_codec.load(raw_orders)


def apply_action(state, text="", seat=None):
    return GAME.apply_action(state, state.mover if seat is None else seat, parse_orders(text), DICE)


def play_turns(state, *turns):
    for text in turns:
        state = apply_action(state, text).state
    return state


def get_choices(state, text="", seat=None):
    return GAME.get_choices(state, state.mover if seat is None else seat, parse_orders(text), DayInputs())


def get_error_code(state, text, seat=None):
    with pytest.raises(RequestError) as raised:
        apply_action(state, text, seat)
    return raised.value.code


def get_spaces(state, seat):
    return set(state.list_spaces(seat))


def list_clashes(step):
    return [
        (*event.clash.attack, *event.clash.defence, event.captured) for event in step.events if event.type == "attacked"
    ]


def resolve_timeout(state):
    return GAME.resolve_turn(state, {}, DayInputs(), DICE)


def get_ranks(state):
    return {row.seat: row.rank for row in GAME.get_standings(state)}
