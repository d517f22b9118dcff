"""Work that is proportional to a war's length runs once, in resumable background batches, after the result."""

import os
from collections import Counter
from unittest.mock import Mock

import pytest

from conquest.core import aws
from conquest.games.registry import GAME_NAMES
from conquest.orchestration import stream_consumer
from conquest.publish import dispatch_pages, history, s3
from conquest.publish.step_files import build_step_file
from conquest.store import history_jobs, steps, wars
from conquest.wars import history_job
from conquest.wars.publishing import publish_files
from tests.support.gameplay_helpers import play_move, play_until_turn, verify_record
from tests.support.handler_harness import generate_salt, invoke_handler
from tests.support.races import inject_before


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr(history, "INLINE_REVISION_LIMIT", 0)
    monkeypatch.setattr(history, "BATCH_STEP_COUNT", 2)


@pytest.fixture
def write_counts(monkeypatch):
    counts, put = Counter(), s3._put_with_metadata
    monkeypatch.setattr(
        s3, "_put_with_metadata", lambda key, *args, **kwargs: (put(key, *args, **kwargs), counts.update([key]))
    )
    return counts


def start_played_war(stack, player, game):
    war_id = stack.start_war(player, bots=["easy"], game=game)
    play_until_turn(stack, war_id, [player], 4)
    return war_id


def assert_step_files_exist(stack, war_id):
    pointer, files = stack.read_war_file(war_id), stack.read_all_files()
    assert {f"{pointer['steps']}{number}.json" for number in range(pointer["step"] + 1)} <= set(files)


def drop_history_messages():
    aws.get_sqs_client().purge_queue(QueueUrl=os.environ["HISTORY_QUEUE_URL"])


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_long_war_publishes_its_result_before_its_history(stack, ada, small_batches, write_counts, game):
    war_id = start_played_war(stack, ada, game)
    ada.post_action(war_id, "resign").assert_ok()
    stack.run_stream()

    pointer = stack.read_war_file(war_id)
    assert (pointer["status"], pointer["preparing"]) == ("finished", True)
    assert "The war in review is being prepared" in stack.read_file(f"/wars/{war_id}/dispatches/")
    assert f"/wars/{war_id}/record.json" not in stack.read_all_files()
    assert_step_files_exist(stack, war_id)

    write_counts.clear()
    batch_count = 0
    while stack.run_queue("history"):
        batch_count += 1
    stack.run_until_idle()

    assert batch_count == pointer["step"] // 2 + 2
    assert set(write_counts.values()) == {1}
    assert not stack.read_war_file(war_id)["preparing"]
    assert ("revealed" in stack.read_war_file(war_id)["steps"]) == (game in ("domination", "realms"))
    assert "being prepared" not in stack.read_file(f"/wars/{war_id}/dispatches/")
    assert_step_files_exist(stack, war_id)
    verify_record(stack, war_id)


def test_a_short_war_is_complete_when_it_shows_as_finished(stack, ada):
    war_id = start_played_war(stack, ada, "domination")
    ada.post_action(war_id, "resign").assert_ok()
    stack.run_stream()
    assert not stack.read_war_file(war_id)["preparing"]
    assert "revealed" in stack.read_war_file(war_id)["steps"]
    assert_step_files_exist(stack, war_id)
    verify_record(stack, war_id)
    assert stack.run_queue("history") == 0


def test_a_job_whose_message_is_lost_resumes_from_its_saved_step(stack, ada, small_batches, write_counts):
    war_id = start_played_war(stack, ada, "domination")
    ada.post_action(war_id, "resign").assert_ok()
    stack.run_stream()
    stack.run_queue("history")
    drop_history_messages()

    stack.advance_time(history_jobs.RETRY_SECONDS)

    assert not stack.read_war_file(war_id)["preparing"]
    assert write_counts[f"wars/{war_id}/e1/revealed/0.json"] == 1
    assert_step_files_exist(stack, war_id)


def test_concurrent_batches_queue_one_successor(stack, ada, small_batches):
    war_id = start_played_war(stack, ada, "conquest")
    ada.post_action(war_id, "resign").assert_ok()
    stack.run_stream()
    drop_history_messages()
    with inject_before(history_jobs, "update_job", by=lambda: history_job.run_batch(war_id)):
        history_job.run_batch(war_id)
    assert stack.run_queue("history") == 1


def test_a_rename_rewrites_old_dispatches_only_in_the_background(stack, write_counts):
    player = stack.create_player("Quillfeather")
    war_id = start_played_war(stack, player, "conquest")
    player.request("PUT", "/api/me/name", {"name": "Inkhorn"}).assert_ok()
    write_counts.clear()
    stack.run_stream()
    assert [key for key in write_counts if "dispatches" in key] == []

    stack.run_until_idle()
    assert [path for path, text in stack.read_all_files().items() if war_id in path and "Quillfeather" in text] == []


def test_a_resolved_turn_is_published_once(stack, ada, ben, write_counts, monkeypatch):
    war_id = stack.start_war(ada, ben, pace={"kind": "blitz", "turns": 1})
    for player in (ada, ben):
        player.submit_orders(war_id).assert_ok()
    event, review_calls, review = {"Records": stack.take_stream_records()}, [], dispatch_pages.render_review
    monkeypatch.setattr(dispatch_pages, "render_review", lambda war: review_calls.append(war.id) or review(war))
    write_counts.clear()

    invoke_handler("resolver", event)
    stack.run_until_idle()

    assert review_calls == [war_id]
    assert write_counts[f"wars/{war_id}/e1/steps/1.json"] == write_counts[f"wars/{war_id}/war.json"] == 1


def test_a_turn_is_published_after_the_resolver_crashes_following_its_commit(stack, ada, ben, monkeypatch):
    war_id = stack.start_war(ada, ben)
    for player in (ada, ben):
        player.submit_orders(war_id).assert_ok()
    with monkeypatch.context() as patch:
        patch.setattr(stream_consumer, "publish_with_seat_updates", lambda *_: 1 / 0)
        assert invoke_handler("resolver", {"Records": stack.take_stream_records()})["batchItemFailures"]
    assert (wars.load_war(war_id).progress.turn, stack.read_war_file(war_id)["turn"]) == (2, 1)
    stack.run_until_idle()
    assert stack.read_war_file(war_id)["turn"] == 2


@pytest.mark.parametrize("exit_route", ["resign", "call-off"])
def test_the_record_omits_the_orders_of_an_unresolved_phase(stack, ada, exit_route):
    war_id = stack.start_war(ada, bots=["easy"], game="realms")
    play_until_turn(stack, war_id, [ada], 2)
    play_move(stack, war_id, [ada])
    assert wars.load_war(war_id).progress.private_step_index > 0
    ada.post_action(war_id, exit_route).assert_ok()
    stack.run_until_idle()

    record = verify_record(stack, war_id)
    assert {step.turn for step in record.steps if step.moves} == {1}


def test_the_record_keeps_only_the_unresolved_orders_that_had_a_public_effect(stack, ada, ben, cy):
    war_id = stack.start_war(ada, ben, cy, game="realms", pace={"kind": "epic"})
    play_move(stack, war_id, [ada])
    for player, order_type in ((ada, "propose"), (ben, "sign")):
        order = {"type": order_type, "terms": {"kind": "alliance", "realms": [0, 1]}}
        player.post_action(
            war_id, "acts", turn=1, salt=generate_salt(), orders=[{"type": "collect"}, order]
        ).assert_ok()
    stack.clock.advance(24 * 3600)
    ada.post_action(war_id, "call-off").assert_ok()
    stack.run_until_idle()

    record = verify_record(stack, war_id)
    assert [order["type"] for step in record.steps for move in step.moves for order in move] == ["propose", "sign"]


@pytest.mark.parametrize("game", ["conquest", "realms"])
def test_a_long_war_with_no_files_is_republished_in_batches(stack, ada, small_batches, monkeypatch, game):
    war_id = start_played_war(stack, ada, game)
    monkeypatch.setattr(history, "MAX_INLINE_STEP_COUNT", 1)
    s3.delete_directory(f"/wars/{war_id}/")
    publish_files(wars.load_war(war_id))
    assert f"{stack.read_war_file(war_id)['steps']}0.json" not in stack.read_all_files()

    stack.run_until_idle()
    assert_step_files_exist(stack, war_id)
    assert f"/wars/{war_id}/dispatches/1/index.html" in stack.read_all_files()


def test_a_storage_error_is_raised_instead_of_dropping_a_steps_log(stack, ada, monkeypatch):
    war = wars.load_war(start_played_war(stack, ada, "conquest"))
    step = steps.load_step(war, 2)
    monkeypatch.setattr(steps, "load_step", Mock(side_effect=TimeoutError))
    with pytest.raises(TimeoutError):
        build_step_file(war, step)
