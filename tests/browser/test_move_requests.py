"""The API calls that a move causes in the mover's page and in another player's."""

import pytest
from playwright.sync_api import expect

from tests.support.action_drivers import PACE
from tests.support.browser_helpers import post_json, start_browser_war
from tests.support.handler_harness import generate_salt
from tests.support.move_table import MOVES, MoveTable

DROP_SEAT_UPDATES_SCRIPT = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        this.addEventListener("message", event => {
            if (JSON.parse(event.data).seat_update) event.stopImmediatePropagation();
        });
    }
}"""


@pytest.mark.parametrize("game", MOVES)
@pytest.mark.parametrize("reduced_motion", ["reduce", "no-preference"])
def test_a_move_is_one_api_call_in_all(site, new_page, game, reduced_motion):
    table = MoveTable(site, game, [new_page(reduced_motion=reduced_motion) for _ in range(2)])
    for move in MOVES[game]:
        assert table.send_move(move, table.prepare_move(move)) == (["POST acts"], []), move.label


def test_the_next_war_is_offered_after_a_move_without_another_call(site, new_page):
    table = MoveTable(site, "cube", [new_page(), new_page()])
    start_browser_war(table.mover, bots=["easy"], pace=PACE)
    table.open_war(table.mover)
    [move] = MOVES["cube"]
    button = table.prepare_move(move)
    terms = {"seats": 2, "pace": {"kind": "blitz", "turn_minutes": 5}}
    urgent_war = post_json(table.mover, "/api/wars", terms=terms, bots=["easy"], salt=generate_salt())["war"]
    site.advance(0)

    assert table.send_move(move, button) == (["POST acts"], [])
    expect(table.mover.get_by_role("link", name="Next war")).to_have_attribute("href", f"/wars/{urgent_war}/")


def test_a_page_that_gets_no_seat_updates_requests_its_view_and_choices(site, new_page):
    pages = [new_page(), new_page()]
    for page in pages:
        page.add_init_script(DROP_SEAT_UPDATES_SCRIPT)
    table = MoveTable(site, "cube", pages)
    [move] = MOVES["cube"]
    mover_requests, other_requests = table.send_move(move, table.prepare_move(move))
    assert mover_requests == ["POST acts"]
    assert set(other_requests) == {"GET view", "POST choices"}
