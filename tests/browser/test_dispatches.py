"""Dispatch pages, the in-browser dice check and `conquest verify`."""

import json
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import DESKTOP, PHONE, find_axe_violations
from tests.support.handler_harness import generate_salt
from tests.support.local_server import CLI_PATH


class Duel:
    """A war in which seat 0 hacks and attacks every turn. `witness` holds what its page would store."""

    def __init__(self, site, turns):
        self.site, self.witness = site, {}
        self.ada, self.ben = (httpx.Client(base_url=site.url, trust_env=False) for _ in range(2))
        for client in (self.ada, self.ben):
            post_json(client, "/api/players", name=f"General {generate_salt()[:12]}")
        terms, salt = {"seats": 2, "pace": {"kind": "blitz", "turns": turns}}, generate_salt()
        table = post_json(self.ada, "/api/wars", terms=terms, bots=[], salt=salt)
        self.id = table["war"]
        self.path = f"/wars/{self.id}/"
        self.witness[0] = {"commitment": self.read_war_file()["commitment"], "salt": salt}
        post_json(self.ben, f"/api{self.path}join", invitation=table["invitation"], salt=generate_salt())

    def read_war_file(self):
        self.site.advance(0)
        return self.ada.get(f"{self.path}war.json").json()

    def play_next_turn(self):
        war = self.read_war_file()
        turn, (own_capital, rival_capital) = war["turn"], (general["capital"] for general in war["view"]["generals"])
        orders = [
            {"type": "build", "province": own_capital, "unit": "hacker"} if turn == 1 else {"type": "cyber", "seat": 1}
        ]
        attack = self._choose_attack(war["view"]["provinces"])
        orders += [{"type": "build", "province": attack["from"], "unit": "soldier", "count": 2}, attack]
        recruit, salt = {"type": "build", "province": rival_capital, "unit": "soldier"}, generate_salt()
        post_json(self.ada, f"/api{self.path}orders", turn=turn, salt=salt, orders=orders)
        receipts = {0: self.read_war_file()["seats"][0]["receipt"]}
        self.witness[turn] = {
            "commitment": war["commitment"],
            "seat": 0,
            "salt": salt,
            "orders": orders,
            "receipts": receipts,
        }
        post_json(self.ben, f"/api{self.path}orders", turn=turn, salt=generate_salt(), orders=[recruit] * 3)
        self.site.advance(0)

    def _choose_attack(self, provinces):
        map_data = self.ada.get(f"{self.path}map.json").json()
        straits = [set(strait["between"]) for strait in map_data["straits"]]
        edges = [edge for pair in map_data["borders"] if set(pair) not in straits for edge in (pair, pair[::-1])]
        fronts = [(a, b) for a, b in edges if provinces[a]["owner"] == 0 != provinces[b]["owner"]]
        source, target = min(fronts, key=lambda front: provinces[front[1]]["owner"] is not None)
        return {"type": "attack", "from": source, "to": target, "count": 1}


def post_json(client, path, **body):
    return client.post(path, json=body).raise_for_status().json()


def run_verify_command(url):
    return subprocess.run([CLI_PATH, "verify", url], capture_output=True, text=True, env={}, check=False)


@pytest.fixture(scope="module")
def duel(site):
    duel = Duel(site, turns=3)
    for _ in range(3):
        duel.play_next_turn()
    return duel


def run_dice_check(page, duel, path, witness=None, tamper=None):
    """Stores `witness` in localStorage, applies `tamper` to turn 3's step file, and returns the check's findings."""
    page.goto(f"{duel.path}dispatches/{path}")
    for turn, witness_entry in (witness or {}).items():
        page.evaluate(
            "([key, seen]) => localStorage.setItem(key, seen)", [f"witness:{duel.id}:{turn}", json.dumps(witness_entry)]
        )
    if tamper:
        step = page.request.get(f"{duel.path}e1/steps/3.json").json()
        tamper(step)
        page.route("**/steps/3.json", lambda route: route.fulfill(json=step))
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".findings .notice")).to_be_visible()
    return page.locator(".findings").inner_text()


def find_event(step, kind):
    return next(event for event in step["events"] if event["type"] == kind)


def test_one_click_checks_the_dice_beside_each_generals_luck(new_page, duel):
    page = new_page()
    findings = run_dice_check(page, duel, "3/", duel.witness)
    for expected_text in (
        "is in order",
        "saw that commitment",
        "Your own salt",
        "exactly as you locked",
        "dice were rolled again",
        "wiped order",
    ):
        assert expected_text in findings
    expect(page.locator("table.luck")).to_contain_text("Expected")
    assert "All 4 of your own salts" in run_dice_check(page, duel, "")


def test_a_stranger_is_told_what_their_browser_cannot_vouch_for(new_page, duel):
    findings = run_dice_check(new_page(), duel, "1/")
    assert ("is in order" in findings, "cannot vouch" in findings, "Your own salt" in findings) == (True, True, False)


def test_each_kind_of_cheating_fails_the_check(new_page, duel):
    def alter_die(step):
        dice = find_event(step, "assaulted")["rounds"][0]["attack"]
        dice[0] = dice[0] % 6 + 1

    def alter_wipe(step):
        wipe = find_event(step, "breached")["wipe"]
        wipe["index"] = (wipe["index"] + 1) % 3

    page = new_page()
    for changed, tamper, expected_text in [
        ({"commitment": "0" * 64}, None, "not the one that this browser saw"),
        ({"salt": "0" * 32}, None, "salt that this browser sent"),
        ({"orders": []}, None, "your orders are not"),
        ({"receipts": {1: "0" * 64}}, None, "a receipt has changed"),
        ({}, lambda step: step.update(secret="0" * 64), "does not match the published commitment"),
        ({}, lambda step: step["scenario"]["orders"]["1"].pop(), "do not match the receipt"),
        ({}, alter_die, "a die in the ledger"),
        ({}, alter_wipe, "did not wipe the order"),
    ]:
        findings = run_dice_check(page, duel, "3/", {3: duel.witness[3] | changed}, tamper)
        assert ("The check failed" in findings, expected_text in findings) == (True, True), findings


@pytest.mark.parametrize("device", [DESKTOP, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_the_pages_are_accessible_and_fit(new_page, duel, device):
    page = new_page(device)
    for path in ("2/", ""):
        run_dice_check(page, duel, path)
        assert find_axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_a_dispatch_is_whole_without_scripts_and_links_onward_with_them(new_page, duel):
    page = new_page(java_script_enabled=False)
    page.goto(f"{duel.path}dispatches/1/")
    expect(page.locator("#ledger .phase")).to_have_count(11)
    expect(page.get_by_role("img", name="The map after turn 1")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    page = new_page()
    page.goto(f"{duel.path}dispatches/1/")
    page.get_by_role("link", name="Turn 2").click()
    expect(page.locator(".overline").first).to_contain_text("Turn 2 of 3")


def test_the_command_checks_a_war_from_any_of_its_addresses_live_or_finished(site, duel):
    live = Duel(site, turns=7)
    live.play_next_turn()
    for path in (duel.path, f"{duel.path}record.json", f"{duel.path}dispatches/2/#fairness"):
        assert "Verified: the set-up and 3 turns." in run_verify_command(site.url + path).stdout
    assert "1 turn of a war that is still going on" in run_verify_command(site.url + live.path).stdout
    missing = run_verify_command(f"{site.url}/wars/nowhere/")
    assert (missing.returncode, "answered 404" in missing.stderr) == (1, True)
