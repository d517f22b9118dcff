"""Email alerts, unsubscribing and bounces."""

import json

import pytest

from conquest.core.clock import HOUR
from tests.support.chat_reader import post_chat_message
from tests.support.email_capture import confirm_address, get_email_text
from tests.support.handler_harness import invoke_handler
from tests.support.moto_fixtures import ORIGIN

FORM_HEADERS = {"content-type": "application/x-www-form-urlencoded", "origin": "https://mail.example"}


@pytest.fixture
def emails(ada, outbox, set_preferences):
    confirm_address(ada, outbox, "ada@example.org").assert_ok()
    set_preferences(mail=True).assert_ok()
    return outbox


def list_subjects(emails):
    return [email["Content"]["Simple"]["Subject"]["Data"].removeprefix("Conquest: ") for email in emails]


def get_unsubscribe_path(email):
    headers = {header["Name"]: header["Value"] for header in email["Content"]["Simple"]["Headers"]}
    assert headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    return headers["List-Unsubscribe"].strip("<>").removeprefix(ORIGIN)


def test_mail_goes_only_to_a_confirmed_address_whose_owner_asked(stack, ada, ben, cy, emails):
    confirm_address(ben, emails, "ben@example.org").assert_ok()
    cy.request("PUT", "/api/me/mail", {"address": "cy@example.org"}).assert_ok()
    cy.request("PUT", "/api/me/alerts", {"mail": True}).assert_ok()
    emails.clear()
    war = stack.start_war(ada, ben, cy)
    assert [email["Destination"]["ToAddresses"] for email in emails] == [["ada@example.org"]]
    assert f"{ORIGIN}/wars/{war}/\n" in get_email_text(emails[0])


def test_a_players_words_stay_as_they_were_typed(stack, ada, ben, emails):
    post_chat_message(ben, stack.start_war(ada, ben), "@Ada <b>it's</b> {{ 7*7 }} & more").assert_ok()
    stack.run_until_idle()
    assert "\n@Ada <b>it's</b> {{ 7*7 }} & more\n" in get_email_text(emails[-1])
    assert list(emails[-1]["Content"]["Simple"]["Body"]) == ["Text"]


def test_a_blitz_sends_three_mails_and_then_one_an_hour(stack, ada, ben, emails, advance_time):
    war = stack.start_war(ada, ben)
    for _ in range(4):
        stack.play_turn(war, ada, ben)
        advance_time(600)
    assert len(emails) == 3
    advance_time(HOUR)
    assert list_subjects(emails)[3:] == ["Turn 4 has rolled"]


def test_one_click_unsubscribes_with_no_cookie_and_looking_changes_nothing(stack, ada, ben, emails):
    war = stack.start_war(ada, ben)
    path, provider = get_unsubscribe_path(emails[0]), stack.create_guest()
    assert path in get_email_text(emails[0])
    assert "Stop mailing me" in provider.get(path).text
    for forged in (path.replace(ada.id, ben.id), path[:-1], path + "é", path.partition("?")[0]):
        assert provider.request("POST", forged, raw="List-Unsubscribe=One-Click", headers=FORM_HEADERS).status == 404
    assert ada.get("/api/me/alerts").assert_ok()["wishes"]["mail"]

    assert provider.request("POST", path, raw="List-Unsubscribe=One-Click", headers=FORM_HEADERS).status == 200
    stack.play_turn(war, ben)
    assert list_subjects(emails) == ["The war has begun"]


def test_a_queued_bounce_stops_the_mail_and_blocks_no_other_message(stack, ada, ben, emails):
    bounce = {"bounce": {"bounceType": "Permanent", "bouncedRecipients": [{"emailAddress": "ada@example.org"}]}}
    bodies = ["{broken", "Successfully validated SNS topic for Amazon SES event publishing.", json.dumps(bounce)]
    response = invoke_handler(
        "notifier", {"Records": [{"messageId": str(n), "body": body} for n, body in enumerate(bodies)]}
    )
    assert response["batchItemFailures"] == [{"itemIdentifier": "0"}]
    stack.start_war(ada, ben)
    assert emails == []
