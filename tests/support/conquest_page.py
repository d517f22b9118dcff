"""Page object for a Conquest war: input on the map, and API calls for setup."""

import gzip

from playwright.sync_api import expect

from tests.support.browser_helpers import post_json, wait_for_cooldown, wait_for_frame
from tests.support.handler_harness import generate_salt

MARKER_OFFSET_SCRIPT = """(board, id) => {
    const marker = board.querySelector(`[data-province="${id}"]`).getScreenCTM();
    const frame = board.getBoundingClientRect();
    const mapWidth = board.querySelector("svg").getBoundingClientRect().width / 3;
    const offsetX = marker.e - frame.x - frame.width / 2;
    const wrapCount = "wraps" in board.dataset ? Math.round(offsetX / mapWidth) : 0;
    return [offsetX - wrapCount * mapWidth, marker.f - frame.y - frame.height / 2];
}"""

# A drag that starts on one of the player's armies gives an order instead of panning.
PAN_ORIGIN_SCRIPT = f"""board => {{
    const ids = [...board.querySelectorAll(".marker")].map(marker => marker.dataset.province);
    const markers = ids.map(id => ({MARKER_OFFSET_SCRIPT})(board, id));
    const getClearance = ([x, y]) => Math.min(...markers.map(marker => Math.hypot(marker[0] - x, marker[1] - y)));
    const steps = [0, -16, 16, -32, 32, -48, 48];
    return steps.flatMap(y => steps.map(x => [x, y])).sort((a, b) => getClearance(b) - getClearance(a))[0];
}}"""


class ConquestPage:
    def __init__(self, page, war):
        self.page, self.war = page, war
        self.map = page.locator(".board.live")
        self.draft = page.get_by_role("list", name="Draft orders").get_by_role("listitem")
        expect(page.get_by_role("status").filter(has_text=" left")).to_be_visible()
        self.seat = page.request.get(f"/api/wars/{war}/seat").json()["seat"]
        self.names = {id_: cell["name"] for id_, cell in self.read_file("map.json")["provinces"].items()}
        self.capital = self.get_view()["generals"][self.seat]["capital"]

    def read_file(self, name):
        return self.page.request.get(f"/wars/{self.war}/{name}").json()

    def get_view(self):
        return self.read_file("war.json")["view"]

    def get_choices(self, *draft):
        return post_json(self.page, f"/api/wars/{self.war}/choices", orders=list(draft))["choices"]

    def post_orders(self, turn, *orders):
        post_json(self.page, f"/api/wars/{self.war}/orders", turn=turn, salt=generate_salt(), orders=list(orders))

    def fetch_submitted_orders(self):
        report = self.page.request.get(f"/api/wars/{self.war}/seat").json()["report"]
        return report and report["orders"]

    def get_button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def expect_turn(self, turn):
        expect(self.page.get_by_role("heading", level=1)).to_contain_text(f"Turn {turn}")

    def list_referenced_assets(self):
        """The URLs of the scripts and stylesheets that the page's tags reference."""
        tags = self.page.locator("script[src], link[rel=stylesheet], link[rel=modulepreload]")
        return tags.evaluate_all("tags => tags.map(tag => tag.src || tag.href)")

    def list_fetched_assets(self):
        urls = self.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return [url for url in urls if url.endswith((".js", ".css"))]

    def measure_gzip_kilobytes(self, urls):
        return sum(len(gzip.compress(self.page.request.get(url).body())) for url in set(urls)) / 1000

    def get_map_center(self):
        box = self.map.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def get_marker_offset(self, province):
        """The (x, y) offset in pixels from the viewport's center to the nearest copy of the province's marker."""
        return self.map.evaluate(MARKER_OFFSET_SCRIPT, province)

    def drag_map(self, x, y, dx, dy):
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=3)
        self.page.mouse.move(x + dx, y + dy)  # A pointer that is released in motion flings the map.
        self.page.mouse.up()

    def pan_map(self, dx, dy):
        """Drags from a point near the center that is clear of every marker."""
        (x, y), (origin_x, origin_y) = self.get_map_center(), self.map.evaluate(PAN_ORIGIN_SCRIPT)
        self.drag_map(x + origin_x, y + origin_y, dx, dy)

    def tap_province(self, province):
        wait_for_frame(self.page)
        (x, y), (dx, dy) = self.get_map_center(), self.get_marker_offset(province)
        if abs(dx) + abs(dy) > 20:
            self.pan_map(-dx, -dy)
            dx, dy = self.get_marker_offset(province)
        else:
            wait_for_cooldown(self.page)
        self.page.mouse.click(x + dx, y + dy)
        expect(self.get_province_card(province)).to_be_visible()

    def get_province_card(self, province):
        return self.page.get_by_role("region", name=self.names[province], exact=True)

    def add_order(self, text):
        """Clicks the button labeled `text`, and waits until the server has validated the new draft."""
        order_count = self.draft.count()
        with self.page.expect_response("**/choices"):
            self.get_button(text).click()
        expect(self.draft).to_have_count(order_count + 1)
        expect(self.page.locator(".add[aria-disabled=true]")).to_have_count(0)

    def recruit_in_capital(self):
        self.tap_province(self.capital)
        self.add_order(f"Recruit soldier in {self.names[self.capital]}")


def list_available_targets(choices, order_type):
    """The (source, target) pairs for which an order of `order_type` is available."""
    sources = [*choices["provinces"].items(), (None, choices["empire"])]
    return [
        (source, target)
        for source, offers in sources
        for offer in offers
        if offer["type"] == order_type
        for target in offer["targets"]
        if "unavailable" not in target
    ]
