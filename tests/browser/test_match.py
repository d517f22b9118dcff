"""A table from its invitation to its rematch: the parts of the match page that every game shares."""

import re

from playwright.sync_api import expect

from tests.support.browser_helpers import (
    PHONE,
    find_axe_violations,
    get_button,
    post_json,
    register_player,
    start_browser_war,
)
from tests.support.conquest_page import ConquestPage
from tests.support.handler_harness import generate_salt


def confirm_menu_action(page, control):
    get_button(page, "Menu").click()
    confirm_action(page, control)


def confirm_action(page, control):
    get_button(page, control).click()
    page.get_by_role("dialog", name=control).get_by_role("button", name=control).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_two_browsers_go_from_an_invitation_through_seven_turns_to_a_rematch(new_page):
    host, guest = new_page(), new_page(PHONE, color_scheme="dark")
    register_player(host, "Ada")
    terms = {"seats": 4, "private": True, "practice": True}
    war = post_json(host, "/api/wars", terms=terms, salt=generate_salt())["war"]
    host.goto(f"/wars/{war}/")
    get_button(host, "Seat a bot: easy").click()
    host.get_by_role("button", name="Remove ").click()
    expect(host.get_by_role("heading", level=1, include_hidden=True)).to_have_text("Waiting for 2 more generals")
    host.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(host.get_by_role("heading", level=1)).to_have_text("Waiting for 3 more generals")

    guest.goto(host.get_by_label("Invite friends with this link").input_value())
    get_button(guest, "Take a seat").click()
    guest.get_by_label("Your name").fill("Brunhilde")
    assert find_axe_violations(guest) == []
    guest.keyboard.press("Enter")
    expect(host.get_by_role("list", name="Seats")).to_contain_text("Brunhilde")
    assert find_axe_violations(host) == []
    get_button(host, "Start the war now").click()
    host.get_by_role("dialog").get_by_role("button", name="Start the war now").click()

    boards = [ConquestPage(page, war) for page in (host, guest)]
    for turn in range(1, 8):
        for board in boards:
            board.expect_turn(turn)
            if turn == 1:
                get_button(board.page, "Suggest orders").click()
                expect(board.draft).not_to_have_count(0)
            get_button(board.page, "Submit orders").click()
            if turn > 1:
                get_button(board.page, "Pass").click()

    points = [str(standing["points"]) for standing in wait_for_result(boards[0])["standings"]]
    for page in (host, guest):
        expect(page.get_by_role("table", name="Final scores").locator("td b")).to_have_text(points)
    assert find_axe_violations(guest) == []
    get_button(host, "Rematch").click()
    expect(host).not_to_have_url(re.compile(war))
    get_button(guest, "Join the rematch").click()
    expect(guest).to_have_url(host.url)
    for page in (host, guest):
        expect(page.get_by_role("status").filter(has_text=" left")).to_be_visible()


def wait_for_result(board):
    expect(board.page.get_by_role("heading", level=1)).to_have_text("The war is over")
    return board.read_file("war.json")


def start_bot_war(page, **terms):
    register_player(page, "Ada")
    return ConquestPage(page, start_browser_war(page, bots=["easy"], **terms))


# In the page, because Playwright's own routing of sockets can deadlock a test.
BLOCKABLE_SOCKET_SCRIPT = """
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(window.blocked ? `${url}-blocked` : url);
        window.socket = this;
    }
};
"""


def test_a_page_that_loses_its_socket_catches_up_and_reconnects(new_page):
    page = new_page()
    page.add_init_script(BLOCKABLE_SOCKET_SCRIPT)
    board = start_bot_war(page)
    page.evaluate("window.blocked = true; window.socket.close()")
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    board.post_orders(1)
    board.expect_turn(2)
    page.evaluate("window.blocked = false")
    expect(page.get_by_text("Reconnecting…")).to_have_count(0)
    board.post_orders(2)
    board.expect_turn(3)


def test_a_spectator_sees_a_turn_play_out_replays_the_war_and_follows_the_ledger(new_page):
    board = start_bot_war(new_page())
    page = new_page(reduced_motion="no-preference", color_scheme="dark")
    page.goto(f"/wars/{board.war}/")
    expect(page.get_by_text("You are watching this war")).to_be_visible()
    garrison = page.locator(f"[data-province='{board.capital}'] .garrison")
    board.post_orders(1, {"type": "build", "province": board.capital, "unit": "soldier", "count": 5})
    get_button(page, "Skip").click()
    after = str(board.get_view()["provinces"][board.capital]["units"]["soldier"])
    expect(garrison).to_have_text(after)
    expect(page.get_by_role("link", name=board.read_file("war.json")["dispatch"]["headline"])).to_be_visible()

    for tab, expected_text in [
        ("News", "Recruits an order"),
        ("Provinces", "Borders "),
        ("History", "Recruit and buy"),
    ]:
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel")).to_contain_text(expected_text)
        assert find_axe_violations(page) == []
    get_button(page, f"Show {board.names[board.capital]} on the map").last.click()
    expect(page.locator(".marker.highlighted")).to_have_attribute("data-province", board.capital)
    page.route("**/steps/0.json", lambda route: route.fulfill(status=404), times=1)
    page.get_by_role("slider", name="Replay").fill("0")
    expect(garrison).to_have_text("4")

    board.page.get_by_role("tab", name="History").click()
    expect(board.page.locator("#ledger")).to_be_visible()
    board.page.mouse.click(*map(sum, zip(board.get_map_center(), board.get_marker_offset(board.capital), strict=True)))
    expect(board.page.locator(".line.highlighted").last).to_contain_text(board.names[board.capital])


def test_the_host_extends_hands_over_takes_back_and_calls_off(new_page):
    board = start_bot_war(new_page(), pace={"kind": "weekly"})
    page, seats = board.page, board.page.get_by_role("list", name="Generals")
    confirm_action(page, "Extend")
    confirm_menu_action(page, "Hand my seat to a bot")
    expect(seats).to_contain_text("away")
    expect(page.get_by_text("This turn still waits for you")).to_be_visible()
    assert board.read_file("war.json")["terms"]["pace"]["kind"] == "epic"
    confirm_menu_action(page, "Take my seat back")
    expect(seats).not_to_contain_text("away")
    confirm_menu_action(page, "Call the war off")
    expect(page.get_by_role("heading", name="The war was called off")).to_be_visible()


def test_a_general_is_told_of_a_missed_turn_and_the_clock_rests_while_they_are_away(new_page, site):
    page, rival_page = new_page(PHONE), new_page(PHONE)  # A bot could conquer an idle general within three turns.
    register_player(page, "Ada")
    register_player(rival_page, "Ben")
    war = start_browser_war(page, rival_page, pace={"kind": "blitz", "turn_minutes": 2})
    board, rival = ConquestPage(page, war), ConquestPage(rival_page, war)
    missed = page.get_by_text("Time ran out on turn")
    site.advance(125)
    expect(missed).to_contain_text("turn 1")
    rival.post_orders(2)
    with page.expect_response("**/steps/2.json"):
        board.post_orders(2)
    board.expect_turn(3)
    expect(missed).to_have_count(0)

    confirm_menu_action(page, "Hand my seat to a bot")
    confirm_menu_action(rival_page, "Hand my seat to a bot")
    rival.post_orders(3)
    board.post_orders(3)
    board.expect_turn(4)
    site.advance(125)
    expect(page.locator(".match-header")).to_contain_text("All away: one turn a day")
    expect(page.locator(".action-bar")).to_contain_text("The war rests")


def test_a_weekly_wars_clocks_fit_a_phone_and_a_lost_network_shows_at_once(new_page):
    page = start_bot_war(new_page(PHONE, viewport={"width": 360, "height": 740}), pace={"kind": "weekly"}).page
    clocks = page.get_by_text(re.compile("left · war ends in"))
    assert clocks.evaluate("clocks => clocks.getClientRects().length") == 1
    page.context.set_offline(True)
    expect(page.get_by_text("Reconnecting…")).to_be_visible(timeout=3000)
    page.context.set_offline(False)
    expect(page.get_by_text("Reconnecting…")).to_have_count(0)


def test_resigning_hands_the_war_to_the_last_rival(new_page):
    board = start_bot_war(new_page(PHONE))
    confirm_action(board.page, "Resign")
    rival = wait_for_result(board)["seats"][1]["name"]
    expect(board.page.get_by_role("heading", name=f"{rival} wins")).to_be_visible()


def test_a_part_asked_for_offline_loads_once_the_server_answers_even_with_no_network(new_page):
    page = new_page()
    page.add_init_script("Object.defineProperty(navigator, 'onLine', { value: false })")
    register_player(page, "Ada")
    start_browser_war(page, bots=["easy"])
    expect(page.get_by_role("status").filter(has_text=" left")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("Waiting for the connection")
    page.context.set_offline(False)
    expect(page.get_by_role("slider", name="Replay")).to_be_visible()
