"""Inputs of any size for the commands."""

import json
from itertools import cycle, islice
from random import Random

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import SetupInput
from conquest.engine.scenarios.models import Move, Position, ScenarioDice
from conquest.engine.scenarios.moves import add_bot_orders, get_next_position, play_move
from conquest.games.registry import get_definition
from conquest.news.sources import sample
from tests.games.conquest.random_wars import create_ring_board

SEAT_COUNT = 4
SEED = "5a" * 32


def build_game_scenarios(name, scenario_count):
    """Returns the successive positions of a game between easy bots, each with its move."""
    definition = get_definition(name)
    game, advisor, position_format = (
        definition.load_game(),
        definition.load_bot_advisor(),
        definition.load_position_format(),
    )
    setup_input = SetupInput(SEAT_COUNT, SeededDice(b"deal"), b"secret", create_ring_board(SEAT_COUNT, Random(0)))
    position = Position(game.create_initial_state(game.options_codec.load({}), setup_input), DayInputs())
    levels, scenarios = dict.fromkeys(range(SEAT_COUNT), "easy"), []
    while len(scenarios) < scenario_count and not game.get_end_reason(position.state):
        move = add_bot_orders(game, advisor, position, Move(dice=ScenarioDice(seed=SEED)), levels, b"bots")
        scenarios.append(position_format.dump_position(position) | move.model_dump(mode="json", exclude_defaults=True))
        position = get_next_position(position, play_move(game, position, move))
    return scenarios


def build_ring_scenario(province_count):
    """Returns a Conquest scenario of two generals who hold alternate provinces, with a local event in every fifth."""
    board = create_ring_board(province_count // 6, Random(0))
    provinces = {
        id_: {"owner": index % 2, **income.model_dump(), "units": {"soldier": 6, "spy": 1}}
        for index, (id_, income) in enumerate(board.provinces.items())
    }
    local_events = [{"province": id_, "effect": "defense", "value": 1} for id_ in list(provinces)[::5]]
    return {
        "generals": [{"capital": capital, "money": 100, "energy": 50} for capital in ("p0a", "p0b")],
        "provinces": provinces,
        "borders": board.borders,
        "weather": {"local": local_events},
        "orders": {"0": [{"type": "attack", "from": f"p{x}a", "to": f"p{x}b", "count": 5} for x in range(5)]},
        "dice": {"seed": SEED},
    }


def build_stories(story_count):
    """Repeats the sample week's stories. Each repeat has its own title and URL, so that it is not a duplicate."""
    return [
        story.model_dump(mode="json", exclude_none=True)
        | {"title": f"{story.title} ({index})", "url": f"https://news.example/{index}"}
        for index, story in enumerate(islice(cycle(sample.load_stories()), story_count))
    ]


def write_json_lines(path, documents):
    path.write_text("".join(f"{json.dumps(document)}\n" for document in documents))
    return path
