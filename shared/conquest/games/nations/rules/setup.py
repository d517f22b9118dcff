"""Every nation begins with one territory, which is its capital and the whole of its border."""

from conquest.engine.dice import Dice, shuffle_items
from conquest.games.nations.definitions.map_data import load_map_data
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.rules_versions import CURRENT_VERSION
from conquest.games.nations.definitions.scenarios import SCENARIOS
from conquest.games.nations.definitions.state_models import Nation, Player, Temperament
from conquest.games.nations.rules import turn_order
from conquest.games.nations.state import GameState

COMMON_TEMPERAMENTS: tuple[Temperament, ...] = ("conqueror", "builder", "diplomat", "scientist")
TEMPERAMENTS: tuple[Temperament, ...] = (*COMMON_TEMPERAMENTS * 3, "minor")


def create_initial_state(
    options: NationsOptions, seat_count: int, dice: Dice, rules_version: int = CURRENT_VERSION
) -> GameState:
    map_data = load_map_data(SCENARIOS[options.scenario].map)
    nations = [
        Nation(capital, map_data.cells[capital].continent, TEMPERAMENTS[dice.pick("temperament", len(TEMPERAMENTS))])
        for _, capital in map_data.nations
    ]
    nations_by_capital = {capital: nation for nation, (_, capital) in enumerate(map_data.nations)}
    state = GameState(
        options,
        nations=[*nations, Nation(None, home="", temperament="conqueror", status="absent", alien_technology=True)],
        order=shuffle_items(range(len(nations)), dice, "turn order"),
        players=[Player() for _ in range(seat_count)],
        choosing_order=shuffle_items(range(seat_count), dice, "choosing order"),
        holders=dict(nations_by_capital),
        borders=dict(nations_by_capital),
        capitals=dict(nations_by_capital),
        setup_rules_version=rules_version,
    )
    state.moon_opens = state.schedule.latest_moon_round
    turn_order.begin_round(state)
    return state
