"""The map on the match page."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import DESKTOP, PHONE, register_player, start_browser_war, wait_for_frame
from tests.support.conquest_page import ConquestPage

NAME_OFFSET_PX = 30
"""From the army, where a drag gives an order, to the province's name."""
LABEL_BOXES_SCRIPT = """board => [...board.querySelectorAll(".marker")].map(marker =>
    [...marker.querySelectorAll(".token, .name, .icon-backdrop")]
        .map(part => part.getBoundingClientRect().toJSON()).filter(box => box.width))"""


@pytest.fixture
def open_board(new_page):
    def open_page(device=DESKTOP, bots=1, **terms):
        page = new_page(device)
        register_player(page, "Ada")
        return ConquestPage(page, start_browser_war(page, bots=["easy"] * bots, **terms))

    return open_page


def get_map_height(board):
    return board.map.locator("> svg").bounding_box()["height"]


def test_a_pinch_zooms_the_map_and_not_the_page(open_board):
    board = open_board(PHONE)
    (x, y), before, controls = (
        board.get_map_center(),
        get_map_height(board),
        board.get_button("Submit orders").bounding_box(),
    )
    cdp_session = board.page.context.new_cdp_session(board.page)
    for kind, span in [("touchStart", 30), *[("touchMove", span) for span in range(40, 61, 10)]]:
        touch_points = [{"x": x - span, "y": y, "id": 0}, {"x": x + span, "y": y, "id": 1}]
        cdp_session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touch_points})
    cdp_session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.page.wait_for_timeout(200)
    assert get_map_height(board) == pytest.approx(2 * before, rel=0.05)
    assert board.page.evaluate("visualViewport.scale") == 1
    assert board.get_button("Submit orders").bounding_box() == controls
    expect(board.map.locator(".marker.selected")).to_have_count(0)


def test_a_drag_from_a_province_pans_and_selects_nothing(open_board):
    board = open_board()
    (x, y), (dx, dy) = board.get_map_center(), board.get_marker_offset(board.capital)
    drag_x = -120 if dx > 0 else 120
    board.drag_map(x + dx, y + dy + NAME_OFFSET_PX, drag_x, 0)
    assert board.get_marker_offset(board.capital)[0] == pytest.approx(dx + drag_x, abs=2)
    expect(board.get_province_card(board.capital)).to_have_count(0)
    board.page.mouse.click(x + dx + drag_x, y + dy)
    expect(board.get_province_card(board.capital)).to_be_visible()


def test_the_map_never_runs_out_and_center_on_me_comes_back(open_board):
    board = open_board()
    home, frame = board.get_marker_offset(board.capital), board.map.bounding_box()
    board.map.focus()
    for _ in range(70):
        board.page.keyboard.press("ArrowRight")
    svg_box = board.map.locator("> svg").bounding_box()
    assert svg_box["x"] < frame["x"] < frame["x"] + frame["width"] < svg_box["x"] + svg_box["width"]
    board.page.mouse.move(*board.get_map_center())
    board.page.mouse.wheel(0, -300)
    board.page.wait_for_timeout(200)
    assert get_map_height(board) > 1.3 * svg_box["height"]
    board.get_button("Center on me").click()
    assert board.get_marker_offset(board.capital) == pytest.approx(home, abs=2)


def test_a_change_of_size_does_not_cut_short_the_flight_home(open_board):
    board = open_board(PHONE, bots=4)
    board.get_button("Center on me").click()
    home = board.get_marker_offset(board.capital)[0]
    board.pan_map(150, 0)
    board.page.emulate_media(reduced_motion="no-preference")
    board.get_button("Center on me").evaluate(
        "button => { button.click(); button.closest('.board').style.top = '9px' }"
    )
    board.page.wait_for_timeout(1000)
    assert board.get_marker_offset(board.capital)[0] == pytest.approx(home, abs=2)


def test_a_classic_map_is_flat(open_board):
    board = open_board(options={"classic": True})
    before = board.get_marker_offset(board.capital)
    board.pan_map(300, 0)
    assert board.get_marker_offset(board.capital) == before


def test_on_a_phone_no_labels_collide_at_any_zoom_and_every_province_can_be_tapped(open_board):
    board = open_board(PHONE, bots=4)
    for zoom in ["Zoom out"] * 3 + ["Zoom in"] * 5:
        board.get_button(zoom).click()
        board.page.wait_for_timeout(200)
        markers = board.map.evaluate(LABEL_BOXES_SCRIPT)
        assert len(markers) == len(board.names)
        assert not [
            (a, b)
            for first_boxes, second_boxes in combinations(markers, 2)
            for a in first_boxes
            for b in second_boxes
            if min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1
            and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1
        ]
    board.get_button("Turn hints off").click()
    board.get_button("Center on me").click()
    for province in board.names:
        board.tap_province(province)
        board.page.keyboard.press("Escape")


def test_on_a_phone_no_hint_covers_the_map(open_board):
    board = open_board(PHONE, bots=4)
    page, frame = board.page, board.map.bounding_box()
    bottom = frame["y"] + frame["height"]
    board.recruit_in_capital()
    assert page.locator(".hint").bounding_box()["y"] >= bottom


def test_the_map_does_not_give_a_night_away_before_playing_it_out(open_board):
    board = open_board()
    garrison, pending_routes = board.map.locator(f"[data-province='{board.capital}'] .garrison"), []
    expect(board.page.locator(".playback-overlay")).to_be_attached()
    board.page.emulate_media(reduced_motion="no-preference")
    board.page.route("**/steps/0.json", lambda route: pending_routes.append(route))
    with board.page.expect_request("**/steps/0.json"):
        board.post_orders(1, {"type": "build", "province": board.capital, "unit": "soldier", "count": 5})
    wait_for_frame(board.page)
    assert garrison.text_content() == "4"
    board.page.route("**/steps/0.json", lambda route: route.abort())
    for route in pending_routes:
        route.abort()
    expect(garrison).to_have_text(str(board.get_view()["provinces"][board.capital]["units"].get("soldier", 0)))


def test_the_ledger_fits_its_panel(open_board):
    board = open_board(PHONE)
    board.post_orders(1)
    board.expect_turn(2)
    board.page.get_by_role("tab", name="History").click()
    expect(board.page.locator("#ledger .sum").first).to_be_attached()
    assert board.page.get_by_role("tabpanel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")


def test_the_board_shows_before_any_script_runs(open_board, new_page):
    board = open_board()
    page = new_page(java_script_enabled=False)
    page.goto(f"/wars/{board.war}/")
    capital = page.locator(f".marker.seat-{board.seat}[data-province='{board.capital}']")
    expect(capital).to_be_in_viewport()
    expect(capital.locator(".garrison")).to_have_text("4")
    expect(capital.locator(".name")).to_have_text(f"★ {board.names[board.capital]}")
