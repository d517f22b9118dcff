"""Every value that an earlier release stored is read by today's models and written back unchanged.

Unknown keys are dropped here instead of preserved, so that a renamed field cannot pass as a newer release's key.
"""

import gzip
import json
import re
import zlib
from base64 import b64decode
from dataclasses import dataclass
from pathlib import Path

import pytest
from pydantic import Field, TypeAdapter

from conquest.games.conquest.events import Event
from conquest.games.conquest.scenarios.models import Scenario
from conquest.games.conquest.scenarios.transcript import ResultState
from conquest.games.registry import GAME_NAMES, get_game
from conquest.store import daily, news, wars
from conquest.store.base import CompressedJsonAttribute
from conquest.store.models.seat import Seat, Submission
from conquest.store.models.war import WarSummary
from tests.compatibility import catalog
from tests.compatibility.item_kinds import ABSTRACT_ITEM_CLASSES, ITEM_CLASSES_BY_KEY

BACKUP_PATHS = sorted(Path(__file__).parent.glob("format-*/backup.jsonl.gz"))


def read_items(backup_path):
    """Each item by "pk sk", with binary attributes decoded from base64."""
    entries = map(json.loads, gzip.decompress(backup_path.read_bytes()).splitlines())
    return {
        f"{item['pk']['S']} {item['sk']['S']}": {
            name: {"B": b64decode(value["B"])} if "B" in value else value for name, value in item.items()
        }
        for entry in entries
        if (item := entry.get("Item"))
    }


def unpack_json(attribute_value):
    return json.loads(zlib.decompress(attribute_value["B"]))


def find_differences(stored, written, path):
    """Yields each key or value of `stored` that `written` lacks. `written` may have more keys."""
    if isinstance(stored, dict) and isinstance(written, dict):
        for key, value in stored.items():
            if key in written:
                yield from find_differences(value, written[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing"
    elif isinstance(stored, list) and isinstance(written, list) and len(stored) == len(written):
        for index, pair in enumerate(zip(stored, written, strict=True)):
            yield from find_differences(*pair, f"{path}[{index}]")
    elif stored != written or isinstance(stored, bool) != isinstance(written, bool):
        yield f"{path} was {stored!r} and is {written!r}"


def compare_round_trip(adapter, stored, path):
    loaded = adapter.validate_json(json.dumps(stored), extra="ignore")
    return list(find_differences(stored, adapter.dump_python(loaded, mode="json", by_alias=True), path))


def compare_attributes(item_class, item, key):
    """Packed attributes are compared by `list_documents`, since compressed bytes differ once a field is added."""
    written = item_class.from_raw_data(item).serialize()
    declared = catalog.get_stored_attributes(item_class)
    stored = {
        name: value for name, value in item.items() if not isinstance(declared.get(name), CompressedJsonAttribute)
    }
    return list(find_differences(stored, {name: written[name] for name in written.keys() & declared.keys()}, key))


def list_documents(item_class, item):
    """Yields (label, model, stored JSON) for each document in `item`."""
    for name, attribute in catalog.get_stored_attributes(item_class).items():
        if isinstance(attribute, CompressedJsonAttribute) and name in item:
            yield name, attribute.model, unpack_json(item[name])
    if item_class is news.NewsItem:
        yield "body", catalog.find_news_models()[item["pk"]["S"].rpartition("#")[2]], unpack_json(item["body"])
    if item_class is daily.RecordItem:
        yield "body", catalog.find_daily_record_model(), unpack_json(item["body"])
    if item_class is wars.HeadItem:
        if "summary" in item:  # A private war is not listed.
            yield "summary", WarSummary, json.loads(item["summary"]["S"])
        for seat, report in item["reports"]["M"].items():
            yield f"reports.{seat}", Submission, json.loads(report["S"])


def list_game_values(item):
    """Yields (part, stored JSON) for each value in `item` that only its game can read."""
    if "war" in item:
        yield "options", unpack_json(item["war"])["terms"]["options"]
        for report in item["reports"]["M"].values():
            yield "orders", json.loads(report["S"])["orders"]
    if "step" in item:
        step = unpack_json(item["step"])
        yield "state", step["state"]
        yield "events", step["events"]
        for orders in (*step["moves"], *step["reported"].values()):
            yield "orders", orders
        yield from (step["transcript"] or {}).items()


@pytest.fixture(params=BACKUP_PATHS, ids=lambda path: path.parent.name)
def items(request):
    return read_items(request.param)


def test_the_newest_fixture_holds_every_kind_of_item():
    """A new kind needs a pattern in item_kinds.py, a step in fixture_features.py, and a new fixture."""
    keys = read_items(BACKUP_PATHS[-1])
    assert [pattern for pattern in ITEM_CLASSES_BY_KEY if not any(re.fullmatch(pattern, key) for key in keys)] == []
    assert set(ITEM_CLASSES_BY_KEY.values()) == catalog.list_item_classes() - ABSTRACT_ITEM_CLASSES


def test_every_attribute_and_document_survives_a_round_trip(items):
    differences = []
    for key, item in items.items():
        [item_class] = [candidate for pattern, candidate in ITEM_CLASSES_BY_KEY.items() if re.fullmatch(pattern, key)]
        differences += compare_attributes(item_class, item, key)
        for label, model, stored in list_documents(item_class, item):
            differences += compare_round_trip(TypeAdapter(model), stored, f"{key} {label}")
    assert differences == []


@dataclass
class Result(ResultState):
    ledger: list[Event]


def test_every_game_value_survives_a_round_trip(items):
    transcript_adapters = {"scenario": TypeAdapter(Scenario), "result": TypeAdapter(Result)}
    differences, compared_parts = [], set()
    for key, item in items.items():
        for part, stored in list_game_values(item):
            game = get_game(unpack_json(items[f"{item['pk']['S']} HEAD"]["war"])["terms"]["game"])
            adapter = transcript_adapters.get(part) or catalog.get_codecs_by_part(game)[part].adapter
            differences += compare_round_trip(adapter, stored, f"{key} {game.name} {part}")
            compared_parts.add((game.name, part))
    assert differences == []
    assert compared_parts >= {(name, part) for name in GAME_NAMES for part in catalog.GAME_PARTS}


def test_a_renamed_field_that_loads_its_default_is_reported():
    class RenamedSeat(Seat):
        turns_reported: int = Field(default=0, alias="reported_turn_count")

    stored = {"name": "Ada", "turns_reported": 5}
    assert compare_round_trip(TypeAdapter(RenamedSeat), stored, "seat") == ["seat.turns_reported is missing"]
