"""End-to-end scenarios that span several pages."""

import re

from playwright.sync_api import expect

from conquest.core.clock import DAY
from tests.browser.test_match import confirm_action
from tests.support.browser_helpers import PHONE, find_axe_violations, get_button, register_player, start_browser_war
from tests.support.conquest_page import ConquestPage


def test_a_weekly_war_goes_from_the_lobby_through_a_timeout_a_mention_a_resignation_and_an_extension_to_credit(
    new_page, site
):
    pages = host, guest, quitter = new_page(), new_page(PHONE), new_page()
    names = [register_player(page, name) for page, name in zip(pages, ("Ada", "Ben", "Cy"), strict=True)]
    for page in pages:
        page.goto("/")
    get_button(host, "Open a table").click()
    host.get_by_label("Pace").select_option("weekly")
    host.get_by_label("Seats").select_option("3")
    assert find_axe_violations(host) == []
    get_button(host, "Open the table").click()
    for page in (guest, quitter):
        page.get_by_role("region", name="Open tables").get_by_role("link", name=names[0]).click()
        get_button(page, "Take a seat").click()
        expect(get_button(page, "Take a seat")).to_have_count(0)
    war = re.search(r"/wars/(\w+)/", host.url)[1]
    ada, ben, cy = (ConquestPage(page, war) for page in pages)

    ada.post_orders(1)
    ben.post_orders(1)
    site.advance(DAY)
    cy.expect_turn(2)

    box = host.get_by_role("combobox", name="Say something")
    box.fill(f"@{names[2]} are you there?")
    box.press("Enter")
    expect(quitter.locator(".mentions-user")).to_contain_text("are you there?")
    confirm_action(quitter, "Resign")
    confirm_action(host, "Extend")

    for turn in range(2, 6):
        ada.post_orders(turn, {"type": "build", "province": ada.capital, "unit": "soldier"})
        ben.post_orders(turn)
        ben.expect_turn(turn + 1)
    guest.goto("/")
    expect(guest.get_by_role("region", name="Your wars")).to_contain_text("Your orders are due")
    assert find_axe_violations(guest) == []

    ada.post_orders(6)
    site.advance(ada.read_file("war.json")["ends_at"] - site.now())
    expect(host.get_by_role("table", name="Final scores")).to_be_visible()
    expect(host.get_by_role("log")).to_contain_text(re.compile("resign", re.IGNORECASE))
    expect(host.get_by_text("keeping the last turn waiting")).to_contain_text(names[1])
    host.goto("/seasons/")
    # One for finishing, two for each person below, and three for the win.
    expect(host.get_by_role("row").filter(has_text=names[0]).get_by_role("cell", name="8", exact=True)).to_be_visible()


def test_play_now_puts_a_newcomer_in_a_war_whose_dice_check_out_in_one_click(new_page):
    page = new_page(PHONE)
    page.goto("/")
    get_button(page, "Play now").click()
    page.get_by_label("Your name").fill("Newcomer")
    page.keyboard.press("Enter")
    get_button(page, "Suggest orders").click()
    expect(page.get_by_role("list", name="Draft orders")).to_be_visible()
    get_button(page, "Submit orders").click()
    page.get_by_role("link", name="Dispatch · turn 1").click()
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#fairness")).to_contain_text("Your orders are exactly as you locked them in")
    expect(page.locator("#fairness")).to_contain_text("Everything that this browser can check is in order")


def test_the_sandbox_opens_on_the_readers_own_seat(new_page):
    pages = {register_player(page, "Ada"): page for page in (new_page(PHONE), new_page(PHONE))}
    start_browser_war(*pages.values())
    for name, page in pages.items():
        page.get_by_role("link", name="The sandbox").click()
        expect(page.get_by_label("Whose orders").locator("option:checked")).to_have_text(name)


def test_the_front_page_counts_down_by_the_servers_clock(new_page, site):
    site.advance(3 * DAY)
    page = new_page()
    register_player(page, "Ada")
    ConquestPage(page, start_browser_war(page, bots=["easy"]))
    page.goto("/")
    expect(page.get_by_role("region", name="Your wars")).to_contain_text(re.compile(r"· (23 h \d+ min|1 d 0 h) left"))


def test_on_a_phone_the_table_form_keeps_the_games_order_and_shows_a_refusal(new_page):
    page = new_page(PHONE)
    register_player(page, "Ada")
    page.goto("/")
    get_button(page, "Open a table").click()
    page.locator("select[name=game]").select_option("cube")
    expect(page.locator("[name^='-']").first).to_have_attribute("name", "-variant")
    page.locator("select[name=game]").select_option("realms")
    page.get_by_text("Realms options").click()
    page.get_by_label("Two seats a Realm").check()
    page.locator("select[name=seats]").select_option("3")
    get_button(page, "Open the table").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_the_rules_pages_print_the_rules_own_figures_and_pass_axe(new_page):
    page = new_page(PHONE)
    page.goto("/rules/")
    assert find_axe_violations(page) == []
    page.get_by_role("main").get_by_role("link", name="Conquest").click()
    expect(page.get_by_role("row", name=re.compile(r"^8\b"))).to_contain_text(
        re.compile(r"8\s/\s3.*55.*×1\.52", re.DOTALL)
    )
    assert find_axe_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_the_review_of_a_game_without_dice_checks_its_record(new_page, site):
    page = new_page(PHONE)
    register_player(page, "Ada")
    start_browser_war(page, bots=["easy"], game="cube")
    site.advance(0)
    page.reload()
    confirm_action(page, "Resign")
    page.get_by_role("link", name="The war in review").click()
    expect(page.get_by_role("heading", name="Check the record")).to_be_visible()
    get_button(page, "Check this war").click()
    expect(page.get_by_text("Everything that this browser can check is in order")).to_be_visible()
