"""An error that can reach a page uses the page's own terms."""

import ast
import re

import pytest

from conquest.games.registry import GAME_NAMES, get_narrator
from tests.support.handler_harness import generate_salt
from tests.support.reference import ROOT

ERROR_CALLS = {"RequestError", "NotFoundError", "InvalidRequestError", "RateLimitError", "NotSignedInError", "require"}
INTERNAL_VALUE = re.compile(r"\b(seat|turn) \{|\{(day|today|seat|turn)\}", re.IGNORECASE)
SCENARIO_MODULES = {("scenarios", "moves.py"), ("scenarios", "resolution.py")}
"""A scenario's author refers to seats by index."""


@pytest.mark.parametrize("game", GAME_NAMES)
def test_wrong_turn_names_the_turn_as_the_page_does(stack, ada, ben, game):
    war = stack.start_war(ada, ben, game=game)
    name = get_narrator(game).format_turn_name(ada.get_seat(war)["turn"])
    assert ada.post_action(war, "acts", turn=77, salt=generate_salt(), orders=[]).json == {
        "code": "wrong_turn",
        "message": f"{name} is being played, and these orders are for a later turn.",
    }


def test_pattern_mismatch_does_not_quote_the_pattern(ada):
    responses = [ada.get("/api/wars/nonsense/seat"), ada.post("/api/wars", {"terms": {}, "salt": "x"})]
    assert [response.json["message"].partition(": ")[2] for response in responses] == [
        "This is not in the expected format"
    ] * 2


def test_no_refusal_interpolates_a_seat_number_turn_number_or_date():
    paths = [path for name in ("shared", "functions") for path in (ROOT / name).rglob("*.py")]
    messages = [
        ast.unparse(node.args[-1])
        for path in paths
        if "admin" not in path.parts  # It serves only the command line.
        if path.parts[-2:] not in SCENARIO_MODULES
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ERROR_CALLS and node.args
    ]
    assert len(messages) > 100
    assert [message for message in messages if INTERNAL_VALUE.search(message)] == []
