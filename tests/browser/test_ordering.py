"""Giving orders on Conquest's match page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import find_axe_violations, register_player, start_browser_war, wait_for_cooldown
from tests.support.conquest_page import ConquestPage, list_available_targets


@pytest.fixture
def rivals(new_page):
    pages = new_page(), new_page()
    for page, name in zip(pages, ["Ada", "Ben"], strict=True):
        register_player(page, name)
    war = start_browser_war(*pages, pace={"kind": "blitz", "turns": None})
    return [ConquestPage(page, war) for page in pages]


def list_recruit_orders(board):
    return [
        {"type": "build", "province": id_, "unit": "soldier", "count": 5} for id_ in board.get_choices()["provinces"]
    ]


def test_a_draft_outlives_its_tab_and_is_plainly_not_locked_in(rivals):
    ada, _ = rivals
    ada.recruit_in_capital()
    reopened = ada.page.context.new_page()
    ada.page.close()
    reopened.goto(f"/wars/{ada.war}/")
    ada = ConquestPage(reopened, ada.war)
    expect(ada.draft).to_contain_text([f"Recruit soldier in {ada.names[ada.capital]}"])
    expect(reopened.get_by_text("Draft: not locked in")).to_be_visible()
    assert ada.fetch_submitted_orders() is None


def test_submitting_nothing_asks_first_and_then_passes(rivals):
    ada, ben = rivals
    ada.get_button("Submit orders").click()
    ada.get_button("Keep planning").click()
    assert ada.fetch_submitted_orders() is None
    ada.get_button("Submit orders").click()
    ada.get_button("Pass").click()
    expect(ada.page.get_by_text("You have passed this turn")).to_be_visible()
    expect(ben.page.get_by_role("img", name="has reported")).to_have_count(1)
    assert ada.fetch_submitted_orders() == []


def test_a_seat_can_be_handed_to_a_bot_and_its_open_turn_passed_in_one_step(rivals):
    ada, ben = rivals
    ben.post_orders(1)
    ada.get_button("Menu").click()
    ada.get_button("Hand my seat to a bot").click()
    expect(ada.page.get_by_text("This turn is still yours")).to_be_visible()
    ada.page.get_by_label("Pass this turn too").check()
    ada.get_button("Hand my seat to a bot").click()
    ada.expect_turn(2)
    expect(ada.page.get_by_text("A bot is playing your seat")).to_be_visible()


def test_orders_are_edited_reordered_and_undone(rivals):
    ada, _ = rivals
    source, target = list_available_targets(
        ada.get_choices({"type": "build", "province": ada.capital, "unit": "soldier"}), "move"
    )[0]
    home = ada.names[ada.capital]
    ada.recruit_in_capital()
    ada.get_button(f"Fewer: Recruit soldier in {home}").last.click()
    ada.page.keyboard.press("Escape")
    ada.tap_province(source)
    ada.tap_province(target["to"])
    move = f"Move to {ada.names[target['to']]} from {home}"
    ada.add_order(move)
    expect(ada.map.locator(".arrow.move")).to_have_count(1)
    ada.get_button(f"Earlier: {move}").click()
    ada.get_button(f"Remove: {move}").click()
    expect(ada.map.locator(".arrow")).to_have_count(0)
    ada.get_button("Undo").click()
    ada.get_button("Submit orders").click()
    expect(ada.page.get_by_text("Locked in.")).to_be_visible()
    assert [order["type"] for order in ada.fetch_submitted_orders()] == ["move", "build"]
    assert ada.fetch_submitted_orders()[1]["count"] == 4


def test_an_attack_shows_the_servers_odds_for_the_column_chosen(rivals):
    ada, _ = rivals
    recruit_orders = list_recruit_orders(ada)
    source, target = next(
        (source, target)
        for recruit_order, choices in zip(recruit_orders, map(ada.get_choices, recruit_orders), strict=True)
        for source, target in list_available_targets(choices, "attack")
        if source == recruit_order["province"] and target["forecast"]["defenders"]
    )

    def replace_odds(route):
        """Gives each attacker count distinct odds: against a neutral on turn 1, every real chance rounds to 0."""
        body = route.fetch().json()
        for table in body["choices"]["odds"]:
            counts = range(1, len(table["chance"]) + 1)
            table.update(chance=[count * 0.0615 for count in counts], survivors=[count * 0.7 for count in counts])
        route.fulfill(json=body)

    ada.page.route("**/choices", replace_odds)
    ada.tap_province(source)
    ada.add_order(f"Recruit soldier in {ada.names[source]}")
    ada.tap_province(target["to"])
    ada.page.get_by_role("spinbutton", name="How many: Attack").fill("2")
    expect(ada.page.locator(".odds b")).to_have_text("12.3%")
    expect(ada.page.locator(".odds")).to_contain_text("1.4 expected to survive")


def test_a_submission_cut_off_by_the_network_keeps_the_draft_and_is_resent(rivals):
    ada, _ = rivals
    ada.recruit_in_capital()
    ada.page.route("**/orders", lambda route: route.abort())
    ada.get_button("Submit orders").click()
    expect(ada.page.get_by_role("alert").filter(has_text="cannot be reached")).to_be_visible()
    expect(ada.draft).to_have_count(1)
    ada.page.unroute("**/orders")
    expect(ada.page.get_by_text("Locked in.")).to_be_visible()
    witness = ada.page.evaluate(f"JSON.parse(localStorage['witness:{ada.war}:1'])")
    assert (witness["commitment"], witness["orders"]) == (
        ada.read_file("war.json")["commitment"],
        ada.fetch_submitted_orders(),
    )


def test_a_pass_cut_off_by_the_network_is_resent_once_it_is_back(rivals):
    ada, _ = rivals
    ada.page.context.set_offline(True)
    ada.get_button("Submit orders").click()
    ada.get_button("Pass").click()
    expect(ada.page.get_by_role("alert").filter(has_text="cannot be reached")).to_be_visible()
    ada.page.context.set_offline(False)
    expect(ada.page.get_by_text("You have passed this turn")).to_be_visible()


def build_up_forces(ada, ben):
    """Plays until Ada has every agent and can afford a missile, and Ben has drones. Returns the turn number."""
    provinces_by_seat = {
        seat: [id_ for id_, p in ada.get_view()["provinces"].items() if p["owner"] == seat] for seat in (0, 1)
    }
    required_units = [(id_, "diplomat") for id_ in provinces_by_seat[0] if id_ != ada.capital]
    required_units += [(ada.capital, unit) for unit in ("politician", "hacker", "scientist", "assassin")]
    for turn in range(1, 40):
        view, resources = ada.get_view(), ada.get_choices()["left"]
        missing_units = [(id_, unit) for id_, unit in required_units if unit not in view["provinces"][id_]["units"]]
        if not missing_units and all(
            resources[kind] >= cost + 50 for kind, cost in view["terms"]["prices"]["missile"].items()
        ):
            return turn
        ada.post_orders(turn, *[{"type": "build", "province": id_, "unit": unit} for id_, unit in missing_units[:5]])
        ben.post_orders(turn, *[{"type": "buy", "province": id_, "asset": "drone"} for id_ in provinces_by_seat[1]])
        ada.expect_turn(turn + 1)
    raise AssertionError("Ada lacked the required units or resources after 39 turns")


def test_all_ten_orders_can_be_given_by_tapping_the_map(rivals):
    ada, ben = rivals
    turn, names, home = build_up_forces(ada, ben), ada.names, ada.capital
    submitted_types = []

    def add_targeted_order(order_type, verb, *draft):
        source, target = list_available_targets(ada.get_choices(*draft), order_type)[0]
        ada.page.keyboard.press("Escape")
        if source:
            ada.tap_province(source)
        ada.tap_province(target["to"])
        ada.add_order(f"{verb} {names[target['to']]}" + (f" from {names[source]}" if source else ""))

    def add_local_order(province, text, group_label=None):
        ada.page.keyboard.press("Escape")
        ada.tap_province(province)
        if group_label:
            ada.page.get_by_text(group_label, exact=True).click()
        ada.add_order(f"{text} in {names[province]}")

    def submit_turn(turn):
        ada.get_button("Submit orders").click()
        expect(ada.page.get_by_text("Locked in.")).to_be_visible()
        submitted_types.extend(order["type"] for order in ada.fetch_submitted_orders())
        ben.post_orders(turn)
        ada.expect_turn(turn + 1)
        expect(ada.page.get_by_role("status").filter(has_text=" left")).to_be_visible()

    purchases = [{"type": "buy", "province": id_, "asset": "missile"} for id_ in ada.get_choices()["provinces"]]
    purchase = next(order for order in purchases if list_available_targets(ada.get_choices(order), "missile"))
    add_local_order(purchase["province"], "Buy missile", "Assets")
    add_targeted_order("missile", "Fire missile at", purchase)
    add_local_order(home, "Politick")
    add_targeted_order("influence", "Influence")
    add_targeted_order("assassinate", "Assassinate in")
    ada.page.get_by_text("Cyberattack a rival").click()
    # Under a Cyber card the first attack breaches, so the expected text follows the server's choices.
    [(_, cyber_target)] = list_available_targets(ada.get_choices(), "cyber")
    expected_text = "This one breaches." if cyber_target.get("decisive") else "First of two: this one probes."
    expect(ada.page.get_by_text(expected_text)).to_be_visible()
    ada.tap_province(ben.capital)
    assert find_axe_violations(ada.page) == []
    ada.add_order(f"Cyberattack on {ada.read_file('war.json')['seats'][ben.seat]['name']}")
    submit_turn(turn)

    recruit_orders = list_recruit_orders(ada)
    front = next(
        recruit_order
        for recruit_order in recruit_orders
        if recruit_order["province"] in dict(list_available_targets(ada.get_choices(recruit_order), "attack"))
    )
    add_local_order(front["province"], "Recruit soldier")
    add_targeted_order("spy", "Sabotage")
    add_targeted_order("attack", "Attack", front)
    expect(ada.draft.last).to_contain_text("% to win against")
    add_targeted_order("move", "Move to", front)
    submit_turn(turn + 1)
    assert sorted(submitted_types) == sorted(
        ["move", "attack", "missile", "influence", "spy", "cyber", "assassinate", "build", "buy", "politick"]
    )


def test_a_turn_can_be_played_by_keyboard_alone(rivals):
    ada, _ = rivals
    page, home = ada.page, ada.names[ada.capital]

    def tab_to(control, key="Tab"):
        expect(control).to_be_enabled()
        for _ in range(80):
            if control.evaluate("control => control === document.activeElement"):
                return
            page.keyboard.press(key)
        raise AssertionError(f"{control} cannot be reached")

    def activate_control(control):
        tab_to(control)
        wait_for_cooldown(page)
        page.keyboard.press("Enter")

    tab_to(page.get_by_role("tab", name="Orders"))
    tab_to(page.get_by_role("tab", name="Provinces"), "ArrowRight")
    expect(page.get_by_role("tabpanel")).to_contain_text("Borders ")
    activate_control(ada.get_button(home))
    expect(page.get_by_role("heading", name=home)).to_be_focused()
    activate_control(ada.get_button(f"Recruit soldier in {home}"))
    activate_control(page.get_by_role("button", name="Move: ").first)
    activate_control(page.get_by_role("button", name="Move to ").last)
    expect(ada.draft).to_have_count(2)
    activate_control(ada.get_button("Submit orders"))
    expect(page.get_by_text("Locked in.")).to_be_visible()
    assert [order["type"] for order in ada.fetch_submitted_orders()] == ["build", "move"]
