"""Input events with explicit timestamps, so that the interval between two taps does not depend on the CPU load."""

import time

from tests.support.browser_helpers import wait_for_cooldown, wait_for_frame


class DoubleTap:
    """Sends the first tap to `control` at once. `send_second_tap` repeats it at the same position."""

    def __init__(self, control, input_type):
        self.page, self.input_type = control.page, input_type
        self.session = self.page.context.new_cdp_session(self.page)
        wait_for_cooldown(self.page)
        control.scroll_into_view_if_needed()
        if input_type == "keyboard":
            control.focus()
        box = control.bounding_box()
        self.point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.first_timestamp = time.time()
        self.send_tap(self.first_timestamp)

    def send_second_tap(self, interval_ms):
        self.send_tap(self.first_timestamp + interval_ms / 1000)

    def send_tap(self, timestamp):
        mouse = {**self.point, "button": "left", "clickCount": 1}
        key = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}
        method, *events = {
            "mouse": ("Mouse", {"type": "mousePressed", **mouse}, {"type": "mouseReleased", **mouse}),
            "touch": (
                "Touch",
                {"type": "touchStart", "touchPoints": [self.point]},
                {"type": "touchEnd", "touchPoints": []},
            ),
            "keyboard": ("Key", {"type": "keyDown", "text": "\r", **key}, {"type": "keyUp", **key}),
        }[self.input_type]
        for event in events:
            self.session.send(f"Input.dispatch{method}Event", {**event, "timestamp": timestamp})
        wait_for_frame(self.page)
