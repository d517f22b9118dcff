"""The alert settings, the service worker and the installable app. No browser here talks to a real push service."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser_helpers import PHONE, find_axe_violations, post_json, register_player
from tests.support.handler_harness import generate_salt
from tests.support.push_server import PushDevice

IPHONE_USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile Safari/604.1"
)
PUSH_MANAGER_STUB = """
({endpoint, ...keys}) => {
  const subscription = {endpoint, toJSON: () => ({keys}), unsubscribe: async () => delete localStorage.key_given};
  PushManager.prototype.getSubscription = async () => (localStorage.key_given ? subscription : null);
  PushManager.prototype.subscribe = async (options) => {
    localStorage.key_given = options.applicationServerKey;
    return subscription;
  };
}"""
# Only a trusted click may focus a window, so the rejection of this synthetic event's promise is ignored.
NOTIFICATION_CLICK_SCRIPT = """(data) => dispatchEvent(Object.assign(new Event("notificationclick"), {
  notification: {data, close() {}}, waitUntil: (visit) => visit.catch(() => {}),
}))"""
LIST_NOTIFICATIONS_SCRIPT = (
    "async () => (await registration.getNotifications()).map((shown) => [shown.title, shown.body, shown.data])"
)


@pytest.fixture
def open_alerts(new_page):
    def open_page(**options):
        page = new_page(PHONE, **{"permissions": ["notifications"], **options})
        page.add_init_script(f"({PUSH_MANAGER_STUB})({json.dumps(PushDevice().subscription)})")
        register_player(page, "Ada")
        page.goto("/alerts/")
        return page

    return open_page


def get_alert_settings(page):
    return page.request.get("/api/me/alerts").json()


def test_alerts_are_turned_on_tuned_and_turned_off(open_alerts):
    page = open_alerts(timezone_id="Asia/Tokyo")
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("On for this device")).to_be_visible()
    assert page.evaluate("localStorage.key_given") == get_alert_settings(page)["push_key"]

    page.get_by_label("A turn rolls").uncheck()
    page.get_by_label("Hold alerts").check()
    with page.expect_response(lambda response: "07:30" in (response.request.post_data or "")):
        page.get_by_label("Until").fill("07:30")
    assert get_alert_settings(page)["wishes"] == {
        "kinds": ["reminder", "only_you", "mention"],
        "mail": False,
        "quiet": {"since": "22:00:00", "until": "07:30:00", "zone": "Asia/Tokyo"},
    }

    page.reload()
    expect(page.get_by_text("On for this device")).to_be_visible()
    expect(page.get_by_label("Until")).to_have_value("07:30")
    assert find_axe_violations(page) == []
    page.get_by_role("button", name="Turn off").click()
    expect(page.get_by_text("Off for this device")).to_be_visible()
    assert get_alert_settings(page)["this_device"] is None


def test_an_iphone_is_told_about_the_home_screen_until_it_is_there(open_alerts):
    page = open_alerts(user_agent=IPHONE_USER_AGENT)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("button", name="Turn on")).to_have_count(0)
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(page.get_by_role("button", name="Turn on")).to_be_enabled()


def test_the_worker_shows_every_push_as_text_and_one_for_each_thread(open_alerts, site):
    page = open_alerts()
    expect(page.get_by_role("button", name="Turn on")).to_be_enabled()
    page.evaluate("async () => { window.registration = await navigator.serviceWorker.ready }")
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda update: registrations.extend(update["registrations"]))
    devtools.send("ServiceWorker.enable")

    def wait_until(predicate):
        for _ in range(200):
            if predicate():
                return
            page.wait_for_timeout(50)
        raise AssertionError(page.evaluate(LIST_NOTIFICATIONS_SCRIPT))

    def deliver_push(data):
        registration = registrations[0]["registrationId"]
        devtools.send(
            "ServiceWorker.deliverPushMessage", {"origin": site.url, "registrationId": registration, "data": data}
        )
        # Lets the service worker finish showing the notification before the page lists notifications.
        page.wait_for_timeout(500)

    wait_until(lambda: registrations)
    for title in ("Turn 1 has rolled", "Turn 2 has rolled"):
        deliver_push(json.dumps({"title": title, "text": "<b>Ben</b>", "path": "/wars/1/", "thread": "1"}))
        wait_until(lambda title=title: page.evaluate(LIST_NOTIFICATIONS_SCRIPT) == [[title, "<b>Ben</b>", "/wars/1/"]])
    deliver_push("not JSON")
    wait_until(lambda: ["Conquest", "There is news from your wars.", "/"] in page.evaluate(LIST_NOTIFICATIONS_SCRIPT))


def test_a_tapped_mention_goes_to_the_talk_in_the_tab_that_is_open(open_alerts):
    page = open_alerts()
    expect(page.get_by_role("button", name="Turn on")).to_be_enabled()
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.context.service_workers[0].evaluate(NOTIFICATION_CLICK_SCRIPT, "/alerts/#talk")
    page.wait_for_url("**/alerts/#talk")


def test_the_link_in_a_mailed_alert_stops_the_mail(open_alerts, site):
    page = open_alerts()
    page.request.put("/api/me/mail", data={"address": "ada@example.org"})
    post_json(page, "/api/me/mail/confirmation", code=site.get_outbox()[0]["text"].split()[0])
    page.reload()
    page.get_by_role("button", name="Turn on").click()
    page.get_by_label("Mail alerts to ada@example.org").check()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    post_json(page, "/api/wars", terms={"seats": 2}, bots=["easy"], salt=generate_salt())
    site.advance(0)

    page.goto(site.get_outbox()[0]["text"].split()[-1])
    assert find_axe_violations(page) == []
    page.get_by_role("button", name="Stop mailing me").click()
    expect(page.get_by_role("heading", name="No more alerts by mail")).to_be_visible()
    assert not get_alert_settings(page)["wishes"]["mail"]


def test_the_site_can_be_installed(new_page):
    page = new_page()
    page.goto("/")
    result = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(result["data"])
    assert (result["errors"], manifest["display"], manifest["start_url"]) == ([], "standalone", "/")
    for icon in manifest["icons"]:
        measure_script = (
            "async (src) => { const i = new Image(); i.src = src; await i.decode(); return `${i.width}x${i.height}` }"
        )
        assert page.evaluate(measure_script, icon["src"]) == icon["sizes"]
