"""A war is grouped into parts in memory, and stored as the same flat JSON object as in format 1."""

import dataclasses
import json
import zlib

import pytest

from conquest.store import stored_names
from conquest.store.documents import dump_document, load_document
from conquest.store.models.war import War
from tests.compatibility.test_stored_values import BACKUP_PATHS, read_items


@pytest.fixture
def stored_wars():
    return [zlib.decompress(item["war"]["B"]) for item in read_items(BACKUP_PATHS[0]).values() if "war" in item]


def test_every_field_has_a_unique_stored_name():
    paths = set()
    for name, field in War.model_fields.items():
        if dataclasses.is_dataclass(field.annotation):
            paths |= {f"{name}.{part_field.name}" for part_field in dataclasses.fields(field.annotation)}
        elif not field.exclude:
            paths.add(name)
    assert paths == stored_names.WAR.keys()
    assert len(set(stored_names.WAR.values())) == len(paths)


def test_stored_keys_keep_their_order(stored_wars):
    assert stored_wars
    for stored_json in stored_wars:
        stored, written = json.loads(stored_json), json.loads(dump_document(load_document(War, stored_json)))
        assert [name for name in written if name in stored] == list(stored)


def test_updating_a_part_changes_only_the_named_field(stored_wars):
    war = load_document(War, stored_wars[0])
    assert war.with_clock(deadline=1).model_dump() == war.model_dump() | {"deadline": 1}
    with pytest.raises(TypeError, match="no_such_field"):
        war.with_clock(no_such_field=1)
