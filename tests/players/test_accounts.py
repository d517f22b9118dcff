"""Creating, renaming and banning accounts."""

import pytest

from conquest.admin import bans
from conquest.core import aws, clock
from conquest.players import accounts
from conquest.players.sign_up import NEW_ACCOUNT_LIMIT
from conquest.seasons.results import credit_war
from conquest.store import accounts as account_store
from tests.support.finished_war_factory import build_finished_war, extract_table_rows
from tests.support.handler_harness import ApiClient
from tests.support.races import inject_before


def register_name(name, **client_options):
    return ApiClient(**client_options).post("/api/players", {"name": name})


def rename_player(client, name):
    return client.request("PUT", "/api/me/name", {"name": name})


@pytest.mark.usefixtures("aws")
def test_a_name_is_enough_to_be_signed_in():
    visitor = ApiClient()
    assert visitor.get("/api/me").assert_ok() == {"player": None}
    response = visitor.post("/api/players", {"name": " Ada "})
    assert response.assert_ok()["player"]["name"] == "Ada"
    assert visitor.get("/api/me").assert_ok() == response.json
    cookie, _readable_id = response.headers["cookies"]
    assert set(cookie.split("; ")[1:]) == {"Path=/", "Max-Age=34560000", "HttpOnly", "Secure", "SameSite=Lax"}


@pytest.mark.usefixtures("aws")
def test_the_cookie_works_over_plain_http_on_a_home_network(monkeypatch):
    monkeypatch.setattr(aws, "get_site_origin", lambda: "http://127.0.0.1:8000")
    response = ApiClient().request("POST", "/api/players", {"name": "Ada"}, headers={"origin": aws.get_site_origin()})
    assert "Secure" not in response.headers["cookies"][0]


def test_a_token_with_the_right_player_and_the_wrong_secret_is_unauthenticated(ada, ben):
    for forged in (f"{ada.id}.{ben.cookies['session'].partition('.')[2]}", ada.id, "é" * 5000, ""):
        assert ApiClient({"session": forged}).get("/api/me").assert_ok() == {"player": None}


def test_a_look_alike_of_a_taken_name_is_refused(ada):
    assert register_name("аDА").code == "name_taken"


@pytest.mark.usefixtures("aws")
def test_of_two_people_racing_for_a_name_one_gets_it():
    with inject_before(account_store, "save_account", by=lambda: register_name("Ada").assert_ok()):
        assert register_name("ADA").code == "name_taken"
    assert accounts.find_by_name("ada").name == "Ada"


def test_a_second_tab_cannot_replace_the_account(ada):
    assert ada.post("/api/players", {"name": "Other"}).code == "signed_in"
    assert ada.get("/api/me").assert_ok()["player"]["name"] == "Ada"


@pytest.mark.usefixtures("aws")
def test_new_accounts_are_limited_by_address(fake_clock):
    for _ in range(NEW_ACCOUNT_LIMIT.max_count - 1):
        NEW_ACCOUNT_LIMIT.consume_quota(ApiClient().address)
    register_name("Ada").assert_ok()
    assert register_name("Ben").status == 429
    register_name("Ben", address="203.0.113.8").assert_ok()
    fake_clock.advance(clock.HOUR)
    register_name("Cy").assert_ok()


def test_a_new_name_reaches_wars_profile_and_standings_and_frees_the_old(stack, ada, ben):
    war = stack.start_war(ada, ben)
    credit_war(build_finished_war(ada, ben))
    rename_player(ada, "Lovelace").assert_ok()
    stack.run_until_idle()
    for page in (f"/wars/{war}/war.json", f"/players/{ada.id}/", "/seasons/"):
        assert "Lovelace" in stack.read_file(page)
        assert "Ada" not in stack.read_file(page)
    register_name("Ada").assert_ok()


def test_a_player_can_respell_their_own_name_but_not_take_another(ada, ben):
    assert rename_player(ada, "ADA").assert_ok()["player"]["name"] == "ADA"
    assert rename_player(ada, "ben").code == "name_taken"
    assert register_name("Ada").code == "name_taken"


def test_changes_of_name_are_limited_and_a_repeat_is_free(ada):
    for number in range(2, 7):
        rename_player(ada, f"Ada {number}").assert_ok()
    rename_player(ada, "Ada 6").assert_ok()
    assert rename_player(ada, "Ada 7").status == 429


class TestBans:
    def test_a_banned_player_can_only_export_and_leave(self, ada):
        bans.ban_player(accounts.find_by_name("ADA").id)
        assert ada.get("/api/me/wars").status == 401
        assert ada.post("/api/players", {"name": "Ada again"}).code == "banned"
        assert ada.post("/api/me/tokens", {"label": "bot"}).code == "banned"
        assert ada.get("/api/me/export").assert_ok()["account"]["status"] == "banned"
        ada.request("DELETE", "/api/me").assert_ok()

    def test_a_ban_gives_up_every_seat(self, stack, ada, ben):
        live, waiting = stack.start_war(ben, ada), ben.open_table(seats=3)
        ada.join(waiting).assert_ok()
        bans.ban_player(ada.id)
        stack.run_until_idle()
        assert stack.read_war_file(live)["status"] == "finished"
        assert "Ada" not in stack.read_file(f"/wars/{waiting}/war.json")

    def test_a_ban_hides_the_profile_and_standing_until_it_is_lifted(self, stack, ada, ben):
        credit_war(build_finished_war(ada, ben))
        before = extract_table_rows(stack.read_file("/seasons/"))
        bans.ban_player(ada.id)
        assert "Ada" not in stack.read_file("/seasons/") + stack.read_file(f"/players/{ada.id}/")
        bans.unban_player(ada.id)
        assert extract_table_rows(stack.read_file("/seasons/")) == before
        assert ada.get("/api/me").assert_ok()["player"]["name"] == "Ada"

    @pytest.mark.parametrize("name", ["Nobody", "", "<>"])
    def test_an_unknown_name_finds_nobody(self, ada, name):
        assert accounts.find_by_name(name) is None
