"""New accounts on an invite-only site."""

import pytest

from conquest.admin import bans
from conquest.core import clock
from conquest.core.settings import get_settings
from conquest.store import wars
from conquest.wars import absence
from conquest_infra.admin_output import format_result
from tests.support.club_driver import ClubDriver
from tests.support.handler_harness import ApiClient, invoke_handler
from tests.support.moto_fixtures import ORIGIN


@pytest.fixture
def members(stack, monkeypatch):
    players = stack.create_player("Ada"), stack.create_player("Ben")
    monkeypatch.setattr(get_settings(), "invite_only", True)
    return players


def sign_up(name, link):
    """Returns the error code, or None."""
    return ApiClient().post("/api/players", {"name": name, "invitation": link}).code


def create_invitation(**arguments):
    return invoke_handler("admin", {"task": "invite", **arguments})["result"]["link"]


def build_table_link(host, war_id):
    return f"{ORIGIN}/wars/{war_id}/#invite={host.get_seat(war_id)['invitation']}"


@pytest.mark.parametrize(
    "link",
    [None, " ", "é", "#invite=", f"/wars/{'0' * 20}/#invite=a", "/clubs/club/?id=a#invite=a", "/account/#invite=a"],
)
def test_a_missing_or_wrong_link_is_rejected(members, link):
    assert sign_up("Cy", link) == "not_invited"


def test_an_open_site_ignores_the_link(stack):
    assert sign_up("Cy", "/account/#invite=a") is None


def test_an_operator_s_invitation_has_a_use_count_and_an_expiry(stack, members):
    link, expiring_link = create_invitation(uses=2), create_invitation(days=1)
    codes = [sign_up(name, f" {link} ") for name in ("Ada", "", "Cy", "Di", "Ed")]
    assert (codes[0], bool(codes[1]), codes[2:]) == ("name_taken", True, [None, None, "not_invited"])
    stack.clock.advance(clock.DAY)
    assert sign_up("Ed", expiring_link) == "not_invited"


def test_a_terminal_shows_the_link_on_its_own_line(members):
    result = invoke_handler("admin", {"task": "invite", "uses": 3})["result"]
    link, summary = format_result("invite", result).splitlines()
    assert (sign_up("Cy", link), summary.startswith("Accounts that it admits: 3, until ")) == (None, True)


def test_a_table_s_link_admits_until_it_is_replaced_or_the_war_starts(stack, members):
    ada, ben = members
    war_id = ada.open_table(seats=2)
    old_link = build_table_link(ada, war_id)
    assert (sign_up("Cy", f"{ORIGIN}/wars/{war_id}/"), sign_up("Cy", old_link)) == ("not_invited", None)
    ada.post_action(war_id, "invitation").assert_ok()
    link = build_table_link(ada, war_id)
    assert (sign_up("Di", old_link), sign_up("Di", link)) == ("not_invited", None)
    ben.join(war_id).assert_ok()
    stack.run_until_idle()
    assert sign_up("Ed", link) == "not_invited"


def test_a_takeover_link_admits(stack, members):
    war = wars.load_war(stack.start_war(*members))
    token = wars.save_war(war, absence.invite_successor(war, 1)).seats[1].takeover_invitation
    assert sign_up("Cy", f"{ORIGIN}/wars/{war.id}/#takeover={token}") is None


def test_a_club_s_link_admits_but_not_its_address_or_a_members_only_table(stack, members):
    ada, _ = members
    club = ClubDriver(stack, ada)
    assert sign_up("Cy", build_table_link(ada, club.open_table(ada, seats=2))) == "not_invited"
    club.make_public()
    url = f"{ORIGIN}/clubs/club/?id={club.id}"
    assert (sign_up("Cy", f"{url}#invite=a"), sign_up("Cy", f"{url}#invite={club.invitation}")) == ("not_invited", None)


def test_a_retried_sign_up_signs_in_to_the_same_account_and_spends_no_second_use(members):
    body = {"name": "Cy", "invitation": create_invitation(uses=2), "key": "ab" * 16}
    first = ApiClient().post("/api/players", body).assert_ok()
    browser = ApiClient()
    assert browser.post("/api/players", body).assert_ok() == first
    account = browser.get("/api/me/account").assert_ok()["account"]
    assert (account["player"], account["devices"]) == (first["player"], 1)
    assert [sign_up(name, body["invitation"]) for name in ("Di", "Ed")] == [None, "not_invited"]


def test_a_sign_up_is_repeated_only_with_its_key_and_only_for_ten_minutes(stack):
    body = {"name": "Cy", "key": "ab" * 16}
    ApiClient().post("/api/players", body).assert_ok()
    assert ApiClient().post("/api/players", body | {"key": "cd" * 16}).code == "name_taken"
    stack.clock.advance(10 * clock.MINUTE)
    assert ApiClient().post("/api/players", body).code == "name_taken"


@pytest.mark.parametrize("reason", ["signed out", "banned"])
def test_a_sign_up_is_not_repeated_after_its_session_has_ended(stack, reason):
    body, browser = {"name": "Cy", "key": "ab" * 16}, ApiClient()
    player = browser.post("/api/players", body).assert_ok()["player"]
    if reason == "banned":
        bans.ban_player(player["id"])
    else:
        browser.post("/api/sign-out").assert_ok()
    assert ApiClient().post("/api/players", body).code == "name_taken"
