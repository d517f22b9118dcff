"""`GET /api/wars/ID/page` returns what the separate routes return."""

from dataclasses import replace

import pytest

from conquest.chat import inbox
from conquest.games.registry import GAME_NAMES
from conquest.wars import previews


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_response_equals_those_of_the_separate_routes(stack, ada, ben, game):
    war = stack.start_war(ada, ben, game=game)
    awaited_seat = stack.read_war_file(war)["awaited"][0]
    player, other = (ada, ben) if ada.get_seat(war)["seat"] == awaited_seat else (ben, ada)
    player.request("PUT", f"/api/me/mutes/{other.id}", {}).assert_ok()
    assert player.get(f"/api/wars/{war}/page?after=0").assert_ok() == {
        "seat": player.get_seat(war),
        "view": player.get(f"/api/wars/{war}/view?after=0").assert_ok(),
        "choices": player.post_action(war, "choices", orders=[]).assert_ok(),
        "wars": player.get("/api/me/wars?finished=false").assert_ok()["wars"],
        "muted": [other.id],
        "inbox": player.get(f"/api/wars/{war}/messages").assert_ok(),
    }


def test_a_seat_that_has_submitted_gets_no_choices(stack, ada, ben):
    war = stack.start_war(ada, ben)
    receipt = ada.submit_orders(war).assert_ok()["receipt"]
    page = ada.get(f"/api/wars/{war}/page").assert_ok()
    assert (page["seat"]["report"]["receipt"], page["choices"], page["view"]) == (receipt, None, None)


def test_a_waiting_table_has_only_the_seat_and_the_lists(ada):
    war = ada.open_table(seats=2)
    page = ada.get(f"/api/wars/{war}/page").assert_ok()
    assert (page["seat"], page["choices"]) == (ada.get_seat(war), None)


def test_the_choices_count_as_a_preview(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(previews, "PREVIEW_LIMIT", replace(previews.PREVIEW_LIMIT, max_count=1))
    war = stack.start_war(ada, ben)
    pages = [ada.get(f"/api/wars/{war}/page").assert_ok() for _ in range(2)]
    assert [page["choices"] is None for page in pages] == [False, True]


def test_only_a_short_inbox_is_included(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(inbox, "MAX_SHORT_INBOX_SIZE", 1)
    war = stack.start_war(ada, ben)
    recipients = [ben.get_seat(war)["seat"]]
    ada.post_action(war, "messages", recipients=recipients, text="A truce?", key="1").assert_ok()
    assert [row["text"] for row in ben.get(f"/api/wars/{war}/page").assert_ok()["inbox"]["messages"]] == ["A truce?"]
    ada.post_action(war, "messages", recipients=recipients, text="Well?", key="2").assert_ok()
    assert ben.get(f"/api/wars/{war}/page").assert_ok()["inbox"] is None
