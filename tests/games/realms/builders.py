"""Builds states and orders from rulebook notation: Force a1 belongs to Realm A, whose Home is H1."""

import pytest

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.games.realms.definitions.options import RealmsOptions
from conquest.games.realms.definitions.pieces import RealmForce, RealmPact, RealmTerms, Resources, get_force_realm
from conquest.games.realms.game import GAME
from conquest.games.realms.invariants import INVARIANTS
from conquest.games.realms.rules.setup import open_phase

A, B, C, D = range(4)
DICE = SeededDice(b"")
LARGE_TREASURY = Resources(coins=1000, beans=200, riel=5, moments=1)


class ScriptedDice:
    def __init__(self, draw=0):
        self.draw = draw

    def pick(self, label, among):
        return self.draw


def build_initial_state(realms=4, **options):
    options = RealmsOptions(**options)
    return GAME.create_initial_state(options, SetupInput(realms * options.seats_per_realm, ScriptedDice()))


def build_state(owners=(), strongholds=(), allies=(), vassals=(), two_seats=False, **forces):
    """Return four Realms on their starting land, with LARGE_TREASURY, only `forces`, and no harvest."""
    state = build_initial_state(two_seats=two_seats)
    state.forces = {name: RealmForce(realm=get_force_realm(name), at=location) for name, location in forces.items()}
    for territory, owner in dict(owners).items():
        state.update_land(territory, owner=owner)
    for territory in strongholds:
        state.update_land(territory, strongholds=state.lands[territory].strongholds + 1)
    for kind, pairs in (("alliance", allies), ("vassalage", vassals)):
        state.pacts += [RealmPact(terms=RealmTerms(kind=kind, realms=pair), first=1) for pair in pairs]
    open_phase(state, {})
    for realm in range(4):
        state.update_realm(realm, treasury=LARGE_TREASURY, harvest=None)
    return state


def parse_order(text):
    """Parse `text`, such as "a1 invade M1", "a1 move F1 V1", "raise H1", "cede L1 1" or "cast ward V1"."""
    match text.split():
        case [force, "fortify" | "disband" as kind]:
            raw = {"type": kind, "force": force}
        case [force, "attack" | "invade" as kind, target]:
            raw = {"type": kind, "force": force, "target": target}
        case [force, "move", *path]:
            raw = {"type": "move", "force": force, "path": path}
        case [force, "support", leader]:
            raw = {"type": "support", "force": force, "leader": leader}
        case ["inscribe" | "cast" as kind, spell, target]:
            raw = {"type": kind, "scroll": {"spell": spell, "target": target}}
        case ["cede", territory, to]:
            raw = {"type": "cede", "territory": territory, "to": int(to)}
        case ["lend" | "recall" as kind, crest]:
            raw = {"type": kind, "crest": crest}
        case [kind, territory]:
            raw = {"type": kind, "territory": territory}
        case [kind]:
            raw = {"type": kind}
    return raw


def parse_orders(orders):
    return GAME.orders_codec.load([parse_order(entry) if isinstance(entry, str) else entry for entry in orders])


def build_spell_orders(text):
    return f"inscribe {text}", f"cast {text}"


def build_parley(step, kind, *realms, phases=None):
    return {"type": step, "terms": {"kind": kind, "realms": realms, "phases": phases}}


def apply_action(state, seat, *orders):
    step = GAME.apply_action(state, seat, parse_orders(orders), DICE)
    INVARIANTS(state, step)
    return step


def give_orders(state, seat, *orders):
    return apply_action(state, seat, *orders).state


def resolve_phase(state, orders=None, done=(), dice=DICE):
    for seat, raw in (orders or {}).items():
        state = give_orders(state, seat, *raw)
    step = GAME.resolve_turn(state, {seat: [] for seat in done}, DayInputs(), dice)
    INVARIANTS(state, step)
    return step


def play_phase(state, orders=None, **options):
    return resolve_phase(state, orders, **options).state


def get_error_code(state, seat, *orders):
    with pytest.raises(RequestError) as raised:
        give_orders(state, seat, *orders)
    return raised.value.code


def get_force_locations(state):
    return {name: force.at for name, force in state.forces.items()}


def filter_events(step, kind):
    return [event for event in step.events if event.type == kind]


def get_strength(step, territory):
    return next(event.reckoning.total for event in filter_events(step, "strength") if event.territory == territory)


def get_choices(state, seat, *draft):
    return GAME.get_choices(state, seat, parse_orders(draft), DayInputs())
