"""Size checks, the sanitiser and typographic punctuation, wherever text enters."""

import json

import pytest

from conquest.chat import message_parser
from conquest.core import sanitization
from conquest.core.errors import InvalidRequestError
from conquest.news.story import Story
from conquest.players import name_validation
from conquest.store.models.chat import Participant
from tests.support.handler_harness import invoke_handler

CONTROL_TEXT = "Red\x00 \x1b\u202eflag\n"
SPELLINGS = [(f"D{mark}Souza", "D'Souza") for mark in "‘’‛′ʼ´`"]
SPELLINGS += [(f"Jean{mark}Luc", "Jean-Luc") for mark in "‐‑–—−"]
SPELLINGS += [(f"Ada{mark}King", "Ada King") for mark in "\u00a0\u202f"]


@pytest.mark.parametrize("accept_text", [message_parser.validate_message, name_validation.validate_name])
def test_oversized_text_is_refused_before_normalisation(accept_text, monkeypatch):
    monkeypatch.setattr(sanitization, "unicodedata", None)
    with pytest.raises(InvalidRequestError, match="at most"):
        accept_text("a" + "\u0301" * 16000 + "\u0316" * 16000)


@pytest.mark.parametrize(
    "content_type", ["application/json; x=form", "multipart/form-data", "application/x-www-form-urlencoded", "text/x"]
)
def test_no_content_type_bypasses_the_nesting_check(ada, content_type):
    response = ada.request("POST", "/api/wars", raw="[" * 5000, headers={"content-type": content_type})
    assert (response.status, response.code) == (422, "malformed")


def test_body_limit_counts_bytes(ada):
    assert ada.request("POST", "/api/wars", raw=json.dumps("€" * 22_000, ensure_ascii=False)).code == "too_large"


def test_token_label_is_sanitised(ada):
    ada.post("/api/me/tokens", {"label": CONTROL_TEXT}).assert_ok()
    assert [token["label"] for token in ada.get("/api/me/account").assert_ok()["account"]["tokens"]] == ["Red flag"]
    assert ada.post("/api/me/tokens", {"label": "\x00\u202e"}).status == 422


def test_story_and_pause_notice_are_sanitised(ada):
    story = Story(title=CONTROL_TEXT, outlet=CONTROL_TEXT, url="https://a.example/\x1b")
    assert (story.title, story.outlet, story.url) == ("Red flag", "Red flag", "https://a.example/")
    invoke_handler("admin", {"task": "pause", "notice": CONTROL_TEXT})
    assert ada.post("/api/wars", {"salt": "ab" * 16}).json["message"] == "Red flag"


@pytest.mark.parametrize(("typographic", "plain"), SPELLINGS)
def test_typographic_name_equals_the_plain_spelling(typographic, plain):
    assert name_validation.validate_name(typographic) == plain
    for stored, typed in [(plain, typographic), (typographic, plain)]:
        participants = [Participant.model_construct(name=stored, seat=0)]
        assert message_parser.parse_segments(f"“Hi” @{typed} — go", participants) == ["“Hi” ", 0, " — go"]


def test_host_and_operator_can_type_a_name_with_typographic_punctuation(stack, ada):
    war = ada.open_table(seats=3)
    stack.create_player("D'Souza").join(war).assert_ok()
    assert ada.post_action(war, "remove", name="D‘Souza").status == 200
    assert "result" in invoke_handler("admin", {"task": "ban", "name": "d’souza"})
