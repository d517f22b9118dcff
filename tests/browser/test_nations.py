"""Playing Nations in the browser."""

import json
import math
import re

import pytest
from playwright.sync_api import expect

from conquest.games.nations.definitions.state_models import Alliance, Invasion, Station
from conquest.games.nations.game import GAME
from conquest.games.nations.rules import invasion, subjects
from tests.games.nations.builders import build_world_position
from tests.support.browser_helpers import (
    DESKTOP,
    PHONE,
    activate_by_keyboard,
    confirm_if_asked,
    find_axe_violations,
    focus_by_tab,
    register_player,
    start_browser_war,
    wait_for_frame,
)
from tests.support.local_server import run_local_server
from tests.support.reference import ROOT

BLITZ = {"kind": "blitz", "turns": None}


@pytest.fixture(scope="module")
def state_path(tmp_path_factory):
    return tmp_path_factory.mktemp("nations") / "position.json"


@pytest.fixture(scope="module")
def site(state_path):
    with run_local_server(PYTHONPATH=str(ROOT / "tests/games/nations/staged"), STAGED=str(state_path)) as running:
        yield running


@pytest.fixture
def sent_order_types():
    """The order types that the pages have posted."""
    return set()


@pytest.fixture
def open_pages(new_page, state_path, sent_order_types):
    """Opens one page per seat of `game`, or a single page for a new Middle Sea game if `game` is None."""

    def record_request(request):
        if request.url.endswith("/acts"):
            sent_order_types.update(order["type"] for order in request.post_data_json["orders"])

    def open_table(game=None, device=PHONE):
        state_path.unlink(missing_ok=True)
        if game:
            state_path.write_text(json.dumps(GAME.state_codec.dump(game.check_invariants().state)))
        pages = [new_page(device) for _ in range(len(game.state.players) if game else 1)]
        for page, name in zip(pages, ("Ada", "Bo"), strict=False):
            register_player(page, name)
            page.on("request", record_request)
        start_browser_war(*pages, game="nations", options={"scenario": "world"} if game else {}, pace=BLITZ)
        return pages

    return open_table


def get_button(page, name):
    return page.get_by_role("button", name=name).first


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def get_center(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def find_territory(page, territory):
    page.get_by_label("Find a territory").fill(territory)
    page.keyboard.press("Enter")
    return page.get_by_role("region", name=territory)


def open_roster_row(page, nation):
    open_tab(page, "Nations")
    row = page.locator(".nation-list > li").filter(has=page.locator(".nation", has_text=nation))
    row.get_by_role("button").first.click()
    return row


def reveal_order_button(container, label):
    """Returns an order's button, after expanding the <details> element that contains it."""
    order_button = container.locator(".action-list button", has_text=label).first
    order_button.wait_for(state="attached")
    if not order_button.is_visible():
        order_button.locator("xpath=ancestor::details/summary").click()
    return order_button


def draft_orders(page, container, *labels):
    for label in labels:
        order_button = reveal_order_button(container, label)
        with page.expect_response("**/choices") as preview:
            order_button.click()
        assert preview.value.json()["choices"]["drafted"][-1]["label"].startswith(label)


def send_order(page, order_button, confirm=False):
    with page.expect_response("**/acts") as act:
        order_button.click()
        if confirm:
            get_button(page, "Do it").click()
        else:
            confirm_if_asked(page, "End it")
    assert act.value.ok


def end_turn(page):
    send_order(page, get_button(page, "End turn"))


def open_dispatch(page):
    page.locator(".dispatch-link").click()
    return page.locator("main")


def test_middle_sea_is_played_to_its_end_on_a_phone(open_pages, site):
    (page,) = open_pages()
    send_order(page, get_button(page, "Play the Egyptians"))
    verdict, stay = page.locator(".verdict"), page.get_by_role("button", name=re.compile("Wait for a|Only watch"))
    next_button = page.locator(".action-row button.primary:enabled").or_(stay)
    for _ in range(40):
        site.advance(0)
        page.reload()
        expect(next_button.or_(verdict)).to_be_visible()
        if verdict.is_visible():
            break
        takes = page.locator(".action-list button[aria-disabled=false]:visible", has_text="Take ")
        for take_count in (1, 2):
            if takes.count():
                takes.first.click()
                expect(page.locator(".drafted li")).to_have_count(take_count)
        send_order(page, next_button)
    expect(verdict).to_contain_text(re.compile("win|share"))
    expect(page.get_by_role("table", name="Final scores")).to_contain_text(re.compile(r"1\. \w+"))
    last_round = page.locator(".nations-status b").inner_text()

    open_tab(page, "History")
    get_button(page, "Play the time-lapse").click()
    expect(page.locator(".nations-status")).to_contain_text(re.compile("Round [123] of 15"))
    expect(get_button(page, "Play the time-lapse")).to_be_visible()
    expect(page.locator(".nations-status b")).to_have_text(last_round)
    get_button(page, "Play the time-lapse").click()
    expect(page.locator(".nations-status")).to_contain_text(re.compile("Round [123] of 15"))
    page.get_by_role("slider").press("End")
    expect(get_button(page, "Play the time-lapse")).to_be_visible(timeout=3000)
    expect(page.locator(".nations-status b")).to_have_text(last_round)
    open_tab(page, "Result")
    page.get_by_role("link", name="The war in review").click()
    expect(page.locator(".static-map")).to_be_visible()
    assert find_axe_violations(page) == []


def test_a_waiting_player_is_told_that_another_is_choosing_a_nation(new_page, state_path):
    state_path.unlink(missing_ok=True)
    pages = [new_page(PHONE), new_page(PHONE)]
    for page, name in zip(pages, ("Ada", "Bo"), strict=True):
        register_player(page, name)
    war_id = start_browser_war(*pages, game="nations", pace=BLITZ)
    (choosing_seat,) = pages[0].request.get(f"/wars/{war_id}/war.json").json()["awaited"]
    expect(pages[choosing_seat].get_by_role("heading", name="Choose a nation")).to_be_visible()
    expect(pages[1 - choosing_seat].get_by_text("Another general is choosing a nation.")).to_be_visible()


def test_a_price_on_the_map_is_tapped_undone_and_kept_over_a_reload(open_pages):
    (page,) = open_pages(build_world_position("romans").begin_turn("romans", dice=3))
    expect(page.get_by_role("table", name="Take points")).to_contain_text("White die 4, black die 1")
    expect(page.locator(".nations-map.live")).to_be_visible()
    wait_for_frame(page)
    center = get_center(page.locator(".nations-map"))
    page.mouse.click(*min(map(get_center, page.locator(".price").all()), key=lambda point: math.dist(point, center)))
    expect(page.locator(".remaining-points b")).to_have_text("4")
    page.reload()
    expect(page.locator(".drafted li")).to_have_count(1)
    assert find_axe_violations(page) == []
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.locator(".remaining-points b")).to_have_text("5")


def test_a_hint_opens_a_card_that_leads_with_its_advice(open_pages):
    game = build_roman_game().give_lands("romans", "Athens Belgrade")
    game.state.round = 5
    (page,) = open_pages(game.begin_turn("romans", dice=5, pool=1))
    get_button(page, "Freed as a satellite").click()
    order_buttons = page.get_by_role("region", name="Athens").locator(".action-list button")
    expect(order_buttons.first).to_contain_text("Free the Greeks as your satellite")
    expect(order_buttons.filter(has_text="as your satellite")).to_have_count(1)


def test_a_phone_folds_all_warnings_but_the_first(open_pages):
    game = build_world_position("romans").give_lands("romans", "Athens")
    game.state.round = 10
    game.state.secondary.add(game["Rome"])
    (page,) = open_pages(game.begin_turn("romans", dice=5, pool=0))
    upkeep = page.get_by_text("miss next turn's upkeep")
    expect(page.locator(".warnings summary")).to_contain_text("Your capital is a secondary")
    expect(upkeep).to_be_hidden()
    page.get_by_text("2 more warnings", exact=True).click()
    expect(upkeep).to_be_visible()


def test_a_turn_is_played_by_keyboard_alone(open_pages):
    (page,) = open_pages(build_world_position("romans").begin_turn("romans", pool=12), DESKTOP)
    activate_by_keyboard(get_button(page, "Take Naples"))
    expect(page.locator(".remaining-points b")).to_have_text("11")
    expect(page.locator(".action-list button:focus")).to_contain_text("Take ")
    focus_by_tab(page.get_by_label("Find a territory"))
    page.keyboard.type("rome \n")
    expect(page.get_by_role("region", name="Rome")).to_be_focused()
    activate_by_keyboard(get_button(page, "Build a fort in Rome"))
    expect(page.locator(".remaining-points b")).to_have_text("1")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tabpanel")).to_be_focused()
    activate_by_keyboard(get_button(page, "End turn"))
    expect(open_dispatch(page)).to_contain_text("Romans fortify Rome")


def build_roman_game(*rivals):
    game = build_world_position("romans", *rivals, romans="Naples Milan Munich Palermo Sarajevo", greeks="Belgrade")
    return game.set_border("romans", "Naples")


def build_space_game(*rivals):
    game = build_roman_game(*rivals).open_moon("Rome")
    game.state.invasion, game.state.nuclear.researched_in = Invasion(began_in=1), 0
    game.get_nation("hozzlerns").status = "free"
    invasion.start_wave_if_due(game.state)
    game.state.invasion.began_in = 0
    return game


def play_empire_orders(open_pages):
    game = (
        build_roman_game()
        .give_lands("romans", "Stuttgart")
        .give_lands("czechs", "Köln")
        .set_forts(Köln=2, Munich=1)
        .open_moon()
    )
    (page,) = open_pages(game.begin_turn("romans", dice=5, pool=300))
    draft_orders(page, find_territory(page, "Naples"), "Move your capital to Naples")
    draft_orders(page, find_territory(page, "Rome"), "Split Bologna off Rome")
    draft_orders(page, find_territory(page, "Milan"), "Build a fort in Milan", "Build an ocean port in Milan")
    draft_orders(page, find_territory(page, "Munich"), "Dismantle a fort")
    draft_orders(page, find_territory(page, "Sarajevo"), "Link Rome and Sarajevo")
    draft_orders(page, find_territory(page, "Köln"), "Destroy one fort", "Take Köln")
    draft_orders(page, find_territory(page, "Stuttgart"), "Free the Germans as your satellite")
    draft_orders(page, page, "Research the Manhattan Project")
    draft_orders(page, open_roster_row(page, "Greeks"), "Give the Greeks 10")
    assert find_axe_violations(page) == []
    open_tab(page, "Turn")
    end_turn(page)
    expect(open_dispatch(page)).to_contain_text("Romans split Bologna off Rome")
    expect(page.locator(".static-map use[href*='-cells']").first).to_be_visible()


def play_space_orders(open_pages):
    game = build_space_game()
    game.state.stations.append(Station(game.state.allocate_serial(), game["franks"]))
    game.state.silos = game.get_ids("Rome Naples")
    subjects.create_tie(game.state, game["romans"], game["germans"], "vassal")
    (page,) = open_pages(game.begin_turn("romans", dice=5, pool=800))
    open_tab(page, "Inbox")
    draft_orders(page, page, "End your tie with the Germans")
    open_tab(page, "Turn")
    draft_orders(page, find_territory(page, "Milan"), "Extend your border", "Build a spaceport", "Build a silo")
    draft_orders(page, find_territory(page, "Tranquillity"), "Take Tranquillity", "Build a silo")
    draft_orders(page, find_territory(page, "Serenity"), "Strike from the Moon")
    draft_orders(page, find_territory(page, "Kyoto"), "U-Mainiach")
    draft_orders(page, find_territory(page, "Athens"), "ICBM")
    expect(page.get_by_role("region", name="Athens")).to_contain_text("Fallout until round 3")
    draft_orders(page, page, "Build a space station")
    get_button(page, "A station of the Franks").click()
    draft_orders(page, page, "Take the station")
    get_button(page, "A ship of the Hozzlerns, 30 HP").click()
    draft_orders(page, page, "Damage the ship by 5 HP", "Commandeer", "Repair the ship by 1 HP")
    expect(get_button(page, "A ship of the Romans, 26 HP")).to_be_visible()
    get_button(page, "A ship of the Hozzlerns, 30 HP").click()
    draft_orders(page, page, "Fire an ICBM")
    expect(page.get_by_role("button", name="A ship of the Hozzlerns")).to_have_count(1)
    get_button(page, "A station of the Romans").click()
    draft_orders(page, page, "Add a silo")
    assert find_axe_violations(page) == []
    end_turn(page)
    expect(open_dispatch(page)).to_contain_text("Romans land on the Moon at Tranquillity")


def play_diplomacy_orders(open_pages):
    game = build_space_game("greeks")
    game.state.alliances = [Alliance(game.get_ids("romans greeks"), since=-9)]
    ada, bo = open_pages(game.begin_turn("romans", pool=30))
    send_order(ada, reveal_order_button(open_roster_row(ada, "Greeks"), "Propose to coalesce"), confirm=True)
    expect(ada.get_by_role("tabpanel", name="Inbox")).to_contain_text("No answer yet")
    open_tab(bo, "Inbox (1)")
    send_order(bo, get_button(bo, "Decline"))
    expect(ada.get_by_role("tabpanel")).to_contain_text("The Greeks decline an offer of union")
    draft_orders(ada, ada, "Leave the alliance")
    open_tab(ada, "Turn")
    draft_orders(ada, find_territory(ada, "Naples"), "Retract your border")
    end_turn(ada)
    expect(bo.locator(".remaining-points")).to_be_visible()
    send_order(bo, get_button(bo, "Vote to end"), confirm=True)
    open_tab(ada, "Inbox")
    expect(ada.get_by_role("tabpanel")).to_contain_text("The Greeks have voted to end the game")
    send_order(ada, get_button(ada, "Vote to end"), confirm=True)
    expect(bo.get_by_role("tabpanel", name="Result")).to_contain_text("The players voted to end it here")


def play_unaffordable_upkeep(open_pages):
    game = build_world_position("germans", germans="Köln Prague")
    game.state.secondary.add(game["Stuttgart"])
    (page,) = open_pages(game.begin_turn("germans", dice=5, pool=9))
    draft_orders(page, find_territory(page, "Stuttgart"), "Make Stuttgart a full capital", "Merge Köln into Stuttgart")
    draft_orders(page, find_territory(page, "Amsterdam"), "Take Amsterdam")
    expect(page.locator(".warnings")).to_contain_text("miss next turn's upkeep of 10")
    end_turn(page)


def play_surrender_orders(open_pages):
    game = (
        build_roman_game()
        .open_moon()
        .give_lands("romans", "Serenity")
        .give_lands("greeks", "Rome Naples Palermo Tranquillity")
    )
    game.state.capitals[game["Tranquillity"]] = game["romans"]
    (page,) = open_pages(game.begin_turn("romans"))
    expect(page.locator(".warnings")).to_contain_text("Retake your capital")
    draft_orders(page, page, "Quit the Moon")
    draft_orders(page, find_territory(page, "Milan"), "Put your secondary capital")
    send_order(page, reveal_order_button(open_roster_row(page, "Greeks"), "Surrender to the Greeks"), confirm=True)
    expect(page.get_by_role("tabpanel", name="Inbox")).to_contain_text("You surrender to the Greeks")
    end_turn(page)
    expect(page.locator(".nations-status")).to_contain_text("Round 2")
    send_order(page, get_button(page, "Play the"))
    expect(page.locator(".nations-status .own")).not_to_contain_text("Romans")


def test_every_kind_of_order_is_given_through_the_page(open_pages, sent_order_types):
    for play_scenario in (
        play_empire_orders,
        play_space_orders,
        play_diplomacy_orders,
        play_unaffordable_upkeep,
        play_surrender_orders,
    ):
        play_scenario(open_pages)
    order_types = GAME.orders_codec.adapter.json_schema()["items"]["discriminator"]["mapping"]
    assert set(order_types) - sent_order_types == {"new_ship"}


def test_land_is_offered_for_a_truce_on_a_phone(open_pages):
    game = build_space_game()
    game.state.to_play = [game.state.aliens]
    (page,) = open_pages(game.begin_turn("romans", pool=0))
    row = open_roster_row(page, "Hozzlerns")
    expect(row.get_by_role("button", name="Offer to be a vassal of the Hozzlerns")).to_contain_text("at least 4 (50%)")
    offer_button = reveal_order_button(row, "Offer Milan to the Hozzlerns for a truce")
    send_order(page, offer_button, confirm=True)
    expect(page.get_by_role("tabpanel", name="Inbox")).to_contain_text("On their turn they accept if a die shows")
    open_tab(page, "Turn")
    end_turn(page)
    expect(open_dispatch(page)).to_contain_text(
        re.compile(r"a truce for Milan, on a roll|ignore an offer from the Romans")
    )


def test_the_rules_page_prints_the_cost_table(new_page):
    page = new_page(PHONE)
    page.goto("/rules/nations/")
    expect(page.get_by_role("row", name="Empty land")).to_have_text("Empty land121072")
    assert find_axe_violations(page) == []


def test_a_practice_table_suggests_a_nation_and_orders(site, new_page, state_path):
    state_path.unlink(missing_ok=True)
    page = new_page(DESKTOP)
    register_player(page, "Ada")
    start_browser_war(page, game="nations", practice=True, pace=BLITZ)
    get_button(page, "Suggest a nation").click()
    page.get_by_role("region", name="Suggested").get_by_role("button", name="Play the").click()
    suggested = page.get_by_role("region", name="Suggested").get_by_role("button", name="End the turn")
    drafted = page.get_by_role("region", name="Your orders")
    # A throw of the dice can leave nothing to spend, and the suggestion is then to end the turn.
    for round_number in range(1, 6):
        expect(page.locator(".nations-status")).to_contain_text(f"Round {round_number} of")
        get_button(page, "Suggest orders").click()
        expect(drafted.or_(suggested)).to_be_visible()
        if drafted.is_visible():
            break
        suggested.click()
    expect(drafted).to_contain_text("Take")


def test_the_alien_threat_is_above_the_map_and_a_fatal_strike_asks_first(site, open_pages):
    game = build_world_position("romans")
    world = game.state
    world.invasion = Invasion(began_in=1, waves=1, strength=60)
    world.nations[world.aliens].status = "free"
    invasion.add_ship(world, 1)
    world.holders |= dict.fromkeys(sorted(world.map.earth - world.holders.keys())[:150], world.aliens)
    capital = game.get_nation("romans").capital
    world.silos, world.secondary = [capital], {capital}
    (page,) = open_pages(game.begin_turn("romans", dice=5, pool=100))
    expect(page.locator(".nations-status")).to_contain_text("The Hozzlerns are close to winning. They hold 150 of the")
    reveal_order_button(find_territory(page, world.map[capital].name), "ICBM").click()
    expect(page.get_by_role("dialog")).to_contain_text("This forfeits the game")
    get_button(page, "Cancel").click()
    expect(page.get_by_role("region", name="Your orders")).to_have_count(0)
