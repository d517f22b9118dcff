"""A pause stops the clock by agreement, for a bounded time, and gives nobody more or less time to play."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from conquest.core.clock import DAY, HOUR, MINUTE
from conquest.games.registry import GAME_NAMES
from conquest.store import wars
from conquest.store.models.affiliation import Affiliation
from conquest.wars import clock_stops
from tests.support.chat_reader import read_chat_text
from tests.support.draft_requests import choose_orders, put_draft
from tests.support.gameplay_helpers import play_move, play_until_turn, verify_record
from tests.support.handler_harness import generate_salt
from tests.support.proposal_helpers import pass_proposal, propose, vote

WEEKLY = {"kind": "weekly"}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_pause_keeps_the_time_left_and_resumes_by_itself(stack, ada, ben, game):
    war_id = stack.start_war(ada, ben, game=game, pace=WEEKLY)
    stack.advance_time(HOUR)
    before = stack.read_war_file(war_id)
    pass_proposal(stack, war_id, "pause", ada, ben, minutes=3 * 1440)
    paused = stack.read_war_file(war_id)
    assert paused["paused_until"] == stack.clock() + 3 * DAY
    assert [paused[name] - before[name] for name in ("deadline", "ends_at")] == [3 * DAY] * 2

    stack.advance_time(3 * DAY)
    resumed = stack.read_war_file(war_id)
    assert ("paused_until" in resumed, resumed["step"]) == (False, before["step"])
    assert resumed["deadline"] == stack.clock() + 23 * HOUR
    chat_text = read_chat_text(stack, war_id)
    assert ["is paused" in chat_text, "resumes" in chat_text, "extended" in chat_text] == [True, True, False]

    play_until_turn(stack, war_id, [ada, ben], 2)
    pass_proposal(stack, war_id, "end", ben, ada)
    assert verify_record(stack, war_id).ending == "by_vote"
    assert "agreed to end the war" in stack.read_war_file(war_id)["result"]["reason"]


def test_orders_wait_for_the_resume_which_refunds_the_unused_time(stack, ada, ben):
    war_id = stack.start_war(ada, ben, pace=WEEKLY)
    ends_at = stack.read_war_file(war_id)["ends_at"]
    pass_proposal(stack, war_id, "pause", ada, ben)
    assert not ada.get("/api/me/wars").assert_ok()["wars"][0]["waiting_on_you"]
    stack.play_turn(war_id, ada, ben)
    stack.advance_time(HOUR)
    assert stack.read_war_file(war_id)["turn"] == 1
    pass_proposal(stack, war_id, "resume", ben, ada)
    assert [stack.read_war_file(war_id)[name] for name in ("turn", "ends_at")] == [2, ends_at + HOUR]


def test_an_action_is_refused_while_paused(stack, ada, ben):
    war_id = stack.start_war(ada, ben, game="cube")
    pass_proposal(stack, war_id, "pause", ada, ben)
    with pytest.raises(AssertionError, match="war_paused"):
        play_move(stack, war_id, [ada, ben])


def test_a_clock_that_starts_during_a_pause_runs_from_its_end(stack, ada, ben, cy):
    war_id = stack.start_war(ada, ben, cy, game="domination")
    play_move(stack, war_id, [ada, ben, cy])
    pass_proposal(stack, war_id, "pause", ada, ben, cy, minutes=3 * 1440)
    [ada, ben, cy][stack.read_war_file(war_id)["awaited"][0]].post_action(war_id, "resign").assert_ok()
    stack.run_until_idle()
    assert stack.read_war_file(war_id)["deadline"] == stack.clock() + 4 * DAY


@pytest.mark.parametrize("is_private", [False, True])
def test_only_the_host_of_a_private_table_pauses_alone(stack, ada, ben, is_private):
    war_id = stack.start_war(ada, ben, private=is_private)
    propose(ben, war_id, "pause").assert_ok()
    assert not wars.load_war(war_id).is_paused
    vote(ben, war_id, 1, False).assert_ok()
    propose(ada, war_id, "pause").assert_ok()
    assert wars.load_war(war_id).is_paused == is_private


def test_total_pause_time_is_bounded(stack, ada, ben):
    war_id = stack.start_war(ada, ben, private=True)
    assert propose(ada, war_id, "pause", minutes=7 * 1440 + 1).status == 422
    for _ in range(2):
        propose(ada, war_id, "pause", minutes=7 * 1440).assert_ok()
        stack.advance_time(7 * DAY)
    assert propose(ada, war_id, "pause", minutes=1).code == "pause_limit"
    stack.advance_time(DAY)
    assert stack.read_war_file(war_id)["turn"] == 2


def test_pause_count_is_bounded(stack, ada, ben):
    war_id = stack.start_war(ada, ben, private=True)
    for kind in ["pause", "resume"] * clock_stops.MAX_PAUSE_COUNT:
        propose(ada, war_id, kind).assert_ok()
    assert propose(ada, war_id, "pause").code == "pause_limit"


def test_a_pause_cannot_save_a_turn_that_has_timed_out(stack, ada, ben):
    war_id = stack.start_war(ada, ben, private=True)
    stack.clock.advance(DAY)
    propose(ada, war_id, "pause").assert_ok()
    assert wars.load_war(war_id).seats[0].turns_missed == 1


def test_paused_time_is_not_stalling_in_an_epic(stack, ada, ben):
    war_id = stack.start_war(ada, ben, pace={"kind": "epic"})
    pass_proposal(stack, war_id, "pause", ada, ben, minutes=4 * 1440)
    stack.advance_time(4 * DAY + MINUTE)
    seat = ada.get_seat(war_id)
    assert (seat["may_call_off"], seat["weeks_to_spare"]) == (False, 4)
    assert {proposal["kind"] for proposal in seat["may_propose"]} == {"pause", "end"}


def test_a_pause_across_daylight_saving_keeps_the_time_left(stack, ada, ben, in_new_york):
    zone = ZoneInfo("America/New_York")
    stack.clock.instant = datetime(2027, 3, 13, 12, tzinfo=zone).timestamp()
    war_id = stack.start_war(ada, ben, pace=WEEKLY)
    assert wars.load_war(war_id).schedule.ends_at == datetime(2027, 3, 20, tzinfo=zone).timestamp()
    pass_proposal(stack, war_id, "pause", ada, ben, minutes=1440)
    stack.advance_time(DAY)
    war = stack.read_war_file(war_id)
    assert war["deadline"] == datetime(2027, 3, 15, 13, tzinfo=zone).timestamp()
    assert war["ends_at"] == datetime(2027, 3, 21, tzinfo=zone).timestamp()


def test_a_pause_keeps_the_fixed_hour_across_daylight_saving(stack, ada, ben, in_new_york):
    def get_march_time(day, hour):
        return int(datetime(2027, 3, day, hour, tzinfo=ZoneInfo("America/New_York")).timestamp())

    stack.clock.instant = get_march_time(12, 20)
    war_id = stack.start_war(ada, ben, private=True, pace=WEEKLY | {"deadline_hour": 20})
    ends_at = wars.load_war(war_id).schedule.ends_at
    propose(ada, war_id, "pause", minutes=3 * 1440).assert_ok()
    stack.advance_time(7 * HOUR)
    propose(ada, war_id, "resume").assert_ok()
    war = wars.load_war(war_id)
    assert (war.clock.deadline, war.schedule.ends_at) == (get_march_time(14, 20), ends_at + 23 * HOUR)

    # The turn is in the time that rounding added, and this pause spans its deadline.
    stack.advance_time(get_march_time(14, 19) - stack.clock())
    propose(ada, war_id, "pause", minutes=120).assert_ok()
    stack.advance_time(3 * HOUR)
    war = wars.load_war(war_id)
    assert (war.progress.turn, war.clock.deadline, war.scheduled_end) == (1, get_march_time(15, 20), ends_at)
    stack.play_turn(war_id, ada, ben)
    assert wars.load_war(war_id).schedule.ends_at == ends_at + stack.clock() - get_march_time(13, 20)


def test_a_turn_that_closes_early_refunds_the_rounding_to_the_fixed_hour(stack, ada, ben):
    war_id = stack.start_war(ada, ben, private=True, pace=WEEKLY | {"deadline_hour": 12})
    ends_at = wars.load_war(war_id).schedule.ends_at
    propose(ada, war_id, "pause", minutes=1).assert_ok()
    stack.advance_time(HOUR)
    stack.play_turn(war_id, ada, ben)
    assert wars.load_war(war_id).schedule.ends_at == ends_at + MINUTE


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_draft_saved_during_a_pause_is_played_at_the_moved_deadline(stack, ada, ben, game):
    war_id = stack.start_war(ada, ben, game=game, private=True)
    seat = wars.load_war(war_id).awaited_seats[0]
    propose(ada, war_id, "pause", minutes=2 * 1440).assert_ok()
    draft = put_draft([ada, ben][seat], war_id, choose_orders(war_id, seat)).assert_ok()
    assert draft["plays_at"] == stack.clock() + 3 * DAY
    stack.advance_time(3 * DAY - 1)
    assert wars.load_war(war_id).seats[seat].completed_turn_count == 0
    stack.advance_time(1)
    assert wars.load_war(war_id).seats[seat].turns_reported == 1


def test_a_retried_proposal_and_vote_apply_once(stack, ada, ben):
    war_id, key = stack.start_war(ada, ben), generate_salt()
    for _ in range(2):
        propose(ada, war_id, "pause", key=key).assert_ok()
        vote(ben, war_id, 1, True).assert_ok()
    pass_proposal(stack, war_id, "resume", ada, ben)
    assert propose(ada, war_id, "pause", key=key).assert_ok()["proposals"] == []
    assert wars.load_war(war_id).pause.count == 1


def test_a_declined_proposal_cannot_be_repeated_until_it_expires(stack, ada, ben):
    war_id = stack.start_war(ada, ben)
    propose(ada, war_id, "end").assert_ok()
    vote(ben, war_id, 1, False).assert_ok()
    assert [propose(ada, war_id, "end").code, vote(ben, war_id, 1, True).code] == [
        "recently_declined",
        "proposal_closed",
    ]
    stack.advance_time(2 * DAY)
    propose(ada, war_id, "end").assert_ok()


def test_an_ending_lapses_when_the_ranks_change(stack, ada, ben):
    war_id = stack.start_war(ada, ben)
    propose(ada, war_id, "end").assert_ok()
    war = wars.load_war(war_id)
    wars.save_war(war, war.copy_with(standings=[row.copy_with(rank=row.rank + 1) for row in war.standings]))
    assert vote(ben, war_id, 1, True).code == "proposal_closed"


def test_bad_proposals_are_refused(stack, ada, ben, cy):
    war_id = stack.start_war(ada, ben)
    responses = [
        propose(cy, war_id, "pause"),
        propose(ada, war_id, "resume"),
        propose(ada, war_id, "stand_in"),
        propose(ada, war_id, "stand_in", seat=-1),
        propose(ada, war_id, "takeover", seat=1),
        propose(ada, war_id, "end", minutes=5),
        vote(ada, war_id, 1, True),
    ]
    expected = ["not_seated", "not_paused", "malformed", "no_such_seat", "not_absent", "malformed", "no_such_proposal"]
    assert [response.code for response in responses] == expected


def test_an_ordinary_war_stores_and_publishes_none_of_these_fields(stack, ada, ben):
    war_id = stack.start_war(ada, ben)
    stack.play_turn(war_id, ada, ben)
    text = wars.load_war(war_id).model_dump_json() + stack.read_file(f"/wars/{war_id}/war.json")
    names = ("pause", "proposal", "ready_check", "vacation_", "present_at", "absent", "consecutive", "former_occ")
    assert [name for name in names if f'"{name}' in text] == []


def test_a_tournament_war_has_no_solo_pause_and_no_takeover(stack, ada, ben):
    war = wars.load_war(stack.start_war(ada, ben, private=True))
    wars.save_war(war, war.copy_with(affiliation=Affiliation(club_id="1", tournament_id="1")))
    assert propose(ada, war.id, "pause").assert_ok()["proposals"][0]["voters"] == [0, 1]
    assert propose(ada, war.id, "takeover", seat=1).code == "in_tournament"
    ben.post_action(war.id, "away", away=True).assert_ok()
    assert propose(ada, war.id, "pause").code == "nobody_to_agree"
