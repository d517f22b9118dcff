"""The day's news on the match page and the front page."""

from playwright.sync_api import expect

from conquest.publish.renderer import get_asset_url
from tests.support.browser_helpers import PAGE_ROUTE, find_axe_violations, register_player, start_browser_war


def test_a_card_shows_the_server_s_figures_for_this_player(new_page):
    page = new_page()
    register_player(page, "Ada")
    war_id = start_browser_war(page, bots=["easy"])
    page.goto("about:blank")  # A response to the first load has no body once its page is gone.
    with page.expect_response(PAGE_ROUTE) as response:
        page.goto(f"/wars/{war_id}/")
    notes = response.value.json()["choices"]["choices"]["card_notes"]
    page.get_by_role("tab", name="News").click()
    assert len(notes) == 3
    for note in notes:
        expect(page.get_by_role("tabpanel")).to_contain_text(note)
    assert find_axe_violations(page) == []


def test_good_and_bad_events_have_different_icons_on_the_map(new_page):
    page = new_page()
    register_player(page, "Ben")
    war_id = start_browser_war(page, bots=["easy"])
    war = page.request.get(f"/wars/{war_id}/war.json").json()
    effects = [("money", 1.25), ("defense", 1), ("money", 0.75), ("attack", -1), ("lose_soldier", None)]
    events = [
        {"province": province, "effect": effect, "value": value}
        for province, (effect, value) in zip(war["view"]["provinces"], effects, strict=False)
    ]
    war["weather"] |= {"local": events, "heat": {}}
    page.route("**/war.json*", lambda route: route.fulfill(json=war | {"version": war["version"] + 1000}))
    page.reload()
    for event, icon in zip(events, ["good-event"] * 2 + ["event"] * 3, strict=True):
        expect(page.locator(f"[data-province='{event['province']}'] use.flag")).to_have_attribute(
            "href", f"{get_asset_url('icons.svg')}#{icon}"
        )
