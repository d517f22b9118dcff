"""Playing Domination in the browser."""

import re

from playwright.sync_api import expect
from typer.testing import CliRunner

from conquest.games.domination.definitions.geography import NAMES, NEIGHBORS
from conquest_infra.cli import app
from tests.support.browser_helpers import (
    PHONE,
    confirm_if_asked,
    find_axe_violations,
    post_json,
    register_player,
    start_browser_war,
    wait_for_cooldown,
)

TERMS = {"game": "domination", "options": {"rounds": 10}, "pace": {"kind": "blitz", "turns": None, "turn_minutes": 15}}


def get_button(page, name):
    return page.get_by_role("button", name=name)


def get_counter(page, state):
    return page.locator(f".counter[data-state={state}]")


def tap_state(page, state):
    wait_for_cooldown(page)
    box = get_counter(page, state).locator("rect").bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def fetch_view(page, war):
    return page.request.get(f"/api/wars/{war}/view").json()["view"]


def find_weakest_front(view, seat):
    """The (source, target) border with the largest battalion advantage for `seat`."""
    fronts = [
        (view["battalions"][own] - view["battalions"][neighbor], own, neighbor)
        for own, owner in view["owners"].items()
        for neighbor in NEIGHBORS[own]
        if owner == seat != view["owners"][neighbor]
    ]
    return max(fronts)[1:]


def place_all_battalions(page, state, confirm_label):
    expect(get_counter(page, state)).to_have_class(re.compile("highlighted"))
    get_button(page, re.compile("^All$")).click()
    tap_state(page, state)
    get_button(page, confirm_label).click()


def select_attack(page, source, target):
    expect(page.locator(".state-buttons")).to_contain_text(NAMES[source])
    tap_state(page, source)
    expect(get_counter(page, target)).to_contain_text("%")
    tap_state(page, target)


def play_turn(page, war):
    while len(fetch_view(page, war)["generals"][0]["hand"]) >= 5:
        with page.expect_response("**/acts"):
            get_button(page, "Trade for").click()
    source, target = find_weakest_front(fetch_view(page, war), 0)
    place_all_battalions(page, source, "Place battalions")
    select_attack(page, source, target)
    get_button(page, "Do or die").click()
    expect(page.locator(".status-line .die").first).to_be_visible()
    get_button(page, "End turn").click()
    confirm_if_asked(page, "End it")


def test_a_game_is_played_to_its_end_on_a_phone_and_its_record_holds_up(new_page, site):
    page = new_page(PHONE)
    register_player(page, "Ada")
    war = start_browser_war(page, bots=["easy"], **TERMS)
    expect(page.get_by_role("heading", name="51 to place")).to_be_visible()
    assert find_axe_violations(page) == []
    place_all_battalions(page, find_weakest_front(fetch_view(page, war), 0)[0], "Lock in deployment")

    verdict, my_turn = page.locator(".verdict"), get_button(page, "Place battalions")
    while True:
        expect(verdict.or_(my_turn)).to_be_visible()
        if verdict.is_visible():
            break
        play_turn(page, war)

    site.advance(0)
    result = CliRunner().invoke(app, ["verify", f"{site.url}/wars/{war}/"])
    assert (result.exit_code, result.output[:8]) == (0, "Verified")
    page.get_by_role("link", name="The war in review").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(re.compile("wins|share"))
    page.goto(f"/wars/{war}/dispatches/2/")
    expect(page.locator("#ledger")).to_contain_text("do or die")
    assert find_axe_violations(page) == []

    page.goto(f"/wars/{war}/")
    get_button(page, "Rematch").click()
    expect(page.get_by_role("img", name="champion").first).to_be_visible()


def test_a_turn_in_detail_as_its_general_a_rival_and_a_spectator_see_it(new_page, site):
    pages, spectator = [new_page(), new_page(color_scheme="dark")], new_page()
    for page in pages:
        register_player(page, "General")
    war = start_browser_war(*pages, **TERMS)
    expect(pages[0].get_by_role("heading", name="51 to place")).to_be_visible()
    initial_view = fetch_view(pages[0], war)
    first, second = initial_view["order"]
    mover, rival = pages[first], pages[second]
    source, target = find_weakest_front(initial_view, first)

    place_all_battalions(mover, source, "Lock in deployment")
    expect(mover.get_by_text("Your deployment is locked in")).to_be_visible()
    assert fetch_view(rival, war)["battalions"][source] == 1
    site.advance(15 * 60)
    spectator.goto(f"/wars/{war}/")
    expect(get_counter(rival, source)).to_contain_text("52")
    expect(mover.get_by_text("Your clock ran out")).to_have_count(0)

    place_all_battalions(mover, source, "Place battalions")
    select_attack(mover, source, target)
    mover.get_by_role("slider", name="Send").fill("40")
    mover.get_by_role("slider", name="Risk").fill("30")
    expect(get_button(mover, "Attack · >99%")).to_be_visible()
    mover.get_by_role("slider", name="Leave").fill("3")
    expect(mover.get_by_text("you may lose 31")).to_be_visible()
    assert find_axe_violations(mover) == []
    get_button(mover, "Attack · >99%").click()
    expect(get_counter(spectator, target)).to_have_class(re.compile(f"seat-{first}"))
    expect(get_counter(spectator, target).locator(".count")).to_have_text("3")

    get_button(mover, "Tactical move").click()
    mover.locator(".state-buttons").get_by_role("button", name=NAMES[source]).first.press("Enter")
    tap_state(mover, target)
    mover.get_by_role("slider", name="Move").fill("7")
    get_button(mover, "Move 7 and end turn").click()
    expect(get_counter(rival, target).locator(".count")).to_have_text("10")
    expect(rival.get_by_role("tabpanel")).to_contain_text(f"took your {NAMES[target]}")
    expect(rival.get_by_text("Your clock ran out last turn")).to_be_visible()

    for page in (mover, rival, spectator):
        page.get_by_role("tab", name="Cards").click()
        expect(page.get_by_role("tabpanel")).to_contain_text("1 card")
        expect(page.locator(".playing-card")).to_have_count(int(page is mover))
    assert find_axe_violations(rival) == []


def test_every_state_of_ones_own_can_be_tapped_on_a_phone_with_the_whole_map_in_sight(new_page):
    page = new_page(PHONE)
    register_player(page, "Ada")
    war = start_browser_war(page, bots=["easy"], **TERMS)
    expect(page.locator(".counter.highlighted")).to_have_count(24)
    own = [state for state, owner in fetch_view(page, war)["owners"].items() if owner == 0]
    for state in own:
        tap_state(page, state)
    for state in own:
        expect(get_counter(page, state).locator(".count")).to_have_text("2")


def test_a_general_who_resigns_is_told_that_the_war_goes_on_without_them(new_page):
    leaver, *others = pages = [new_page(PHONE) for _ in range(3)]
    for page in pages:
        register_player(page, "General")
    war = start_browser_war(*pages, **TERMS)
    expect(get_button(leaver, "Lock in deployment")).to_be_visible()
    post_json(leaver, f"/api/wars/{war}/resign")
    expect(leaver.get_by_text("You are out of this war")).to_be_visible()
    expect(others[0].get_by_text("You are out of this war")).to_have_count(0)


def test_the_rules_page(new_page):
    page = new_page(PHONE)
    page.goto("/rules/domination/")
    expect(page.get_by_role("row", name="New England")).to_contain_text("CT MA ME NH RI VT")
    assert find_axe_violations(page) == []
