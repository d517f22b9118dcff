"""Confirming addresses, signing in by email, and bounces."""

import pytest

from conquest.core import aws
from conquest.core.settings import get_settings
from conquest.players import accounts, email_addresses, email_sender
from tests.support.email_capture import SENDER, confirm_address, extract_email_code, get_email_text
from tests.support.handler_harness import ApiClient

ADDRESS = "ada@example.com"


def request_code(address=ADDRESS):
    return ApiClient().post("/api/sign-in/mail", {"address": address})


def sign_in_with_email(email):
    return ApiClient().post("/api/sign-in", {"code": extract_email_code(email)})


def set_address(client, address=ADDRESS):
    return client.request("PUT", "/api/me/mail", {"address": address})


def get_mail_address(client):
    return email_sender.get_deliverable_address(accounts.load_account(client.id))


def test_mail_is_off_by_default(ada):
    assert not ada.get("/api/me/account").assert_ok()["mail_is_on"]
    assert [set_address(ada).code, request_code().code] == ["mail_off", "mail_off"]


def test_a_confirmed_address_signs_its_owner_in_once(ada, outbox):
    confirm_address(ada, outbox, f"Ada <{ADDRESS}>").assert_ok()
    request_code(" ADA@Example.com\n").assert_ok()
    [email] = outbox
    assert email["Destination"] == {"ToAddresses": [ADDRESS]}
    assert sign_in_with_email(email).assert_ok()["player"]["id"] == ada.id
    assert sign_in_with_email(email).code == "wrong_code"


def test_an_unconfirmed_address_gets_one_nameless_mail_that_signs_nobody_in(ada, outbox):
    set_address(ada).assert_ok()
    assert request_code().assert_ok() == {"address": ADDRESS}
    [email] = outbox
    assert "Ada" not in get_email_text(email)
    assert sign_in_with_email(email).code == "wrong_code"
    assert get_mail_address(ada) is None


def test_a_code_confirms_only_the_address_that_it_went_to(ada, outbox):
    set_address(ada).assert_ok()
    set_address(ada, "victim@example.com").assert_ok()
    assert ada.post("/api/me/mail/confirmation", {"code": extract_email_code(outbox[0])}).code == "wrong_code"


def test_an_address_belongs_to_one_player_until_they_remove_it(ada, ben, outbox):
    confirm_address(ada, outbox, ADDRESS).assert_ok()
    assert confirm_address(ben, outbox, ADDRESS).code == "address_taken"
    request_code().assert_ok()
    ada.request("DELETE", "/api/me/mail").assert_ok()
    assert sign_in_with_email(outbox.pop()).code == "wrong_code"
    confirm_address(ben, outbox, ADDRESS).assert_ok()


@pytest.mark.parametrize("address", ["", "ada", "ada@example", f"{ADDRESS}\r\nBcc: eve@example.com", "é@example.com"])
def test_what_is_not_an_address_is_refused(ada, outbox, address):
    assert set_address(ada, address).code == "bad_address"
    assert outbox == []


def test_nobody_can_flood_an_address(ada, outbox):
    assert [set_address(ada).status for _ in range(6)] == [200] * 5 + [429]
    assert len(outbox) == 5


@pytest.mark.parametrize(
    ("event", "is_suppressed"),
    [
        ({"bounce": {"bounceType": "Permanent", "bouncedRecipients": [{"emailAddress": ADDRESS.upper()}]}}, True),
        ({"bounce": {"bounceType": "Transient", "bouncedRecipients": [{"emailAddress": ADDRESS}]}}, False),
        ({"complaint": {"complainedRecipients": [{"emailAddress": f"Ada <{ADDRESS}>"}]}}, True),
        ({"complaint": {"complainedRecipients": [{"emailAddress": "other@example.com"}]}}, False),
    ],
)
def test_mail_stops_on_a_bounce_or_complaint_until_confirmed_again(ada, outbox, event, is_suppressed):
    confirm_address(ada, outbox, ADDRESS).assert_ok()
    email_addresses.handle_ses_event(event)
    request_code().assert_ok()
    assert (outbox == []) == is_suppressed
    confirm_address(ada, outbox, ADDRESS).assert_ok()
    assert get_mail_address(ada) == ADDRESS


def test_an_alert_has_one_click_unsubscribe_and_reports_its_bounces(outbox, monkeypatch):
    monkeypatch.setattr(get_settings(), "mail_configuration_set", "events")
    email_sender.send_email(ADDRESS, "Your\r\nturn", "Report.", "https://conquest.example/api/stop")
    [email] = outbox
    assert email["ConfigurationSetName"] == "events"
    assert email["Content"]["Simple"]["Subject"]["Data"] == "Your turn"
    assert email["Content"]["Simple"]["Headers"] == [
        {"Name": "List-Unsubscribe", "Value": "<https://conquest.example/api/stop>"},
        {"Name": "List-Unsubscribe-Post", "Value": "List-Unsubscribe=One-Click"},
    ]


def test_a_mail_that_ses_refuses_is_reported_and_changes_nothing(ada, outbox):
    aws.get_ses_client().delete_email_identity(EmailIdentity=SENDER)
    assert set_address(ada).code == "mail_not_sent"
    assert accounts.load_account(ada.id).unconfirmed_address is None
