"""Private messages, blocks and the webhook form on the war page."""

from playwright.sync_api import expect

from tests.support.browser_helpers import PHONE, find_axe_violations, get_button, register_player, start_browser_war
from tests.support.webhook_server import SECRET_TOKEN, WEBHOOK_URLS


def send_private_text(page, text):
    composer = page.get_by_role("combobox", name="in private")
    composer.fill(text)
    composer.press("Enter")


def test_a_private_message_arrives_live_only_for_its_recipients(new_page):
    ada, ben, cy = pages = [new_page(), new_page(PHONE), new_page()]
    ada_name, ben_name, cy_name = map(register_player, pages, ("Ada", "Ben", "Cy"))
    start_browser_war(*pages, pace={"kind": "epic"})
    ada_log, ben_log, cy_log = (page.get_by_role("log", name="Private messages") for page in pages)

    expect(ada.get_by_text("Anyone watching can read this")).to_be_visible()
    ada.get_by_role("combobox", name="Say something").fill("A public draft")
    get_button(ada, f"Private: {ben_name}").click()
    expect(ada.get_by_text(f"Only {ben_name} can read this")).to_be_visible()
    expect(ada.get_by_role("combobox", name="in private")).to_have_value("")
    ada.route("**/messages", lambda route: (route.fetch(), route.abort()), times=1)
    send_private_text(ada, "<b>Attack at dawn</b>")

    ben.get_by_role("tab", name="Talk 1").click()
    get_button(ben, f"Private: {ada_name}, 1 unread").click()
    expect(ben_log).to_contain_text("<b>Attack at dawn</b>")
    expect(ben.get_by_role("tab", name="Talk", exact=True)).to_be_visible()
    send_private_text(ben, "Agreed")
    expect(ada_log).to_contain_text("Agreed")
    expect(ada_log.locator(".chat-message")).to_have_count(2)
    assert find_axe_violations(ben) == []

    get_button(ada, "Group…").click()
    for name in (ben_name, cy_name):
        ada.get_by_role("checkbox", name=name).check()
    get_button(ada, "Open the group").click()
    expect(ada_log.locator(".chat-message")).to_have_count(0)
    send_private_text(ada, "Peace for all")
    get_button(cy, f"Private: {ada_name} and {ben_name}, 1 unread").click()
    expect(cy_log).to_contain_text("Peace for all")
    assert "Attack at dawn" not in cy.content()

    ben.reload()
    ben.get_by_role("tab", name="Talk 1").click()
    get_button(ben, "Fold Marco").click()
    expect(ben.get_by_text("The war begins")).to_be_hidden()
    ben.get_by_text("lines from Marco").click()
    expect(ben.get_by_text("The war begins")).to_be_visible()


def test_a_host_sets_a_webhook_and_blocks_a_player(new_page):
    ada, ben = new_page(PHONE), new_page()
    _, ben_name = register_player(ada, "Ada"), register_player(ben, "Ben")
    start_browser_war(ada, ben, pace={"kind": "epic"})
    get_button(ada, "Menu").click()
    ada.get_by_text("Post to Discord or Slack").click()
    ada.get_by_label("Webhook address").fill("https://other.example/")
    get_button(ada, "Post there").click()
    expect(ada.get_by_text("A webhook address starts with")).to_be_visible()
    ada.get_by_label("Webhook address").fill(WEBHOOK_URLS["slack"])
    get_button(ada, "Post there").click()
    expect(ada.get_by_text("are posted to Slack")).to_be_visible()
    assert SECRET_TOKEN not in ada.content()

    ada.get_by_text("Block a player").click()
    get_button(ada, f"Block {ben_name}").click()
    get_button(ada, "Block").click()
    expect(get_button(ada, f"Blocked {ben_name}")).to_be_visible()
    assert find_axe_violations(ada) == []
    ada.goto("/account/")
    get_button(ada, f"Unblock {ben_name}").click()
    expect(ada.get_by_role("region", name="Blocked players")).to_have_count(0)
