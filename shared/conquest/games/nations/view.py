"""The view of the state that the page renders. Nations has no hidden information."""

from typing import Literal

from conquest.core.model import Model
from conquest.games.nations.definitions.map_data import LinkKind, MapName
from conquest.games.nations.definitions.scenarios import OPEN_SCHEDULE, WAVES
from conquest.games.nations.definitions.state_models import Status, Tie
from conquest.games.nations.rules import invasion, scoring, seats
from conquest.games.nations.rules.alien_threat import AlienThreat, get_alien_threat
from conquest.games.nations.rules.sections import get_cut_off_lands
from conquest.games.nations.state import GameState, Outcome

CapitalKind = Literal["full", "six_pointed", "secondary"]

ALIEN_COLOR = "hsl(95 100% 45%)"
SHADES = ("48% 55%", "34% 42%", "55% 70%")
OUTCOME_TEXTS: dict[Outcome, str] = {
    "majority": "More than half the map has one ruler.",
    "last_round": "The last round has been played.",
    "victory": "The last alien ship is gone, and their advance is halted.",
    "truce": "Neither the Earth nor the Hozzlerns could finish the other, so there is a truce.",
    "defeat": "The Hozzlerns have the Earth, and every nation has lost.",
    "agreed": "The players voted to end it here.",
    "resigned": "No player is left, so the map is scored as it stands.",
}


class NationRow(Model):
    name: str
    colour: str
    status: Status
    seats: list[int]
    capital: int | None
    territories: int
    points: int
    rank: int | None
    behind_on: Literal["capitals"] | None
    """The tiebreak that ranks it below a nation with equal points."""
    savings: int
    allies: list[int]
    master: int | None
    tie: Tie | None
    truce_until: int | None = None
    """The last round of its truce with the aliens."""


class Craft(Model):
    number: int
    owner: int
    hit_points: int | None
    """None for a station."""
    silos: int


class NationsBoard(Model):
    holders: dict[int, int]
    borders: dict[int, int]
    capitals: dict[int, tuple[int, CapitalKind]]
    forts: dict[int, int]
    silos: list[int]
    spaceports: list[int]
    fallout: dict[int, int]
    downwind: dict[int, int]
    """The round in which a U-Mainiach's fallout will reach each territory."""
    cut_off: list[int]
    regrouped: dict[int, int]
    built_links: list[tuple[int, int, LinkKind]]
    craft: list[Craft]
    nations: list[NationRow]


class NationsView(Model):
    map: MapName
    round: int
    last_round: int
    phase: int
    outlook: str
    """Describes the next scheduled event, or why the game ended."""
    moving: int | None
    outcome: Outcome | None
    board: NationsBoard
    alien_threat: AlienThreat | None = None


def build_view(state: GameState) -> NationsView:
    return NationsView(
        map=state.scenario.map,
        round=state.round,
        last_round=invasion.get_last_round(state),
        phase=state.phase,
        outlook=_describe_outlook(state),
        moving=state.turn.nation if state.turns else None,
        outcome=state.outcome,
        board=build_board(state),
        alien_threat=get_alien_threat(state),
    )


def build_board(state: GameState) -> NationsBoard:
    leaders = [nation for nation in state.list_free_nations() if nation == state.get_team(nation)[0]]
    return NationsBoard(
        holders=state.holders,
        borders=state.borders,
        capitals={land: (owner, _get_capital_kind(state, land, owner)) for land, owner in state.capitals.items()},
        forts=state.forts,
        silos=state.silos,
        spaceports=sorted(state.spaceports),
        fallout=state.nuclear.fallout,
        downwind={
            state.map.anchors[cell]: ring.strikes_in
            for ring in sorted(state.nuclear.rings, key=lambda ring: -ring.strikes_in)
            for cell in ring.lands
        },
        cut_off=sorted(land for nation in leaders for land in get_cut_off_lands(state, nation)),
        regrouped=state.regrouped,
        built_links=list(state.built_links),
        craft=[
            *(Craft(number=ship.number, owner=ship.owner, hit_points=ship.hit_points, silos=0) for ship in state.ships),
            *(
                Craft(number=station.number, owner=station.owner, hit_points=None, silos=station.silos)
                for station in state.stations
            ),
        ],
        nations=build_nation_rows(state),
    )


def _get_capital_kind(state: GameState, land: int, owner: int) -> CapitalKind:
    if land in state.secondary:
        return "secondary"
    return "six_pointed" if state.nations[owner].discoverer and land in state.map.earth else "full"


def build_nation_rows(state: GameState) -> list[NationRow]:
    scores = scoring.compute_scores(state)
    ranks = scoring.compute_ranks(state)
    behind = scoring.find_tiebreak_losers(state)
    seated = [seats.get_nation(state, seat) for seat in range(len(state.players))]
    return [
        NationRow(
            name=state.get_name(nation),
            colour=ALIEN_COLOR if nation == state.aliens else _get_color(nation),
            status=nation_state.status,
            seats=[seat for seat, played in enumerate(seated) if played == nation and not state.players[seat].resigned],
            capital=nation_state.capital,
            territories=scores[nation].territories if nation in scores else len(state.get_lands(nation)),
            points=scores[nation].points if nation in scores else 0,
            rank=ranks.get(nation),
            behind_on="capitals" if nation in behind else None,
            savings=nation_state.savings,
            allies=[member for member in state.get_team(nation) if member != nation],
            master=nation_state.master,
            tie=nation_state.tie,
            truce_until=nation_state.truce_until,
        )
        for nation, nation_state in enumerate(state.nations)
    ]


def _get_color(nation: int) -> str:
    """Neighbors have consecutive indexes, so golden-angle steps separate their hues. Red is reserved for a seat."""
    return f"hsl({30 + (0.55 + nation * 0.382) % 1 * 290:.0f} {SHADES[nation % len(SHADES)]})"


def _describe_outlook(state: GameState) -> str:
    if state.outcome:
        return OUTCOME_TEXTS[state.outcome]
    if state.round < (chosen_in := state.scenario.selection_round):
        return f"The computer is playing the early history. You choose among the survivors in round {chosen_in}."
    if not state.scenario.has_space:
        half = f"more than half the map (now {scoring.get_winning_size(state)} territories)"
        return f"Hold {half} as a round ends, or have the best score after the last."
    if state.invasion is None:
        if state.phase == 1:
            is_waiting = state.schedule == OPEN_SCHEDULE and state.moon_opens == state.schedule.latest_moon_round
            if is_waiting:
                return f"The Moon opens a round after the Earth is full, or in round {state.moon_opens}."
            return f"The Moon opens by round {state.moon_opens}."
        return f"The Moon is open. Aliens come when it is full, or in round {state.schedule.latest_invasion_round}."
    if state.invasion.waves < len(WAVES):
        return f"The second wave comes in round {invasion.get_second_wave_round(state.invasion)}."
    return "Destroy or take every ship and halt their advance, or hold out for the truce."
