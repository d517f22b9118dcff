"""Device codes, recovery codes, sign-out and API tokens."""

import pytest

from conquest.core import clock
from conquest.players import api_tokens, one_time_codes, sign_in
from conquest.store import accounts
from conquest_functions.routes import account as account_routes
from tests.support.finished_war_factory import dump_table
from tests.support.handler_harness import ApiClient
from tests.support.races import inject_before


def issue_code(client, kind="device"):
    return client.post(f"/api/me/{kind}-code").assert_ok()["code"]


def sign_in_with_code(code, **client):
    return ApiClient(**client).post("/api/sign-in", {"code": code})


def sign_in_new_device(client):
    device = ApiClient()
    device.post("/api/sign-in", {"code": issue_code(client)}).assert_ok()
    return device


def get_player_name(client):
    return (client.get("/api/me").assert_ok()["player"] or {}).get("name")


def request_with_token(token, method="GET", url="/api/me", body=None):
    return ApiClient().request(method, url, body, headers={"authorization": f"Bearer {token}"})


def create_token(client):
    return client.post("/api/me/tokens", {"label": "My bot"}).assert_ok()


def test_a_code_signs_in_one_more_device_once(ada):
    code = issue_code(ada)
    assert sign_in_with_code(code).assert_ok()["player"] == {"id": ada.id, "name": "Ada"}
    assert sign_in_with_code(code).code == "wrong_code"
    assert get_player_name(ada) == "Ada"


@pytest.mark.parametrize("raw_code", ["ab0123cd", " AB01 23CD\r\n", "abOl–23cd", "ＡＢoI-23-cd"])
def test_a_code_is_normalized_for_case_spaces_dashes_and_confusable_letters(ada, monkeypatch, raw_code):
    characters = iter("AB0123CD")
    monkeypatch.setattr(one_time_codes.secrets, "choice", lambda _: next(characters))
    assert issue_code(ada) == "AB01-23CD"
    assert sign_in_with_code(raw_code).assert_ok()["player"]["id"] == ada.id


def test_a_code_of_the_wrong_length_says_so(aws):
    assert "This has 7" in sign_in_with_code("ABCD-123").json["message"]


def test_a_code_lasts_ten_minutes(stack, ada):
    code = issue_code(ada)
    stack.clock.advance(10 * clock.MINUTE)
    assert sign_in_with_code(code).code == "wrong_code"


def test_only_one_of_two_concurrent_sign_ins_with_one_code_succeeds(ada):
    code = issue_code(ada)
    with inject_before(accounts, "save_account", by=lambda: sign_in_with_code(code).assert_ok()):
        assert sign_in_with_code(code).code == "wrong_code"


def test_past_the_limit_even_the_right_guess_is_refused(ada):
    code = issue_code(ada)
    for _ in range(one_time_codes.ATTEMPT_LIMIT.max_count):
        assert sign_in_with_code("0000-0000").code == "wrong_code"
    assert sign_in_with_code(code).status == 429
    sign_in_with_code(code, address="203.0.113.8").assert_ok()


def test_a_recovery_code_works_until_it_is_replaced(stack, ada):
    old = issue_code(ada, "recovery")
    stack.clock.advance(1000 * clock.DAY)
    assert [sign_in_with_code(old).code, sign_in_with_code(old.lower()).code] == [None, None]
    new = issue_code(ada, "recovery")
    assert [sign_in_with_code(old).code, sign_in_with_code(new).code] == ["wrong_code", None]


def test_no_token_or_code_is_stored_or_exported(stack, ada):
    secrets = [issue_code(ada), issue_code(ada, "recovery")]
    secrets += [code.replace("-", "") for code in secrets]
    secrets += [token.partition(".")[2] for token in (ada.cookies["session"], create_token(ada)["token"])]
    exported = ada.get("/api/me/export").text
    stored = dump_table(stack)
    assert "My bot" in stored
    assert not [secret for secret in secrets if secret in stored + exported]
    assert "digest" not in exported


def test_signing_out_ends_this_device_alone(ada):
    phone, copied = sign_in_new_device(ada), ApiClient(dict(ada.cookies))
    ada.post("/api/sign-out").assert_ok()
    assert ada.cookies == {"session": "", "player": ""}
    assert [get_player_name(copied), get_player_name(phone)] == [None, "Ada"]


def test_signing_out_everywhere_leaves_only_the_recovery_code(ada):
    phone, token = sign_in_new_device(ada), create_token(ada)["token"]
    pending, recovery = issue_code(ada), issue_code(ada, "recovery")
    ada.post("/api/sign-out", {"everywhere": True}).assert_ok()
    assert [get_player_name(ada), get_player_name(phone), request_with_token(token).json["player"]] == [
        None,
        None,
        None,
    ]
    assert [sign_in_with_code(pending).code, sign_in_with_code(recovery).code] == ["wrong_code", None]


def test_one_device_too_many_signs_out_the_oldest_and_no_token(ada, monkeypatch):
    monkeypatch.setattr(sign_in, "MAX_DEVICE_COUNT", 2)
    token = create_token(ada)["token"]
    phone, tablet = sign_in_new_device(ada), sign_in_new_device(ada)
    assert [get_player_name(ada), get_player_name(phone), get_player_name(tablet)] == [None, "Ada", "Ada"]
    assert request_with_token(token).json["player"]


class TestApiTokens:
    def test_a_token_plays_until_it_is_revoked(self, ada, ben):
        created = create_token(ada)
        [listed] = ada.get("/api/me/account").assert_ok()["account"]["tokens"]
        assert (listed["id"], listed["label"]) == (created["id"], "My bot")
        assert ben.request("DELETE", f"/api/me/tokens/{created['id']}").status == 404
        request_with_token(created["token"], url="/api/me/wars").assert_ok()
        assert ada.request("DELETE", f"/api/me/tokens/{created['id']}").assert_ok()["tokens"] == []
        assert request_with_token(created["token"], url="/api/me/wars").status == 401

    def test_a_token_cannot_manage_the_account_even_as_a_cookie(self, ada):
        created = create_token(ada)
        bodies = {"name": {"name": "Eve"}, "mail": {"address": "eve@example.com"}, "confirmation": {"code": "0" * 8}}
        bodies["tokens"] = {"label": "Mine"}
        account_endpoints = [(method, path) for path, (method,), *_ in account_routes.router._routes]
        assert len(account_endpoints) >= 10
        for method, path in [*account_endpoints, ("DELETE", "/api/me"), ("POST", "/api/sign-out")]:
            url, body = path.replace("<token_id>", created["id"]), bodies.get(path.rpartition("/")[2], {})
            assert request_with_token(created["token"], method, url, body).code == "token_not_enough", path
            assert ApiClient({"session": created["token"]}).request(method, url, body).code == "token_not_enough", path

    def test_tokens_are_limited(self, ada):
        for _ in range(api_tokens.MAX_TOKEN_COUNT):
            create_token(ada)
        assert ada.post("/api/me/tokens", {"label": "One more"}).code == "too_many_tokens"
