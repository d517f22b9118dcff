"""After a rollback, this release keeps the keys that a newer one added and refuses a newer format by name."""

import gzip
import json
import os
import zlib
from functools import reduce
from operator import getitem

import pytest

from conquest.core.errors import InvalidRequestError, RequestError
from conquest.games.registry import GAME_NAMES, get_game
from conquest.store import accounts, steps, wars
from conquest.store.documents import carry_unknown_keys, dump_document, load_document
from conquest.store.formats import FORMAT
from conquest.store.models.seat import Seat
from conquest.store.models.war_settings import WarSettings
from conquest_infra import backups
from conquest_infra.local.database import Database
from conquest_infra.verification.record_loader import read_record
from tests.support.handler_harness import generate_salt
from tests.support.moto_fixtures import get_dynamodb_client

NEW_KEY = "added_by_newer_release"
NEWER_FORMAT = FORMAT + 1


def get_item(pk, sk):
    return get_dynamodb_client().get_item(TableName=os.environ["TABLE_NAME"], Key={"pk": {"S": pk}, "sk": {"S": sk}})[
        "Item"
    ]


def put_item(item):
    get_dynamodb_client().put_item(TableName=os.environ["TABLE_NAME"], Item=item)


def unpack_json(item, attribute_name):
    return json.loads(zlib.decompress(item[attribute_name]["B"]))


def add_new_keys(pk, sk, attribute_name, paths):
    """Adds NEW_KEY to the item, and to the object at each of `paths` in its packed attribute."""
    item = get_item(pk, sk)
    document = unpack_json(item, attribute_name)
    for path in paths:
        reduce(getitem, path, document)[NEW_KEY] = list(path)
    put_item(item | {attribute_name: {"B": zlib.compress(json.dumps(document).encode())}, NEW_KEY: {"S": "kept"}})


def assert_new_keys(pk, sk, attribute_name, paths):
    item = get_item(pk, sk)
    document = unpack_json(item, attribute_name)
    assert item[NEW_KEY] == {"S": "kept"}
    assert [reduce(getitem, path, document).get(NEW_KEY) for path in paths] == list(map(list, paths))


def test_a_war_plays_on_and_keeps_unknown_keys_private(stack, ada, ben):
    war = stack.start_war(ada, ben)
    location = f"WAR#{war}", "HEAD", "war", [(), ("secrets",), ("terms",), ("terms", "pace"), ("seats", 1)]
    add_new_keys(*location)
    stack.play_turn(war, ada, ben)
    assert stack.read_war_file(war)["turn"] == 2
    assert_new_keys(*location)
    assert NEW_KEY not in "".join([*stack.read_all_files().values(), *ada.response_bodies])


def test_a_report_keeps_unknown_keys_when_its_war_is_saved(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    item = get_item(f"WAR#{war}", "HEAD")
    report = json.loads(item["reports"]["M"]["0"]["S"]) | {NEW_KEY: 1}
    put_item(item | {"reports": {"M": {"0": {"S": json.dumps(report)}}}})
    loaded = wars.load_war(war)
    wars.save_war(loaded, loaded.increment_render_revision())
    assert json.loads(get_item(f"WAR#{war}", "HEAD")["reports"]["M"]["0"]["S"]) == report


def test_an_account_keeps_unknown_keys(ada):
    location = f"PLAYER#{ada.id}", "ACCOUNT", "account", [(), ("record",), ("credentials", 0)]
    add_new_keys(*location)
    account = accounts.find_account(ada.id)
    accounts.save_account(account, account.copy_with(joined_at=1))
    assert accounts.find_account(ada.id).joined_at == 1
    assert_new_keys(*location)


def test_an_unknown_key_moves_with_its_list_element():
    summary = {"id": "1", "terms": {}, "host": None, "invitation": "", "opened_at": 0}
    secrets = {"next": "", "root": "", "links": 0, "sealed": ""}
    seats = [{"name": "Ada"}, {"name": "Ben", NEW_KEY: 1}]
    war = load_document(wars.War, json.dumps(summary | {"secrets": secrets, "seats": seats}))
    written = json.loads(dump_document(war.copy_with(seats=[war.seats[1], Seat(name="Cy")])))
    assert [seat.get(NEW_KEY) for seat in written["seats"]] == [1, None]


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_game_state_keeps_unknown_keys_in_the_next_step(stack, ada, ben, game):
    war = stack.start_war(ada, ben, game=game)
    before = wars.load_war(war)
    step = steps.load_latest_step(before)
    newer_step = step.copy_with(state=step.state | {NEW_KEY: 1})
    steps.build_step_item(war, newer_step).save()
    steps.cache_step(before, newer_step)
    add_new_keys(f"WAR#{war}", "HEAD", "war", [("terms", "options")])
    ben.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    assert stack.read_war_file(war)["step"] > before.progress.step
    assert steps.load_latest_step(wars.load_war(war)).state[NEW_KEY] == 1


def test_unknown_keys_nested_in_a_game_state_are_carried():
    codec = get_game("conquest").state_codec
    previous = {"generals": [{}, {NEW_KEY: 1}], "provinces": {"lima": {NEW_KEY: 2}, "cali": {NEW_KEY: 3}}}
    following = {"generals": [{"money": 5}, {"money": 6}], "provinces": {"lima": {"owner": 0}}}
    carry_unknown_keys(codec, previous, following)
    assert following == {
        "generals": [{"money": 5}, {"money": 6, NEW_KEY: 1}],
        "provinces": {"lima": {"owner": 0, NEW_KEY: 2}},
    }


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("terms", [{NEW_KEY: 1}, {"options": {NEW_KEY: 1}}, {"pace": {"kind": "weekly", NEW_KEY: 1}}])
def test_a_request_for_a_table_refuses_unknown_keys(ada, game, terms):
    response = ada.post("/api/wars", {"terms": {"game": game, **terms}, "salt": generate_salt()})
    assert (response.code, NEW_KEY in response.text) == ("malformed", True)


def test_submitted_orders_refuse_unknown_keys(stack, ada, ben):
    response = ada.submit_orders(stack.start_war(ada, ben), [{"type": "politick", "province": "lima", NEW_KEY: 1}])
    assert (response.code, NEW_KEY in response.text) == ("malformed", True)


def test_copy_with_rejects_an_unknown_field():
    with pytest.raises(TypeError, match="WarSettings has no field named no_such_field"):
        WarSettings().copy_with(seats=3, no_such_field=1)


def test_an_item_in_a_newer_format_is_refused_and_unchanged(stack, ada, ben):
    war = stack.start_war(ada, ben)
    item = get_item(f"WAR#{war}", "HEAD") | {"format": {"N": str(NEWER_FORMAT)}, "war": {"B": b"another encoding"}}
    put_item(item)
    response = ada.post_action(war, "resign")
    assert (response.code, f"format {NEWER_FORMAT}" in response.text) == ("newer_format", True)
    with pytest.raises(RequestError, match=f"format {NEWER_FORMAT}"):
        wars.load_wars([war])
    assert get_item(f"WAR#{war}", "HEAD") == item


@pytest.mark.parametrize(("backup_format", "item_format"), [(NEWER_FORMAT, FORMAT), (FORMAT, NEWER_FORMAT)])
def test_a_backup_in_a_newer_format_is_refused_and_restores_nothing(tmp_path, backup_format, item_format):
    item = {"pk": {"S": "SITE"}, "sk": {"S": "HOME"}, "format": {"N": str(item_format)}}
    entries = [{"conquest_backup": backup_format}, {"Item": item}, {"complete": True}]
    backup_path = tmp_path / "backup.jsonl.gz"
    backup_path.write_bytes(gzip.compress("\n".join(map(json.dumps, entries)).encode()))
    database = Database(tmp_path)
    database.execute_sql("INSERT INTO items VALUES ('existing', 'item', '{}')")
    with pytest.raises(backups.BackupError, match=f"is in format {NEWER_FORMAT}, from a newer release"):
        backups.restore_backup(database, backup_path)
    assert database.execute_sql("SELECT pk FROM items") == [("existing",)]
    database.close()


def test_a_record_in_a_newer_format_is_refused(tmp_path):
    record_path = tmp_path / "record.json"
    record_path.write_text(json.dumps({NEW_KEY: 1, "format": 2}))
    with pytest.raises(InvalidRequestError, match=r"record\.json is in format 2, from a newer release"):
        read_record(str(record_path))
