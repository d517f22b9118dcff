"""The Hundred Realms on a phone: the match page, a dispatch, the sandbox and the rules page."""

from playwright.sync_api import expect

from conquest.games.realms.definitions.geography import NAMES, build_adjacency
from tests.browser.test_realms import PACE, draft_orders, seal_orders
from tests.support.browser_helpers import PHONE, register_player, start_browser_war

TERRITORY_COUNT = 112


def test_an_invasion_on_the_continent_is_ordered_on_a_phone_and_shown_everywhere(site, new_page):
    page = new_page(PHONE)
    register_player(page, "Ada")
    war_id = start_browser_war(page, bots=["easy"] * 3, game="realms", options={"map": "hundred-realms"}, pace=PACE)
    view = page.request.get(f"/api/wars/{war_id}/view").json()["view"]
    home = view["realms"][0]["home"]
    neighbors = build_adjacency(4, frozenset(), "hundred-realms")[home]
    target = next(name for name in neighbors if view["lands"][name]["owner"] is None)
    expect(page.locator(".land")).to_have_count(TERRITORY_COUNT)
    expect(page.locator(".names").get_by_text(NAMES[home], exact=True)).to_be_in_viewport()

    draft_orders(page, target, "A1: Invade")
    seal_orders(page)
    site.advance(PACE["turn_minutes"] * 60)
    expect(page.locator(".land.seat-0")).to_have_count(4)

    assert page.request.get(f"/api/wars/{war_id}/board.png").body().startswith(b"\x89PNG")
    page.goto(f"/sandbox/#{war_id}/0")
    expect(page.locator(".land")).to_have_count(TERRITORY_COUNT)
    expect(page.get_by_label("Territory", exact=True)).to_contain_text(NAMES[target])


def test_the_rules_page_enlarges_the_continent_without_widening_the_page(new_page):
    page = new_page(PHONE)
    page.goto("/rules/realms/")
    board = page.locator("#hundred-realms .board")
    expect(board.locator(".land")).to_have_count(TERRITORY_COUNT)
    page.get_by_label("Enlarge the map").check()
    expect(board).to_have_css("width", "1500px")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_choosing_the_continent_raises_the_seat_count_to_one_that_it_allows(new_page):
    page = new_page(PHONE)
    page.goto("/")
    page.locator("button[data-game]").first.click()
    page.get_by_role("combobox", name="Game").select_option("realms")
    page.get_by_text("Realms options").click()
    seats = page.locator("select[name=seats]")
    expect(seats).to_have_value("2")

    page.locator("select[name='-map']").select_option("hundred-realms")
    expect(seats).to_have_value("4")
    page.get_by_label("Two seats a Realm").check()
    expect(seats).to_have_value("8")
    expect(page.locator(".outlook")).to_contain_text("credit")
