"""The priced workload: five simulated match pages, which make the same requests as the browser code.

It imports nothing from the product, so that `release_cost` can run it against release 0.1.0.
"""

import base64
import gzip
import json
import secrets
from collections import Counter, defaultdict
from contextlib import contextmanager
from random import Random

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

SEATS = 5
PREVIEW_COUNT = 5
MINUTES_OPEN = 10
HEARTBEAT_SECONDS = 270
PREVIEW_INTERVAL_SECONDS = 15
"""Longer than the server caches the weather."""
HEADER_BYTES = 500
HOUR, DAY = 3600, 86_400
TURN_HOURS = (23, 20, 17, 14, 11, 8, 5, 2)
"""Turns are 21 hours apart: each but the first follows a midnight, and none reaches its reminder or its deadline."""
MEASURED_TURN_COUNT = len(TURN_HOURS) - 1


def build_push_subscription():
    """Both harnesses replace the push transport, so the endpoint is never contacted."""
    point = (
        ec.generate_private_key(ec.SECP256R1()).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    p256dh, auth = (base64.urlsafe_b64encode(key).decode().rstrip("=") for key in (point, secrets.token_bytes(16)))
    return {"endpoint": "https://fcm.googleapis.com/benchmark", "p256dh": p256dh, "auth": auth}


class SimulatedPage:
    """Subclasses implement the requests that differ between releases."""

    def __init__(self, harness, client, war_id):
        self.harness, self.client, self.id = harness, client, war_id
        self.path = f"/api/wars/{war_id}"
        self.notifications = []

    def request_seat_data(self):
        """Sends the requests of a page load other than for the page, `war.json` and the socket. Returns the choices."""
        raise NotImplementedError

    def request_preview(self, orders):
        raise NotImplementedError

    def handle_submission(self):
        """Sends the requests that follow this page's submission."""

    def load(self):
        """The browser's cache holds the hashed scripts and styles, and the steps that it has already shown."""
        self.harness.fetch(f"/wars/{self.id}/")
        self.war = self.harness.fetch_war_document(self.id)
        self.socket = secrets.token_hex(4)
        self.harness.open_socket(self.socket, self.notifications.append)
        self.harness.meter.used.update({"CloudFront requests": 1})
        cookie = "; ".join(f"{name}={value}" for name, value in self.client.cookies.items())
        self._send_socket_event("$connect", headers={"Origin": self.harness.origin, "Cookie": cookie})
        self.send_heartbeat(answer=True)
        self.revalidate_file(reaches_bucket=True)  # `war.json` again, for a change made before the subscription.
        self.choices = self.request_seat_data()

    def close(self):
        self._send_socket_event("$disconnect")
        self.process_notifications()

    def revalidate_file(self, *, reaches_bucket):
        """Meters a conditional request that gets a 304."""
        self.harness.meter.used.update(
            {"CloudFront requests": 1, "CloudFront MB": HEADER_BYTES / 1e6, "S3 GETs and HEADs": int(reaches_bucket)}
        )

    def call_api(self, method, url, body=None):
        response = self.client.request(method, url, body, headers={"accept-encoding": "gzip, br"})
        assert response.status == 200, response.text
        is_compressed = "Content-Encoding" in response.headers
        return json.loads(gzip.decompress(base64.b64decode(response.text)) if is_compressed else response.text)

    def request_choices(self):
        return self.call_api("POST", f"{self.path}/choices", {"orders": []})["choices"]

    def submit_orders(self, orders):
        body = {"turn": self.war["turn"], "salt": secrets.token_hex(16), "orders": orders}
        self.call_api("POST", f"{self.path}/orders", body)
        self.handle_submission()

    def send_heartbeat(self, *, answer, visible=True):
        self.harness.meter.used["socket messages"] += 1
        self._send_socket_event("$default", body=json.dumps({"watch": self.id, "visible": visible, "answer": answer}))

    def process_notifications(self):
        while self.notifications:
            frame = self.notifications.pop(0)
            self.harness.meter.used["CloudFront MB"] += len(frame) / 1e6  # WebSocket frames are not compressed.
            notification, previous = json.loads(frame), self.war
            if notification.keys() & {"watching", "last_said", "checkmarks"}:
                continue
            self.war = notification.get("pointer") or self.harness.fetch_war_document(self.id)
            if self.war["step"] > previous["step"]:
                self.harness.fetch(f"{self.war['steps']}{self.war['step']}.json")
                self.choices = self.request_choices()

    def _send_socket_event(self, route, **event):
        self.harness.invoke(
            "websocket_api", {"requestContext": {"connectionId": self.socket, "routeKey": route}, **event}
        )


class Workload:
    """A public five-player war of Conquest with daily turns and no turn limit. Its host has push alerts."""

    page_class = SimulatedPage

    def __init__(self, harness, seed=0):
        self.harness, self._rng = harness, Random(seed)
        self.usage = defaultdict(Counter)
        """By activity, then by billed resource."""
        self._advance_to_hour(TURN_HOURS[-1])
        host, *guests = clients = [self.create_player() for _ in range(SEATS)]
        assert host.request("PUT", "/api/me/alerts/device", build_push_subscription()).status == 200
        self.id = host.open_table(seats=SEATS, pace={"kind": "blitz", "turns": None})
        for guest in guests:
            assert guest.join(self.id).status == 200
        harness.run_until_idle()
        self.pages = [self.page_class(harness, client, self.id) for client in clients]
        self._load_pages()

    def create_player(self):
        raise NotImplementedError

    def sample_orders(self, choices, rng):
        """Returns random orders for the `choices` of a response, as JSON."""
        raise NotImplementedError

    def choose_orders(self, page):
        """Returns only recruit and move orders, so that all five generals survive to turn 300."""
        order_count = page.choices["orders_left"]
        orders = self.sample_orders(page.choices | {"orders_left": 8 * order_count}, self._rng)
        return [order for order in orders if order["type"] in ("recruit", "move")][:order_count]

    def run_until_idle(self):
        self.harness.run_until_idle()
        for page in self.pages:
            page.process_notifications()

    def play_turn(self):
        """Every page is open throughout. Real submissions are minutes apart, so a sweep follows each."""
        turn = self.pages[0].war["turn"]
        for page in self.pages:
            orders = self.choose_orders(page)
            with self._meter_activity("Previews and drafts"):
                for number in range(1, PREVIEW_COUNT + 1):
                    self.harness.advance_clock(PREVIEW_INTERVAL_SECONDS)
                    page.request_preview(orders[: len(orders) * number // PREVIEW_COUNT])
            with self._meter_activity("Submissions and their status"):
                page.submit_orders(orders)
            with self._meter_activity("The new turn" if page is self.pages[-1] else "Submissions and their status"):
                self.run_until_idle()
            with self._meter_activity("The sweep"):
                self.harness.run_sweep()
        assert self.pages[0].war["turn"] == turn + 1

    def measure_turn_usage(self):
        """Plays a turn at each of TURN_HOURS. Returns the mean `usage` of all but the first."""
        for hour in TURN_HOURS:
            if hour == TURN_HOURS[1]:
                self.usage.clear()
            self._play_day(hour)
        return {
            activity: {resource: amount / MEASURED_TURN_COUNT for resource, amount in usage.items()}
            for activity, usage in self.usage.items()
        }

    def _play_day(self, hour):
        with self._meter_activity("Page loads"):
            for page in self.pages:
                page.close()
        if hour != TURN_HOURS[0]:
            self._advance_to_hour(0)
            with self._meter_activity("Midnight"):
                self.harness.run_sweep()
        self._advance_to_hour(hour)
        with self._meter_activity("Page loads"):
            self._load_pages()
        self.play_turn()
        with self._meter_activity("Open sockets"):
            for page in self.pages:
                self.harness.meter.used["socket minutes"] += MINUTES_OPEN
                for _ in range(MINUTES_OPEN * 60 // HEARTBEAT_SECONDS):
                    page.send_heartbeat(answer=False)  # A page that has received an update asks for no answer.

    def _load_pages(self):
        for page in self.pages:
            page.load()
        self.run_until_idle()

    def _advance_to_hour(self, hour):
        """The news job is not metered: it runs once a day for the whole site."""
        self.harness.advance_clock((hour * HOUR - self.harness.get_time()) % DAY)
        if hour == 0:
            self.harness.invoke("news_daily", {})
            self.harness.run_until_idle()

    @contextmanager
    def _meter_activity(self, activity):
        self.harness.meter.reset()
        yield
        self.usage[activity].update(self.harness.meter.used)
