"""Looks up a game's parts by the game's name. Importing this module loads none of those parts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, get_args

from conquest.games.conquest.registration import ConquestDefinition
from conquest.games.cube.registration import CubeDefinition
from conquest.games.domination.registration import DominationDefinition
from conquest.games.nations.registration import NationsDefinition
from conquest.games.realms.registration import RealmsDefinition

if TYPE_CHECKING:
    from conquest.core.model import Model
    from conquest.engine.game_definition import AnyGameDefinition
    from conquest.engine.narration.commentary_protocol import Commentator
    from conquest.engine.narration.protocol import Narrator
    from conquest.engine.protocol import AnyGame, BotAdvisor

GameName = Literal["conquest", "domination", "realms", "cube", "nations"]
GAME_NAMES: tuple[GameName, ...] = get_args(GameName)
DEFINITIONS: dict[str, AnyGameDefinition] = {
    "conquest": ConquestDefinition(),
    "domination": DominationDefinition(),
    "realms": RealmsDefinition(),
    "cube": CubeDefinition(),
    "nations": NationsDefinition(),
}


def get_definition(name: str) -> AnyGameDefinition:
    return DEFINITIONS[name]


def get_game(name: str) -> AnyGame:
    return get_definition(name).load_game()


def get_bot_advisor(name: str) -> BotAdvisor[Any, Any]:
    return get_definition(name).load_bot_advisor()


def get_narrator(name: str) -> Narrator:
    return get_definition(name).load_narrator()


def get_commentator(name: str) -> Commentator[Any, Any]:
    return get_definition(name).load_commentator()


def get_glossary(name: str) -> Model:
    return get_definition(name).load_glossary()


def uses_news(name: str) -> bool:
    return get_definition(name).news_board is not None


def get_news_glossary() -> Model:
    """Returns the glossary of the game that uses the news, which describes each weather card's effect."""
    return get_glossary(next(filter(uses_news, GAME_NAMES)))
