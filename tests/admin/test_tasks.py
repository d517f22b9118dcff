"""Operator tasks, invoked through the admin handler."""

import json

import pytest

from conquest.core import queues
from conquest.news import source_config
from conquest.news.daily_job import run_daily_job
from conquest.publish import renderer
from conquest.store import wars
from conquest.wars.sweeper import sweep_due_wars
from conquest_infra.local.news import configure_news_source
from tests.support.handler_harness import generate_salt, invoke_handler


def run_admin_task(task, **arguments):
    return invoke_handler("admin", {"task": task, **arguments})


def test_inspecting_shows_who_is_awaited_and_nothing_sealed(stack, ada, ben):
    war, salt = stack.start_war(ada, ben), generate_salt()
    ada.submit_orders(war, salt=salt).assert_ok()
    result = run_admin_task("inspect", war=f" {war.upper()} ")["result"]
    assert (result["awaited"], result["overdue"], result["published"]) == ([1], False, False)
    secrets = wars.load_war(war).secrets
    assert [secret for secret in (salt, secrets.next_secret, secrets.deck_secret) if secret in json.dumps(result)] == []


def test_rerunning_rolls_a_turn_whose_stream_record_was_lost(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    ben.submit_orders(war).assert_ok()
    assert run_admin_task("inspect", war=war)["result"]["overdue"]
    assert run_admin_task("rerun", war=war)["result"]["turn"] == stack.read_war_file(war)["turn"] == 2


def test_a_war_that_is_never_set_up_counts_as_stuck_and_rerun_starts_it(stack, ada, monkeypatch):
    monkeypatch.setattr(queues, "enqueue_war_setup", lambda war: None)
    war = ada.open_table(["easy"])
    for _ in range(6):
        stack.advance_time(60)
    assert sweep_due_wars() == 1
    assert run_admin_task("rerun", war=war)["result"]["status"] == "live"


def test_dismissing_requires_a_line_of_the_given_war(stack, ada, ben):
    war = stack.start_war(ada, ben)
    line = ada.post_action(war, "talk", text="Hello", key="a" * 16).assert_ok()["line"]
    ben.post_action(war, f"talk/{line}/report", reason="Rude").assert_ok()
    assert run_admin_task("dismiss", war=war[0], line=line)["error"] == f"No war or club has the id “{war[0]}”."
    assert run_admin_task("remove-line", war=war, line=99)["error"] == "This war’s talk has no line 99."
    assert len(run_admin_task("reports")["result"]) == 1


def test_pausing_refuses_new_tables_and_lets_wars_go_on(stack, ada, ben):
    war = stack.start_war(ada, ben)
    run_admin_task("pause", notice="Back at noon.")
    assert ada.post("/api/wars", {"salt": generate_salt()}).json["message"] == "Back at noon."
    stack.play_turn(war, ada, ben)
    assert stack.read_war_file(war)["turn"] == 2
    run_admin_task("resume")
    assert ada.open_table()


def test_a_ban_takes_the_exact_name_and_gives_up_the_seat(stack, ada, ben):
    war = stack.start_war(ada, ben)
    assert "The nearest is “Ben”" in run_admin_task("ban", name="Bén")["error"]
    assert run_admin_task("ban", name="ben") == {"result": {"banned": "Ben"}}
    stack.run_until_idle()
    assert stack.read_war_file(war)["seats"][1]["resigned"]
    assert ben.post("/api/wars", {"salt": generate_salt()}).status >= 400
    run_admin_task("unban", name="Ben")
    assert ben.open_table()


@pytest.fixture
def sample_news(stack):
    configure_news_source(None)
    stack.clock.advance(24 * 3600)
    run_daily_job()
    yield
    source_config.set_config(source_config.SourceConfig())


@pytest.mark.usefixtures("sample_news")
def test_a_removed_headline_leaves_every_page_including_past_dispatches(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.play_turn(war, ada, ben)
    headline = next(
        card["headline"] for card in stack.read_war_file(war)["weather"]["cards"] if "'" not in card["headline"]
    )

    def find_quoting_pages():
        return {path for path, text in stack.read_all_files().items() if headline in text}

    assert {"/index.html", f"/wars/{war}/dispatches/1/index.html"} <= find_quoting_pages()
    assert run_admin_task("pull-card", words=headline.upper())["result"]["pulled"] == headline
    stack.run_until_idle()
    assert find_quoting_pages() == set()


def test_republishing_writes_pages_that_are_already_current(stack, ada, ben, monkeypatch):
    war = stack.start_war(ada, ben)
    stack.play_turn(war, ada, ben)
    rebuilt = renderer._load_manifest() | {"styles.css": ["rebuilt.css"]}
    monkeypatch.setattr(renderer, "_load_manifest", lambda: rebuilt)
    assert run_admin_task("republish")["result"]["wars"] == {"changed": 1, "failed": [], "finished": True}
    stack.run_until_idle()
    for path in ("/", f"/wars/{war}/", f"/wars/{war}/dispatches/1/", f"/players/{ada.id}/", "/seasons/"):
        assert "/static/rebuilt.css" in stack.read_file(path)


@pytest.mark.parametrize(
    ("event", "expected_error"),
    [({}, "task"), ({"task": "inspect"}, "war"), ({"task": "inspect", "war": "none"}, "no war"), ([], "dictionary")],
)
def test_a_task_that_cannot_be_done_says_why(stack, event, expected_error):
    assert expected_error in invoke_handler("admin", event)["error"]
