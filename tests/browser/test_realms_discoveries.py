"""Investigating, casting an unknown scroll and offering an alliance with conditions, on a phone."""

from playwright.sync_api import expect

from conquest.games.realms.definitions.geography import NAMES, build_adjacency
from tests.browser.test_realms import PACE, click_button, confirm_dialog, open_envoy, open_tab, seal_orders
from tests.support.browser_helpers import PHONE, find_axe_violations, post_json, register_player, start_browser_war
from tests.support.handler_harness import generate_salt


def find_adjacent_rumor(view):
    """Return a Force of the viewer and a rumour that borders it."""
    adjacency = build_adjacency(len(view["realms"]), frozenset())
    return next(
        (name, territory)
        for name, force in view["forces"].items()
        for territory in adjacency[force["at"]]
        if force["realm"] == view["own"]["realm"] and territory in view["discovery"]["rumors"]
    )


def start_war(new_page):
    page = new_page(PHONE)
    register_player(page, "Ada")
    war = start_browser_war(page, bots=["easy"] * 3, game="realms", pace=PACE)
    return page, war


def test_a_bot_refuses_a_high_tribute_with_a_reason_and_signs_fair_conditions(site, new_page):
    page, _ = start_war(new_page)
    form = open_envoy(page, 1)
    form.get_by_label("Tribute each phase").select_option(label="They pay")
    form.get_by_label("Coins due").fill("35")
    form.get_by_role("button", name="Offer alliance").click()
    expect(page.get_by_role("dialog")).to_contain_text("pays 35 Coins each phase")
    confirm_dialog(page, "Propose")
    site.advance(0)
    expect(page.get_by_role("list", name="Inbox")).to_contain_text("That tribute is more than a fifth of our output.")
    expect(page.get_by_role("list", name="Inbox")).to_contain_text("refused the offer")
    expect(page.get_by_role("list", name="Inbox")).to_be_in_viewport()

    form.get_by_label("Tribute each phase").select_option(label="We pay")
    form.get_by_label("Passage only").check()
    form.get_by_label("Common enemy").select_option("2")
    form.get_by_label("Land off limits").select_option("Crown")
    assert find_axe_violations(page) == []
    form.get_by_role("button", name="Offer alliance").click()
    confirm_dialog(page, "Propose")
    site.advance(0)
    for text in ("Passage only", "pays 35 Coins each phase", "Common enemy", "The Crown"):
        expect(page.get_by_role("list", name="Pacts")).to_contain_text(text)


def test_a_force_investigates_a_rumor_and_a_cast_teaches_a_scroll(site, new_page):
    page, rival_page = new_page(PHONE), new_page(PHONE)
    register_player(page, "Ada")
    register_player(rival_page, "Bo")
    war = start_browser_war(page, rival_page, game="realms", pace=PACE)
    rival_page.goto("about:blank")
    view = page.request.get(f"/api/wars/{war}/view").json()["view"]
    force, territory = find_adjacent_rumor(view)

    def close_phase(turn, *orders):
        post_json(page, f"/api/wars/{war}/acts", turn=turn, salt=generate_salt(), orders=list(orders))
        for player_page in (page, rival_page):
            post_json(player_page, f"/api/wars/{war}/orders", turn=turn, salt=generate_salt(), orders=[])

    close_phase(1, {"type": "invade", "force": force, "target": territory})
    expect(page.get_by_role("button", name="Done with Autumn")).to_be_enabled()
    open_tab(page, "Orders")
    page.get_by_label("Territory", exact=True).select_option(territory)
    click_button(page, f"{force.upper()}: Investigate")
    expect(page.get_by_role("list", name="Your orders")).to_contain_text("you alone learn what is here")
    page.get_by_label("Territory", exact=True).select_option("Crown")
    page.get_by_text("Other purchases").click()
    click_button(page, "Cast Azoth")
    expect(page.get_by_role("list", name="Your orders")).to_contain_text("Nobody knows what it does")
    seal_orders(page, "Nobody knows what it does")
    close_phase(2, {"type": "collect"})
    expect(page.get_by_role("button", name="Done with Winter")).to_be_enabled()
    open_tab(page, "Court")
    expect(page.get_by_role("list", name="Discoveries")).to_contain_text("Azoth is ")
    expect(page.get_by_role("list", name="Discoveries")).to_contain_text(f"{NAMES[territory]}: Ada")
