"""Invariants that hold after every step."""

from collections.abc import Iterator
from itertools import chain

from conquest.engine.protocol import InvariantChecker, Transition, require_invariants
from conquest.games.nations.definitions.map_data import MAX_CELL_COUNT
from conquest.games.nations.events import Event
from conquest.games.nations.rules.alliances import get_max_member_count
from conquest.games.nations.rules.fallout import MAX_COUNTER
from conquest.games.nations.state import GameState

InvariantResults = Iterator[tuple[str, object]]


def check_invariants(before: GameState, step: Transition[GameState, Event]) -> None:
    state = step.state
    results = chain(_check_land(state), _check_nations(state), _check_ties(state), _check_progress(before, state))
    require_invariants((f"in round {state.round}, {description}", condition) for description, condition in results)


def _check_land(state: GameState) -> InvariantResults:
    built = {*state.forts, *state.silos, *state.spaceports, *state.capitals}
    yield "all that is held or built is on the map", {*state.holders, *state.borders, *built} <= state.map.keys()
    yield "black land is empty and bare", not (built | state.holders.keys()) & state.nuclear.fallout.keys()
    yield "forts have room", all(0 < forts <= state.map[land].fort_capacity for land, forts in state.forts.items())
    yield "a territory has one silo", len(set(state.silos)) == len(state.silos)
    yield "no territory is too large", all(len(item.cells) <= MAX_CELL_COUNT for item in state.map.values())
    yield "every capital is held", state.secondary <= state.capitals.keys() <= state.holders.keys()
    yield "only the free hold land", all(state.nations[item].status == "free" for item in set(state.holders.values()))
    yield "the Moon is untouched in Phase 1", state.phase > 1 or not state.map.moon & state.holders.keys()


def _check_nations(state: GameState) -> InvariantResults:
    land_holders, border_owners, capital_owners = (
        set(table.values()) for table in (state.holders, state.borders, state.capitals)
    )
    for nation in state.order:
        nation_state, name = state.nations[nation], state.get_name(nation)
        surviving = nation_state.status in ("free", "occupied")
        yield f"the {name} hold land if they are free", nation_state.status != "free" or nation in land_holders
        yield f"the {name} have a border while they survive", surviving == (nation in border_owners)
        yield f"the {name} have capitals only while they survive", surviving or nation not in capital_owners
        yield (
            f"the capital of the {name} is theirs",
            nation_state.capital is None or state.capitals.get(nation_state.capital) == nation,
        )
        yield (
            f"the {name} have a capital if occupied",
            nation_state.status != "occupied" or nation_state.capital in state.map.earth,
        )
        yield f"the {name} have no debts", nation_state.savings >= 0
    yield "no pool is overdrawn", all(purse.points >= 0 for turn in state.turns for purse in turn.purses)


def _check_ties(state: GameState) -> InvariantResults:
    max_count = get_max_member_count(state)
    allied = [member for alliance in state.alliances for member in alliance.members]
    yield "alliances are of a lawful size", all(2 <= len(item.members) <= max_count for item in state.alliances)
    yield "a nation is in one alliance", len(set(allied)) == len(allied)
    yield "allies are free", all(state.nations[item].status == "free" for item in allied)
    for nation, nation_state in enumerate(state.nations):
        if nation_state.truce_until is not None:
            yield "a truce is with a free nation", nation_state.status == "free"
            yield "a truce ends in its last round", nation_state.truce_until >= state.round
        if nation_state.master is not None:
            master = state.nations[nation_state.master]
            yield "a subject and its master are free", nation_state.status == master.status == "free"
            yield "a subject has no allies, and its master no master", nation not in allied and master.master is None


def _check_progress(before: GameState, state: GameState) -> InvariantResults:
    eliminated = [nation for nation in state.order if before.nations[nation].status == "eliminated"]
    yield "the eliminated stay so", all(state.nations[nation].status == "eliminated" for nation in eliminated)
    yield "phases only advance", before.phase <= state.phase
    yield "the counter only rises", before.nuclear.counter <= state.nuclear.counter <= MAX_COUNTER
    yield "the game ends in time", state.round <= state.max_round


INVARIANTS: InvariantChecker = check_invariants
