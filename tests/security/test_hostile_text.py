"""Text from players and news feeds is escaped on every page."""

import json
from html.parser import HTMLParser

import pytest

from conquest.engine.news_inputs import Card, LocalEvent, Weather
from conquest.news import queries
from conquest.news.weather.forecast import Forecast
from conquest.store import steps, wars
from conquest.user_data import war_seats
from conquest.wars import weather_and_bonuses

MARKUP = "\"'></script></title><img src=x onerror=planted()>{{7*191}}"
STORY = {"name": "Storm", "kind": "storm", "headline": MARKUP, "outlet": MARKUP, "url": "javascript:planted()"}


class InjectionDetector(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.injections = []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.injections += [
            (tag, name) for name, value in attributes if name == "onerror" or "javascript:" in (value or "")
        ]


@pytest.fixture
def published(stack, ada, ben, monkeypatch):
    war = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 2})
    local = [
        LocalEvent(province=id_, effect="defense", value=1, **STORY)
        for id_ in steps.load_war_map(wars.load_war(war)).map.provinces
    ]
    forecast = Forecast(weather=Weather(cards=[Card(effect="money", value=1.5, **STORY)], local=local))
    for reader in (queries, weather_and_bonuses):
        monkeypatch.setattr(reader, "get_forecast", lambda day: forecast)
    # Bypasses name validation, so that the pages' escaping is tested in isolation.
    war_seats.rename_in_wars(ada.id, MARKUP)
    ben.post_action(war, "talk", text=MARKUP, key="a" * 16).assert_ok()
    stack.play_turn(war, ada, ben)
    live = stack.read_all_files()
    stack.play_turn(war, ada, ben)
    return [*live.items(), *stack.read_all_files().items()]


def test_names_chat_and_headlines_inject_nothing_into_any_page(published):
    pages = [(path, text) for path, text in published if path.endswith(".html")]
    assert len({path for path, text in pages if "planted" in text}) >= 5
    assert [(path, injections) for path, text in pages if (injections := InjectionDetector(text).injections)] == []
    assert [path for path, text in pages if "planted()&gt;1337" in text] == []


def test_every_item_and_public_file_has_a_format_version(stack, published):
    files = {path: json.loads(text) for path, text in published if path.endswith(".json")}
    assert [path for path, file in files.items() if "format" not in file] == []
    assert [item["sk"] for item in stack.items() if "format" not in item] == []
