"""Small maps and positions, written as text.

    game = build_position("rome - veii ~ utica", Africa="utica", romans="rome veii", punics="utica")

Links are `-` land, `~` river, `=` strait and `*` ocean, and `r1..9` is a chain of nine. Capitalised keywords list a
continent's territories, the rest being in Europe. The others are nations in turn order, each with its capital first.
"""

import re
from dataclasses import dataclass
from itertools import cycle, pairwise

from conquest.core.errors import RequestError
from conquest.engine.dice import SeededDice
from conquest.engine.protocol import Transition
from conquest.games.nations.definitions.map_data import Cell, Crossing, Link, MapData, NationStart
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.rules_versions import CURRENT_VERSION
from conquest.games.nations.definitions.state_models import AccountLine, Nation, Player
from conquest.games.nations.game import GAME
from conquest.games.nations.invariants import INVARIANTS
from conquest.games.nations.rules import nation_turn, order_dispatch, ownership, turn_order
from conquest.games.nations.rules.setup import create_initial_state
from conquest.games.nations.state import GameState

LINK_KINDS = {"-": "land", "~": "river", "=": "strait", "*": "ocean"}
CELLS_PER_TERRITORY = 3
NAMED_FIELDS = {"nation", "territory", "other"}


class FixedDice:
    """Dice for which white minus black always equals `difference`."""

    def __init__(self, difference):
        self.faces = cycle([1 + max(difference, 0), 1 + max(-difference, 0)])

    def roll(self, label):
        return next(self.faces)


@dataclass
class CustomMapState(GameState):
    sketch: MapData = None

    @property
    def map_data(self):
        return self.sketch


def expand_ranges(text, separator=" "):
    def expand_match(match):
        return separator.join(f"{match[1]}{number}" for number in range(int(match[2]), int(match[3]) + 1))

    return re.sub(r"([a-z]+)(\d+)\.\.(\d+)", expand_match, text)


def build_position(
    links,
    *,
    shores="",
    crossings=(),
    cells=None,
    round=4,  # noqa: A002
    options=None,
    version=CURRENT_VERSION,
    **groups,
):
    """A territory `x` has the cells `x`, `x'` and `x''`, in a row. Each continent has one more, out of reach."""
    chains = [chain.split() for chain in expand_ranges(links, " - ").split(",")]
    lands = {key: expand_ranges(text).split() for key, text in groups.items()}
    continent_by_name = {name: key for key in lands if key[0].isupper() for name in lands[key]}
    names = list(dict.fromkeys(name.rstrip("'") for chain in chains for name in chain[::2]))
    continent_by_name |= {f"far_{continent}": continent for continent in {"Europe", *continent_by_name.values()}}
    names += sorted(name for name in continent_by_name if name.startswith("far_"))
    all_cells, all_links, number = [], [], {}
    for name in names:
        anchor = len(all_cells)
        for part in range((cells or {}).get(name, CELLS_PER_TERRITORY)):
            number[name + "'" * part] = anchor + part
            basin = "Sea" if name in shores.split() else None
            all_cells.append(Cell(name + "'" * part, continent_by_name.get(name, "Europe"), anchor, basin, anchor, 0))
        all_links += [Link(first, other, "land") for first, other in pairwise(range(anchor, len(all_cells)))]
    for chain in chains:
        all_links += [
            Link(number[a], number[b], LINK_KINDS[by])
            for (a, b), by in zip(pairwise(chain[::2]), chain[1::2], strict=True)
        ]
    nations = {key: [number[name] for name in lands_held] for key, lands_held in lands.items() if key[0].islower()}
    map_data = MapData(
        10_000,
        1,
        all_cells,
        all_links,
        [Crossing(number[first], number[other], kind) for first, other, kind in crossings],
        [NationStart(name, lands_held[0]) for name, lands_held in nations.items()],
    )
    seats = {lands_held[0]: nation for nation, lands_held in enumerate(nations.values())}
    state = CustomMapState(
        NationsOptions(**{"scenario": "world", **(options or {})}),
        nations=[
            *(Nation(capital, all_cells[capital].continent, "conqueror") for capital in seats),
            Nation(None, "", "conqueror", status="absent", alien_technology=True),
        ],
        order=list(range(len(nations))),
        players=[],
        choosing_order=[],
        round=round,
        holders={land: nation for nation, lands_held in enumerate(nations.values()) for land in lands_held},
        borders=dict(seats),
        capitals=dict(seats),
        sketch=map_data,
        setup_rules_version=version,
    )
    state.moon_opens = state.schedule.latest_moon_round
    return GameDriver(state, number | {name: nation for nation, name in enumerate([*nations, "aliens"])})


def build_world_position(*seats, **holdings):
    """Round 1 of World, in which only the nations in `seats` move. `holdings` adds land by nation."""
    state = create_initial_state(NationsOptions(scenario="world"), len(seats), SeededDice(b""))
    lands = {cell.name: number for number, cell in enumerate(state.map_data.cells)}
    game = GameDriver(
        state, lands | {state.get_name(index).lower(): index for index in range(len(state.nations))}
    ).set_seats(*seats)
    state.order = list(dict.fromkeys([*(game[nation] for nation in seats), *state.order]))
    state.choosing, state.to_play = [], state.order[1 : len(seats)]
    for nation, names in holdings.items():
        game.give_lands(nation, names)
    return game


class GameDriver:
    def __init__(self, state, numbers):
        self.state, self.numbers = state, numbers

    def __getitem__(self, name):
        return self.numbers[name]

    def get_ids(self, names):
        return [self[name] for name in expand_ranges(names).split()]

    def get_nation(self, name):
        return self.state.nations[self[name]]

    def set_border(self, nation, names):
        self.state.borders |= dict.fromkeys(self.get_ids(names), self[nation])
        return self

    def set_forts(self, **counts):
        self.state.forts |= {self[name]: count for name, count in counts.items() if count}
        return self

    def give_lands(self, nation, names):
        """Sets the holder of `names`, and occupies any nation left without land."""
        self.state.holders |= dict.fromkeys(self.get_ids(names), self[nation])
        for other in self.state.order:
            ownership.defeat_if_landless(self.state, other)
        return self

    def set_seats(self, *nations):
        self.state.players = [Player(self[nation]) for nation in nations]
        return self

    def open_moon(self, spaceports=""):
        self.state.moon_opens = 1
        self.state.spaceports |= set(self.get_ids(spaceports))
        return self

    def begin_turn(self, nation, dice=0, pool=None):
        nation_turn.open_turn(self.state, self[nation], FixedDice(dice))
        if pool is not None:
            self.state.turn.purses[0].add_entry(AccountLine("Staged", pool - self.pool))
        return self

    def end_turn(self):
        nation_turn.close_turn(self.state)
        return self.check_invariants()

    def advance_round(self):
        self.state.to_play = []
        turn_order.run_computer_turns(self.state, FixedDice(0))
        return self

    def build_order(self, kind, territory=None, /, **fields):
        fields |= {} if territory is None else {"territory": territory}
        for key in NAMED_FIELDS.intersection(fields):
            fields[key] = self[fields[key]]
        return GAME.orders_codec.load([{"type": kind, **fields}])[0]

    def get_price(self, kind, territory=None, /, **fields):
        """Returns the price, or the error code if the order is rejected."""
        try:
            return order_dispatch.quote_order(
                self.state, self.state.turn.nation, self.build_order(kind, territory, **fields)
            ).price
        except RequestError as error:
            return error.code

    def apply_order(self, kind, territory=None, /, by=None, **fields):
        nation = self.state.turn.nation if by is None else self[by]
        order_dispatch.execute_order(self.state, nation, self.build_order(kind, territory, **fields))
        return self.check_invariants()

    def take_lands(self, names):
        for name in expand_ranges(names).split():
            self.apply_order("take", name)
        return self

    def make_offer(self, kind, nation, territory=None):
        return self.apply_order("offer", territory, kind=kind, nation=nation)

    def check_invariants(self):
        INVARIANTS(self.state, Transition(self.state, []))
        return self

    @property
    def pool(self):
        return self.state.turn.purses[0].points

    @property
    def pools(self):
        return [purse.points for purse in self.state.turn.purses]

    def get_holder(self, name):
        holder = self.state.holders.get(self[name])
        return None if holder is None else "aliens" if holder == self.state.aliens else self.state.get_name(holder)

    def get_land_names(self, nation):
        return {self.state.map[land].name for land in self.state.get_lands(self[nation])}

    def get_capital(self, nation):
        return self.state.map[self.get_nation(nation).capital].name

    def count_forts(self, name):
        return self.state.forts.get(self[name], 0)
