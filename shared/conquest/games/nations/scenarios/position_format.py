"""Validates a Nations scenario."""

from collections.abc import Iterator

from conquest.engine.scenarios.position_format import find_unknown_values
from conquest.engine.scenarios.state_format import StateFormat
from conquest.games.nations.game import GAME
from conquest.games.nations.state import GameState


class NationsPositionFormat(StateFormat[GameState]):
    game = GAME

    def find_errors(self, state: GameState) -> Iterator[str]:
        if len(state.nations) != len(state.map_data.nations) + 1:
            yield f"nations: this map has {len(state.map_data.nations)}, followed by the aliens"
        if len(state.players) not in GAME.seat_counts:
            yield f"players: there must be 1 to {GAME.seat_counts[-1]}"
        if not 1 <= state.round <= state.max_round:
            yield f"round: it must be from 1 to {state.max_round}"
        if not 1 <= state.setup_rules_version <= GAME.rules_version:
            yield f"setup_rules_version: it must be from 1 to {GAME.rules_version}"
        if state.log:
            yield "log: Extra inputs are not permitted"
        if len(set(state.order)) < len(state.order):
            yield "order: it lists a nation twice"
        seats = range(len(state.players))
        yield from find_unknown_values("choosing", state.choosing, seats, "seat")
        yield from find_unknown_values("choosing_order", state.choosing_order, seats, "seat")
        for field, nations in _list_nation_references(state).items():
            yield from find_unknown_values(field, nations, range(len(state.nations)), "nation")
        cells = range(len(state.map_data.cells))
        yield from find_unknown_values("regrouped", [*state.regrouped, *state.regrouped.values()], cells, "cell")
        for field in ("holders", "borders", "capitals", "secondary", "forts", "silos", "spaceports"):
            yield from find_unknown_values(field, getattr(state, field), state.map, "territory")


def _list_nation_references(state: GameState) -> dict[str, list[int | None]]:
    return {
        "order": [*state.order],
        "to_play": [*state.to_play],
        "holders": [*state.holders.values()],
        "borders": [*state.borders.values()],
        "capitals": [*state.capitals.values()],
        "turns": [nation for turn in state.turns for nation in (turn.nation, *turn.rebels)],
        "players": [nation for player in state.players for nation in (player.nation, player.next_nation)],
        "nations": [
            other for item in state.nations for other in (item.master, item.coalesced_into, item.surrenders_to)
        ],
        "alliances": [member for alliance in state.alliances for member in alliance.members],
        "offers": [nation for offer in state.offers for nation in (offer.sender, offer.receiver, *offer.awaiting)],
        "stations": [station.owner for station in state.stations],
        "ships": [ship.owner for ship in state.ships],
    }


POSITION_FORMAT = NationsPositionFormat()
