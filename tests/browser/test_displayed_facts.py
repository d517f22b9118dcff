"""Facts that the pages of Conquest, Domination and Cube must display, and their keyboard order."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_cube import YOUR_TURN, build_setup_moves
from tests.browser.test_domination import (
    TERMS,
    fetch_view,
    find_weakest_front,
    get_counter,
    place_all_battalions,
    play_turn,
)
from tests.games.cube.page import play_setup, seat_players
from tests.support.browser_helpers import (
    DESKTOP,
    PAGE_ROUTE,
    PHONE,
    activate_by_keyboard,
    register_player,
    start_browser_war,
)
from tests.support.conquest_page import ConquestPage, list_available_targets


def open_conquest(new_page, device=DESKTOP):
    page = new_page(device)
    register_player(page, "Ada")
    return ConquestPage(page, start_browser_war(page, bots=["easy"]))


def modify_choices(page, modify):
    """Calls `modify` with the choices of every later response, including the one with which the page loads."""

    def fulfill_modified(route):
        body = route.fetch().json()
        preview = body["choices"] if "/page" in route.request.url else body
        modify(preview["choices"])
        route.fulfill(json=body)

    for pattern in (PAGE_ROUTE, "**/choices"):
        page.route(pattern, fulfill_modified)


def test_an_attack_shows_its_worst_case(new_page):
    board = open_conquest(new_page, PHONE)
    source, target = list_available_targets(board.get_choices(), "attack")[0]

    def add_worst_case(choices):
        choices["odds"].append({"chance": [0.125] * 50, "survivors": [0] * 50})
        choices["weather_may_change"] = True
        # The map labels a target with its attack odds only where no diplomat can push it.
        choices["provinces"][source] = [offer for offer in choices["provinces"][source] if offer["type"] != "influence"]
        for _, attack_target in list_available_targets(choices, "attack"):
            worst_case = {"defenders": 11, "threats": ["recruits and moves arrive first"]}
            attack_target["forecast"]["worst_case"] = worst_case | {"odds": len(choices["odds"]) - 1}

    modify_choices(board.page, add_worst_case)
    board.page.reload()
    expect(board.page.get_by_text("Income and odds assume today’s news")).to_be_visible()
    board.tap_province(source)
    expect(board.map.locator(f'[data-province="{target["to"]}"] .note')).to_contain_text("13–")
    board.tap_province(target["to"])
    expect(board.page.locator(".worst-case")).to_have_text(
        "12.5% at worst, against up to 11 soldiers tonight: recruits and moves arrive first."
    )


def test_influence_is_listed_before_an_attack_on_a_neutral(new_page):
    board = open_conquest(new_page, PHONE)
    choices = board.get_choices()
    attacks = {(source, target["to"]) for source, target in list_available_targets(choices, "attack")}
    pushes = {(source, target["to"]) for source, target in list_available_targets(choices, "influence")}
    source, target = min(attacks & pushes)
    board.tap_province(source)
    board.page.get_by_role("button", name=f"Influence: {board.names[target]}").click()
    add_buttons = board.get_province_card(target).locator(".add")
    expect(add_buttons).to_have_text(["Influence", "Attack", "Sabotage"])
    expect(add_buttons.first).to_be_in_viewport(ratio=1)


def test_the_first_turns_hints_lead_to_recruiting_a_diplomat(new_page):
    board = open_conquest(new_page, PHONE)
    source, target = list_available_targets(board.get_choices(), "influence")[0]
    hint = board.page.locator(".hint")
    board.tap_province(source)
    board.tap_province(target["to"])
    board.add_order(f"Influence {board.names[target['to']]} from {board.names[source]}")
    expect(hint).to_contain_text("to recruit more diplomats")
    board.tap_province(source)
    expect(hint).to_contain_text("Open Agents")
    board.page.get_by_text("Agents", exact=True).click()
    board.add_order(f"Recruit diplomat in {board.names[source]}")
    expect(hint).to_contain_text("Add more, or submit")


def test_a_large_attack_has_a_slider_and_a_readable_odds_range(new_page):
    board = open_conquest(new_page, PHONE)
    source, target = list_available_targets(board.get_choices(), "attack")[0]

    def enlarge_attack(choices):
        choices["odds"] += [{"chance": [chance] * 50, "survivors": [0] * 50} for chance in (0.23, 1)]
        (offer,) = (offer for offer in choices["provinces"][source] if offer["type"] == "attack")
        choices["provinces"][source] = [offer | {"most": 47}]
        for _, attack_target in list_available_targets(choices, "attack"):
            worst_case = {"defenders": 64, "threats": [], "odds": len(choices["odds"]) - 2}
            attack_target["forecast"] |= {"odds": len(choices["odds"]) - 1, "worst_case": worst_case}

    modify_choices(board.page, enlarge_attack)
    board.page.reload()
    expect(board.page.get_by_text("Give orders in")).to_be_visible()
    board.tap_province(source)
    expect(board.map.locator(f'[data-province="{target["to"]}"] .note')).to_have_text("23–99+%")
    board.tap_province(target["to"])
    board.page.get_by_role("slider", name="Soldiers: Attack").fill("20")
    expect(board.page.get_by_role("spinbutton", name="How many: Attack")).to_have_value("20")


def test_tab_reaches_the_orders_of_the_chosen_province(new_page):
    board = open_conquest(new_page)
    page, name = board.page, board.names[board.capital]
    page.get_by_role("region", name="Your orders").get_by_role("button", name=name).press("Enter")
    expect(board.get_province_card(board.capital)).to_be_visible()
    page.keyboard.press("Tab")
    expect(board.get_province_card(board.capital).locator(":focus")).to_have_count(1)


@pytest.mark.parametrize("control", ["button", "select"])
def test_tab_reaches_the_orders_of_the_chosen_territory_in_realms(new_page, control):
    page = new_page()
    register_player(page, "Ada")
    start_browser_war(page, bots=["easy", "easy"], game="realms", pace={"kind": "blitz", "turns": None})
    force_button = page.locator(".chips", has_text="No orders yet").get_by_role("button").first
    expect(force_button).to_be_visible()
    if control == "button":
        force_button.press("Enter")
    else:
        page.get_by_label("Territory", exact=True).press("ArrowDown")
        expect(page.locator("polygon.selected")).to_have_count(1)
        page.keyboard.press("Tab")
    expect(page.get_by_role("tabpanel")).to_be_focused()


def test_domination_shows_the_locked_deployment_and_the_round_limit(new_page):
    page, rival = new_page(PHONE), new_page()
    for each in (page, rival):
        register_player(each, "Ada")
    war = start_browser_war(page, rival, **TERMS)
    expect(page.locator(".board-area")).to_contain_text("10 rounds")
    state = find_weakest_front(fetch_view(page, war), 0)[0]
    place_all_battalions(page, state, "Lock in deployment")
    expect(page.get_by_text("Your deployment is locked in")).to_be_visible()
    page.reload()
    expect(get_counter(page, state).locator(".count")).to_have_text("52")
    expect(get_counter(rival, state).locator(".count")).to_have_text("1")
    place_all_battalions(rival, find_weakest_front(fetch_view(rival, war), 1)[0], "Lock in deployment")
    expect(page.locator(".board-area")).to_contain_text("Round 1 of 10")


def test_cube_marks_a_taken_home_and_gives_the_reason_for_a_rivals_capture(new_page):
    red, blue = seat_players(new_page(), new_page(PHONE))
    red_setup = build_setup_moves("+z", "vehicle", "(5,2)", "(4,2)", "(4,1)", "(0,0)")
    blue_setup = build_setup_moves("+x", "vehicle", "(2,4)", "(2,3)", "(2,2)", "(0,0)")
    red.post_action(red_setup[0])
    expect(blue.page.locator(".face .home-label")).to_have_text("taken")
    expect(blue.page.get_by_role("group", name="Look at a face")).to_contain_text("’s home")
    blue.post_action(blue_setup[0])
    play_setup([red, blue], red_setup[1:], blue_setup[1:])
    red.expect_text(YOUR_TURN)
    red.page.get_by_text("Choose from a list").press("Enter")
    activate_by_keyboard(red.get_button("Select vehicle on South F3"))
    expect(red.page.get_by_role("tabpanel")).to_be_focused()
    red.post_action("select +z(5,2); attack +x(2,4)")
    blue.expect_text("Strength 3 against 3, with 2 touching against 1.")


def test_the_dice_check_finds_the_salts_of_a_deployment_and_an_attack(new_page, site):
    page = new_page()
    register_player(page, "Ada")
    war = start_browser_war(page, bots=["easy"], **TERMS)
    expect(page.get_by_role("heading", name="51 to place")).to_be_visible()
    place_all_battalions(page, find_weakest_front(fetch_view(page, war), 0)[0], "Lock in deployment")
    expect(page.get_by_role("button", name="Place battalions")).to_be_visible()
    play_turn(page, war)
    expect(page.locator(".round-limit")).to_have_text("Round 2 of 10")
    site.advance(0)
    page.get_by_role("tab", name="History").click()
    expect(page.locator("#ledger")).to_contain_text("called up")

    def run_check(turn):
        page.goto(f"/wars/{war}/dispatches/{turn}/")
        page.get_by_role("button", name="Check").click()
        return page.locator(".findings")

    for turn in (1, 2):
        expect(run_check(turn)).to_contain_text(re.compile("own salts? went into the dice"))
    page.evaluate(
        """key => {
            const witness = JSON.parse(localStorage[key]);
            const altered = Object.values(witness.actSalts).map((step) => [`other ${step}`, step]);
            localStorage[key] = JSON.stringify({ ...witness, actSalts: Object.fromEntries(altered) });
        }""",
        f"witness:{war}:2",
    )
    expect(run_check(2)).to_contain_text("the salt that this browser sent is not among those used")


def test_history_gets_the_log_from_the_api_if_the_step_file_has_none(new_page):
    board = open_conquest(new_page, PHONE)

    def remove_log(route):
        route.fulfill(json={key: value for key, value in route.fetch().json().items() if key != "log"})

    board.page.route("**/steps/*.json", remove_log)
    board.post_orders(1)
    board.expect_turn(2)
    board.page.get_by_role("tab", name="History").click()
    expect(board.page.locator("#ledger")).to_contain_text(re.compile(r"Ada \d+ collects"))
