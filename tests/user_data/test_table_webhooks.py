"""A table's webhook belongs to the host who set it."""

from conquest.core.clock import HOUR
from conquest.store import wars, webhooks
from conquest.store.models.war_name import generate_war_name
from conquest.store.models.webhooks import WebhookOwner
from conquest.wars.deadlines import IDLE_TIMEOUT_SECONDS
from conquest.wars.ready_check import CONFIRMATION_SECONDS
from tests.support.handler_harness import invoke_handler

URL = "https://discord.com/api/webhooks/123456789012345678/" + "a" * 68


def set_webhook(host, war):
    host.request("PUT", f"/api/wars/{war}/webhook", {"url": URL}).assert_ok()


def assert_webhook_is_removed(war):
    webhook = webhooks.find_webhook(WebhookOwner("war", war))
    assert (webhook.url, webhook.author) == (None, None)


def test_webhook_is_exported_without_its_url_and_removed_with_its_author(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    set_webhook(ada, war)
    export = ada.get("/api/me/export")
    assert [(row["war"], row["service"]) for row in export.json["table_webhooks"]] == [(war, "discord")]
    assert URL not in export.text
    assert ben.get("/api/me/export").json["table_webhooks"] == []
    ada.request("DELETE", "/api/me").assert_ok()
    stack.advance_time(60)
    assert_webhook_is_removed(war)


def test_webhook_is_removed_when_its_author_leaves_the_table(ada, ben):
    war = ada.open_table(seats=3)
    ben.join(war).assert_ok()
    set_webhook(ada, war)
    ada.post_action(war, "leave").assert_ok()
    assert_webhook_is_removed(war)


def test_webhook_is_removed_when_its_author_is_banned(ada, ben):
    war = ada.open_table(seats=3)
    ben.join(war).assert_ok()
    set_webhook(ada, war)
    assert invoke_handler("admin", {"task": "ban", "name": "Ada"}) == {"result": {"banned": "Ada"}}
    assert_webhook_is_removed(war)


def test_webhook_is_removed_when_its_author_misses_a_ready_check(stack, ada, ben):
    war = ada.open_table(pace={"kind": "blitz", "turn_minutes": 15})
    set_webhook(ada, war)
    stack.clock.advance(HOUR)
    ben.join(war).assert_ok()
    stack.advance_time(CONFIRMATION_SECONDS)
    assert wars.load_war(war).players == [ben.id]
    assert_webhook_is_removed(war)


def test_a_table_that_closes_for_inactivity_keeps_neither_the_webhook_nor_the_name_of_its_host(stack, ada):
    war = ada.open_table(seats=3)
    set_webhook(ada, war)
    ada.request("PUT", f"/api/wars/{war}/name", {"name": "At 12 Elm Street"}).assert_ok()
    stack.advance_time(IDLE_TIMEOUT_SECONDS)
    assert stack.read_war_file(war)["name"] == generate_war_name(war)
    assert_webhook_is_removed(war)
