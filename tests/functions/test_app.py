"""Origin checks, request parsing and partial batch failures."""

import base64
import gzip

import pytest

from tests.support.handler_harness import generate_salt, invoke_handler


def test_a_write_from_another_site_is_refused(stack, ada):
    response = ada.request(
        "POST", "/api/wars", {"salt": generate_salt()}, headers={"origin": "https://elsewhere.example"}
    )
    assert response.code == "foreign_origin"
    assert ada.get("/api/me/wars").assert_ok()["wars"] == []


def test_a_socket_from_another_site_is_refused(stack):
    assert (
        stack.send_socket_event("1", "$connect", headers={"Origin": "https://elsewhere.example"})["statusCode"] == 401
    )


@pytest.mark.parametrize(
    ("raw", "expected_error"),
    [
        ("{", "not JSON"),
        ("[" * 5000, "not JSON"),
        ('{"salt": NaN}', "not JSON"),
        ('{"salt": "\\ud800"}', "not JSON"),
        (" " * 70_000, "64 KB"),
        ("[]", "body"),
        ("", "body"),
        ('{"salt": "xyz"}', "salt"),
    ],
    ids=lambda value: value[:20],
)
def test_a_body_that_cannot_be_read_is_refused_with_its_cause(ada, raw, expected_error):
    response = ada.request("POST", "/api/wars", raw=raw)
    assert response.status == 422
    assert expected_error in response.json["message"]


def test_unknown_routes_wars_and_callers_are_rejected(stack, ada):
    assert ada.get("/api/nothing").code == "no_such_route"
    assert ada.get(f"/api/wars/{'0' * 20}/seat").code == "no_such_war"
    assert stack.create_guest().post("/api/wars", {"salt": generate_salt()}).status == 401


def test_one_bad_war_in_a_batch_is_retried_alone(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    ben.submit_orders(war).assert_ok()
    records = [{"eventSource": "aws:sqs", "messageId": body, "body": body} for body in ("missing", war)]
    assert invoke_handler("resolver", {"Records": records}) == {"batchItemFailures": [{"itemIdentifier": "missing"}]}
    assert stack.read_war_file(war)["turn"] == 2


def test_a_large_response_is_compressed_if_the_client_accepts_gzip(stack, ada, ben):
    path = f"/api/wars/{stack.start_war(ada, ben)}/view"
    plain = ada.get(path)
    compressed = ada.request("GET", path, headers={"accept-encoding": "br, gzip"})
    assert "Content-Encoding" not in plain.headers
    assert compressed.headers["Content-Encoding"] == "gzip"
    assert gzip.decompress(base64.b64decode(compressed.text)).decode() == plain.text
    assert ada.request("GET", path, headers={"accept-encoding": "gzip;q=0"}).text == plain.text


def test_a_small_response_is_not_compressed(ada):
    assert ada.request("GET", "/api/me/mutes", headers={"accept-encoding": "gzip"}).json == {"players": []}
