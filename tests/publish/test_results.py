"""Every ending of every game has one wording on every page and message."""

import json
import re

import pytest

from conquest.alerts.triggers import build_war_alerts
from conquest.core import clock
from conquest.core.clock import DAY
from conquest.games.registry import GAME_NAMES, get_game, get_narrator
from conquest.publish.results import get_public_result
from conquest.store import chat, steps, wars
from conquest.wars import deadlines, lifecycle
from conquest.wars.resolver import advance_war
from tests.support.finished_war_factory import extract_text

MISLEADING_OUTLOOK = re.compile(r"(turns?|phases?) remains?|turns? (to go|left)", re.IGNORECASE)


def start_war(stack, game, *players, bots=(), **pace):
    return stack.start_war(*players, bots=bots, game=game, pace={"kind": "blitz", "turns": 4, "turn_minutes": 2} | pace)


def time_out_until(stack, war, condition, seconds=120):
    for _ in range(60):
        stored = wars.load_war(war)
        if condition(stored):
            stack.run_until_idle()
            return
        if not deadlines.is_due(stored, clock.now()):
            stack.clock.advance(seconds)
        advance_war(war)
    raise AssertionError("condition was not met within 60 steps")


def resolve_first_turn(stack, war):
    time_out_until(stack, war, lambda stored: stored.progress.resolved_turn_count >= 1)


def assert_same_result_everywhere(stack, war_id, player, ending, reason):
    stack.run_until_idle()
    war, pointer = wars.load_war(war_id), stack.read_war_file(war_id)
    result = pointer["result"]
    assert (pointer["ending"], result["reason"][: len(reason)]) == (ending, reason)
    if ending != "called_off":
        assert result["winners"] == [row.seat for row in war.standings if row.rank == 1]
        assert all(war.seats[seat].name in result["verdict"] for seat in result["winners"])
        assert re.search(r" (wins?|draw|share the victory)$", result["verdict"])
        assert result["verdict"] != "Nobody wins"
    room = chat.load_room(war_id)
    talk_lines = read_talk_lines(stack, war_id)
    [own_war] = player.get("/api/me/wars").assert_ok()["wars"]
    texts = {
        "result": extract_text(stack.read_file(f"/wars/{war_id}/")),
        "last dispatch": extract_text(stack.read_file(pointer["dispatch"]["path"])),
        "review": extract_text(stack.read_file(f"/wars/{war_id}/dispatches/")),
        "profile": extract_text(stack.read_file(f"/players/{player.id}/")),
        "Marco": room.format_segments(talk_lines[-1]["words"]).replace("@", ""),
        "your wars": own_war["result"]["summary"],
    }
    for alert in build_war_alerts(war, war.find_seat(player.id), None, clock.now()):
        texts["alert"] = alert.text
    expected = result["summary"].replace(" ", "")
    assert {name: text for name, text in texts.items() if expected not in text.replace(" ", "")} == {}
    assert not MISLEADING_OUTLOOK.search(texts["last dispatch"])
    assert 'rel="next"' not in stack.read_file(pointer["dispatch"]["path"])
    return result


def read_talk_lines(stack, war_id):
    return json.loads(stack.read_file(f"/wars/{war_id}/talk.json"))["lines"]


@pytest.mark.parametrize("game", GAME_NAMES)
class TestTableEndings:
    def test_abandonment(self, stack, ada, ben, game):
        war = start_war(stack, game, ada, ben, turns=5)
        time_out_until(stack, war, lambda stored: stored.outcome.reason)
        assert_same_result_everywhere(stack, war, ada, "abandoned", "Nobody reported for three turns")
        assert not re.search("Unfinished|Called off", stack.read_file(f"/players/{ada.id}/"))
        assert "Was it the dice?" not in stack.read_file(f"/wars/{war}/dispatches/")

    def test_turn_limit(self, stack, ada, ben, game):
        war = start_war(stack, game, ada, ben, turns=1)
        resolve_first_turn(stack, war)
        assert_same_result_everywhere(stack, war, ada, "last_turn", "The last turn was played")

    def test_weekly_final(self, stack, ada, ben, game):
        war = stack.start_war(ada, ben, game=game, pace={"kind": "weekly"})
        stored = wars.load_war(war)
        wars.save_war(stored, stored.with_schedule(ends_at=stored.schedule.ends_at + 28 * DAY))
        time_out_until(stack, war, lambda stored: stored.progress.resolved_turn_count, DAY)
        stored = wars.load_war(war)
        wars.save_war(stored, stored.with_schedule(ends_at=clock.now() + 60))
        stack.advance_time(60)
        assert_same_result_everywhere(stack, war, ada, "final", "Time ran out")

    def test_call_off(self, stack, ada, game):
        war = start_war(stack, game, ada, bots=["easy"])
        resolve_first_turn(stack, war)
        ada.post_action(war, "call-off").assert_ok()
        result = assert_same_result_everywhere(stack, war, ada, "called_off", "The host ended it early")
        assert result["winners"] == []

    def test_last_person_leaves(self, stack, ada, game):
        war = start_war(stack, game, ada, bots=["easy", "easy"])
        resolve_first_turn(stack, war)
        ada.post_action(war, "resign").assert_ok()
        assert_same_result_everywhere(stack, war, ada, "only_bots", "Ada resigned. Only bots were left")

    def test_resignation(self, stack, ada, ben, game):
        war = start_war(stack, game, ada, ben)
        resolve_first_turn(stack, war)
        ben.post_action(war, "resign").assert_ok()
        if game == "nations":
            ada.post_action(war, "resign").assert_ok()
            result = assert_same_result_everywhere(stack, war, ada, "agreed", "Ada and Ben resigned. No player is left")
            assert result["verdict"].startswith("The ")
        else:
            assert assert_same_result_everywhere(stack, war, ada, "conquest", "Ben resigned. ")["verdict"] == "Ada wins"


@pytest.mark.parametrize(
    ("game", "field", "value", "reason"),
    [
        ("cube", "finish", "last_round", "That was the last round, so captures decide."),
        ("cube", "finish", "quiet", "Too many rounds have passed"),
        ("domination", "stage", "over", "The last round was played, so the most states win."),
        ("realms", "victory", "land", "One Realm holds two thirds"),
        ("realms", "victory", "score", "The last year was played"),
        ("nations", "outcome", "majority", "More than half the map"),
        ("nations", "outcome", "last_round", "The last round"),
        ("nations", "outcome", "victory", "The last alien ship"),
        ("nations", "outcome", "truce", "Neither the Earth"),
        ("nations", "outcome", "defeat", "The Hozzlerns have the Earth"),
        ("nations", "outcome", "agreed", "The players voted"),
    ],
)
def test_each_ruled_ending_has_its_own_reason(stack, ada, ben, game, field, value, reason):
    war, rules = wars.load_war(start_war(stack, game, ada, ben)), get_game(game)
    step = steps.load_latest_step(war)
    state = rules.state_codec.load(step.state | {field: value})
    final_step = step.copy_with(
        number=war.progress.step + 1, state=rules.state_codec.dump(state), standings=rules.get_standings(state)
    )
    ended = lifecycle.end_war(
        war.with_progress(step=final_step.number).copy_with(standings=final_step.standings),
        rules.get_end_reason(state),
        clock.now(),
    )
    result = get_public_result(wars.save_war(war, ended, final_step))
    assert result.reason.startswith(reason)
    assert (result.verdict == "The Hozzlerns win") == (value == "defeat")


def test_profile_follows_the_winners_rename_and_deletion(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ben.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    ada.request("PUT", "/api/me/name", {"name": "Grace"}).assert_ok()
    stack.run_until_idle()
    assert "Grace wins. Ben resigned." in stack.read_file(f"/players/{ben.id}/")
    ada.request("DELETE", "/api/me").assert_ok()
    stack.run_until_idle()
    assert "Departed General wins." in stack.read_file(f"/players/{ben.id}/")


def test_result_is_published_when_the_narrator_fails(stack, ada, ben, monkeypatch):
    war = stack.start_war(ada, ben)
    monkeypatch.setattr(get_narrator("conquest"), "describe_ending", lambda view, ending: 1 / 0)
    ben.post_action(war, "resign").assert_ok()
    stack.run_until_idle()
    assert stack.read_war_file(war)["result"]["summary"] == "Ada wins. Ben resigned."
    assert set(stack.isolated_failures) == {"ending"}
    stack.isolated_failures.clear()


def test_own_wars_reports_a_resigned_players_role(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    cy.post_action(war, "resign").assert_ok()
    ben.post_action(war, "away", away=True).assert_ok()
    roles = [player.get("/api/me/wars").assert_ok()["wars"][0]["role"] for player in (ada, ben, cy)]
    assert roles == ["playing", "away", "resigned"]
