"""A finished war is compacted with nothing lost, and a closed table is deleted."""

import re

import pytest

from conquest.core.clock import DAY, HOUR
from conquest.games.registry import GAME_NAMES
from conquest.publish import s3
from conquest.publish.compaction import COMPACTION_DELAY_SECONDS
from conquest.store import retention_jobs, step_packing, steps, wars
from conquest.store.base import Item
from conquest.wars import retention
from conquest_functions.http.rate_limits import STANDARD_LIMIT, charge_archive_request
from tests.admin.test_restore import finish_restore, use_other_table
from tests.support.finished_war_factory import dump_table
from tests.support.gameplay_helpers import play_until_turn
from tests.support.handler_harness import generate_salt, invoke_handler
from tests.support.http_client import HttpPlayer, run_cli
from tests.support.local_server import run_local_server
from tests.support.moto_fixtures import clear_war_caches

VERSION_COMMENT = re.compile(r"<!-- [\d.-]+ -->\n$")


def fetch_archived_file(path, address="203.0.113.7", headers=None):
    event = {"rawPath": path, "headers": headers or {}, "requestContext": {"http": {"sourceIp": address}}}
    return invoke_handler("archive_api", event)


def read_war_files(stack, war_id):
    return {f"/{key}": VERSION_COMMENT.sub("", stack.read_file(key)) for key in s3.list_etags(f"wars/{war_id}/")}


def list_sort_keys(stack, war_id, prefix=""):
    keys = [item["sk"]["S"] for item in stack.items() if item["pk"]["S"] == f"WAR#{war_id}"]
    return [key for key in keys if key.startswith(prefix)]


def advance_to_compaction(stack):
    stack.advance_time(COMPACTION_DELAY_SECONDS)
    clear_war_caches()


@pytest.fixture
def war_id(stack, ada, ben):
    war_id = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 4})
    for _ in range(4):
        stack.play_turn(war_id, ada, ben)
    return war_id


def test_an_archived_dispatch_is_revalidated_by_its_etag_until_a_rename(stack, ada, war_id):
    advance_to_compaction(stack)
    path = f"/wars/{war_id}/dispatches/1/index.html"
    headers = {"if-none-match": f"W/{fetch_archived_file(path)['headers']['ETag']}"}
    unchanged = fetch_archived_file(path, headers=headers)
    assert (unchanged["statusCode"], unchanged["body"]) == (304, "")
    ada.request("PUT", "/api/me/name", {"name": "Adelaide"}).assert_ok()
    assert "Adelaide" in fetch_archived_file(path, headers=headers)["body"]


@pytest.mark.parametrize("game_name", GAME_NAMES)
def test_every_deleted_file_is_served_unchanged(stack, ada, monkeypatch, game_name):
    monkeypatch.setattr(step_packing, "MAX_STEP_COUNT", 3)
    war_id = stack.start_war(ada, bots=["easy"], game=game_name)
    play_until_turn(stack, war_id, [ada], 3)
    ada.post_action(war_id, "resign").assert_ok()
    stack.run_until_idle()
    war = wars.load_war(war_id)
    files, stored_steps = read_war_files(stack, war_id), list(steps.iterate_steps(war))
    sandbox_path = f"/api/wars/{war_id}/sandbox?step=1"
    position = ada.get(sandbox_path).assert_ok()

    advance_to_compaction(stack)

    deleted_paths = files.keys() - read_war_files(stack, war_id).keys()
    assert {f"/wars/{war_id}/record.json", f"/wars/{war_id}/dispatches/1/index.html"} < deleted_paths
    assert [path for path in files.keys() - deleted_paths if re.search("/(steps|revealed)/", path)] == []
    for path in deleted_paths:
        assert fetch_archived_file(path)["body"] == files[path], path
    assert all(key.startswith(f"STEP#{war.progress.step:06}") for key in list_sort_keys(stack, war_id, "STEP#"))
    assert list(steps.iterate_steps(war)) == stored_steps
    assert ada.get(sandbox_path).assert_ok() == position
    assert retention_jobs.list_due_war_ids(1) == []


def test_rename_republish_and_analysis_work_and_write_no_deleted_file(stack, ada, war_id):
    advance_to_compaction(stack)
    paths = read_war_files(stack, war_id).keys()
    dispatch_path = f"/wars/{war_id}/dispatches/2/index.html"
    s3.put_object(dispatch_path[1:], "Written during the compaction, for Ada", s3.CACHE_REVALIDATE)

    ada.request("PUT", "/api/me/name", {"name": "Zenobia"}).assert_ok()
    invoke_handler("admin", {"task": "republish"})
    stack.run_until_idle()

    files = read_war_files(stack, war_id)
    assert files.keys() == paths
    assert "Zenobia" in files[f"/wars/{war_id}/dispatches/index.html"]
    assert "Zenobia" in fetch_archived_file(dispatch_path)["body"]
    assert not stack.read_war_file(war_id)["preparing"]
    ada.post_action(war_id, "analysis").assert_ok()
    stack.run_until_idle()
    assert len(ada.post_action(war_id, "analysis").assert_ok()["analysis"]["turns"]) == 4


def test_only_existing_files_of_an_old_finished_war_are_rendered(stack, ada, ben, war_id):
    live_war_id = stack.start_war(ada, ben, game="realms", pace={"kind": "epic"})
    epoch = wars.load_war(war_id).epoch
    assert fetch_archived_file(f"/wars/{war_id}/e{epoch}/steps/0.json")["statusCode"] == 403
    advance_to_compaction(stack)
    names = [f"e{epoch + 1}/steps/0.json", f"e{epoch}/steps/5.json", f"e{epoch}/steps/01.json", "war.json"]
    names += [f"e{epoch}/revealed/0.json", "dispatches/5/index.html", "dispatches/0/index.html"]
    paths = [f"/wars/{war_id}/{name}" for name in names]
    paths += [f"/wars/{live_war_id}/e{epoch}/revealed/0.json", "/wars/missing/record.json"]
    assert [fetch_archived_file(path)["statusCode"] for path in paths] == [403] * len(paths)


def test_rendering_is_rate_limited_by_address_and_kind_of_file(stack, war_id):
    advance_to_compaction(stack)
    record_path = f"/wars/{war_id}/record.json"
    for _ in range(STANDARD_LIMIT.max_count - 1):
        charge_archive_request("203.0.113.7", is_step_file=False)
    names = ["record.json", "dispatches/1/index.html", f"e{wars.load_war(war_id).epoch}/steps/0.json", "talk/9.json"]
    assert [fetch_archived_file(f"/wars/{war_id}/{name}")["statusCode"] for name in names] == [200, 429, 200, 403]
    assert fetch_archived_file(record_path, "203.0.113.8")["statusCode"] == 200


def test_a_job_that_is_copied_before_its_head_item_deletes_no_step(stack, war_id):
    Item(steps.build_war_key(war_id), wars.HEAD_SORT_KEY).delete()
    expected = [key for key in list_sort_keys(stack, war_id) if key != retention_jobs.SORT_KEY]
    advance_to_compaction(stack)
    assert list_sort_keys(stack, war_id) == expected


def test_a_rematch_does_not_reuse_the_id_of_a_deleted_table(stack, ada, war_id):
    closed_id = ada.post_action(war_id, "rematch", salt=generate_salt()).assert_ok()["war"]
    ada.post_action(closed_id, "leave").assert_ok()
    stack.run_until_idle()
    stack.advance_time(60 * DAY)
    assert wars.find_war(closed_id) is None
    assert ada.post_action(war_id, "rematch", salt=generate_salt()).assert_ok()["war"] != closed_id


def test_a_reader_misses_no_step_that_is_packed_during_its_query(stack, war_id, monkeypatch):
    war = wars.load_war(war_id)
    expected = list(steps.iterate_steps(war))
    monkeypatch.setattr(step_packing, "MAX_STEP_COUNT", 1)
    reader = steps._iterate_steps_from(war, steps.build_step_key(0, 0), page_size=1)
    first_step = next(reader)
    assert not step_packing.pack_steps(war, deadline=0)
    assert list(steps.iterate_steps(war)) == expected
    second_step = next(reader)
    assert not step_packing.pack_steps(war, deadline=0)
    assert [first_step, second_step, *reader] == expected


def test_chunked_steps_are_readable_after_packing(stack, ada, ben, monkeypatch):
    monkeypatch.setattr(steps, "MAX_CHUNK_BYTES", 500)
    war_id = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 1})
    stack.play_turn(war_id, ada, ben)
    war = wars.load_war(war_id)
    expected = steps.load_step(war, 0)
    advance_to_compaction(stack)
    assert list_sort_keys(stack, war_id, "CHUNK#")
    assert steps.load_step(war, 0) == expected


def test_a_crashed_compaction_is_retried_by_the_sweep(stack, war_id, monkeypatch):
    record = stack.read_file(f"/wars/{war_id}/record.json")
    stack.clock.advance(COMPACTION_DELAY_SECONDS)
    with monkeypatch.context() as patch:
        patch.setattr(step_packing, "pack_steps", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            retention.run_batch(war_id)
    stack.advance_time(HOUR)
    assert len(list_sort_keys(stack, war_id, "STEP#")) == 1
    assert fetch_archived_file(f"/wars/{war_id}/record.json")["body"] == record


def test_a_compacted_war_is_restored_and_compacted_again(stack, war_id, monkeypatch):
    record = stack.read_file(f"/wars/{war_id}/record.json")
    advance_to_compaction(stack)
    war = wars.load_war(war_id)
    with use_other_table(monkeypatch):
        wars.save_war(war, war)
    assert finish_restore()["changed"] == 1
    stack.run_until_idle()
    assert stack.read_file(f"/wars/{war_id}/record.json") == record
    stack.advance_time(60)
    assert [path for path in read_war_files(stack, war_id) if "/steps/" in path] == []


def test_a_closed_table_is_deleted_with_its_chat(stack, ada):
    war_id = ada.open_table(seats=2)
    ada.post_action(war_id, "talk", text="Anyone?", key="a" * 16).assert_ok()
    ada.post_action(war_id, "leave").assert_ok()
    stack.run_until_idle()
    stack.advance_time(29 * DAY)
    assert stack.read_war_file(war_id)["status"] == "closed"
    stack.advance_time(30 * DAY)
    assert war_id not in dump_table(stack)
    assert read_war_files(stack, war_id) == {}
    ada.request("PUT", "/api/me/name", {"name": "Zenobia"}).assert_ok()
    removal = {"eventName": "REMOVE", "dynamodb": {"Keys": {"pk": {"S": f"WAR#{war_id}"}}, "SequenceNumber": "1"}}
    assert invoke_handler("resolver", {"Records": [removal]}) == {"batchItemFailures": []}


def test_a_compacted_war_keeps_its_urls_on_the_local_server():
    with run_local_server() as site:
        ada = HttpPlayer(site, "Ada")
        war_id = ada.start_war(bots=["easy"], pace={"kind": "blitz", "turns": 1})
        ada.submit_orders(war_id)
        step_path = f"{ada.read_war_file(war_id)['steps']}1.json"
        before = ada.http.get(step_path)

        site.advance(COMPACTION_DELAY_SECONDS + 60)

        after = ada.http.get(step_path)
        assert after.headers["etag"] != before.headers["etag"], "the archive must serve it, and not the bucket"
        assert (after.content, after.headers["cache-control"]) == (before.content, before.headers["cache-control"])
        assert ada.http.get(step_path, headers={"If-None-Match": after.headers["etag"]}).status_code == 304
        assert "Ada" in ada.http.get(f"/wars/{war_id}/dispatches/1/").text
        assert ada.http.get(f"/wars/{war_id}/dispatches/2/").status_code == 404
        assert run_cli("verify", f"{site.url}/wars/{war_id}/").returncode == 0
