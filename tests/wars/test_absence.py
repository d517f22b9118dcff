"""After two missed turns the table can seat a stand-in or invite a newcomer."""

import pytest

from conquest.core.clock import DAY
from conquest.games.registry import GAME_NAMES
from conquest.publish.visibility import get_teammates
from conquest.store import accounts, wars
from tests.support.chat_reader import read_chat_text
from tests.support.draft_requests import put_draft
from tests.support.finished_war_factory import dump_table
from tests.support.gameplay_helpers import play_move, play_until_turn, verify_record
from tests.support.handler_harness import generate_salt
from tests.support.proposal_helpers import pass_proposal, propose, vote

BLITZ = {"kind": "blitz", "turns": 30}


def miss_turns(stack, war_id, absent_seat, present_players, count=2):
    while (war := wars.load_war(war_id)).seats[absent_seat].consecutive_missed_turns < count:
        if any(war.find_seat(player.id) in war.awaited_seats for player in present_players):
            submit_or_move(stack, war, present_players)
        else:
            stack.advance_time(DAY)


def submit_or_move(stack, war, players):
    """Passes where the game allows it, so that nobody conquers the absent seat."""
    awaited = [player for player in players if war.find_seat(player.id) in war.awaited_seats]
    if war.settings.game in ("conquest", "realms"):
        stack.play_turn(war.id, *awaited)
    else:
        play_move(stack, war.id, awaited)


def offer_seat(stack, ada, ben, **terms):
    war_id = stack.start_war(ada, ben, pace=BLITZ, **terms)
    miss_turns(stack, war_id, 1, [ada])
    return war_id, propose(ada, war_id, "takeover", seat=1).assert_ok()["takeover_invitations"]["1"]


def take_over_seat(stack, player, war_id, invitation):
    response = player.post_action(war_id, "takeover", invitation=invitation)
    stack.run_until_idle()
    return response


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_newcomer_plays_on_and_the_record_verifies(stack, ada, ben, cy, game):
    war_id, invitation = offer_seat(stack, ada, ben, game=game)
    stack.run_until_idle()
    assert [path for path, text in stack.read_all_files().items() if invitation in text] == []
    seat_view = ben.get(f"/api/wars/{war_id}/view").assert_ok()["view"]
    for _ in range(2):
        assert take_over_seat(stack, cy, war_id, invitation).assert_ok()["seat"] == 1
    assert cy.get(f"/api/wars/{war_id}/view").assert_ok()["view"] == seat_view
    assert ben.get(f"/api/wars/{war_id}/view").code == "not_seated"
    play_until_turn(stack, war_id, [ada, cy], wars.load_war(war_id).progress.turn + 2)
    assert wars.load_war(war_id).seats[1].turns_reported > 0
    pass_proposal(stack, war_id, "end", cy, ada)
    verify_record(stack, war_id)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_stand_in_unblocks_an_epic_and_the_player_can_return(stack, ada, ben, game):
    war_id = stack.start_war(ada, ben, game=game, pace={"kind": "epic"})
    while 0 in (war := wars.load_war(war_id)).awaited_seats:
        submit_or_move(stack, war, [ada])
    stack.advance_time(2 * DAY - 1)
    assert propose(ada, war_id, "stand_in", seat=1).code == "not_absent"
    stack.advance_time(1)
    pass_proposal(stack, war_id, "stand_in", ada, seat=1)
    assert wars.load_war(war_id).progress.step > war.progress.step
    ben.post_action(war_id, "away", away=False).assert_ok()
    play_until_turn(stack, war_id, [ada, ben], war.progress.turn + 3)
    assert wars.load_war(war_id).seats[1].turns_reported > 0


def test_only_consecutive_missed_turns_count(stack, ada, ben):
    war_id = stack.start_war(ada, ben, pace=BLITZ)
    miss_turns(stack, war_id, 1, [ada], count=1)
    stack.play_turn(war_id, ada, ben)
    miss_turns(stack, war_id, 1, [ada], count=1)
    assert propose(ada, war_id, "stand_in", seat=1).code == "not_absent"
    miss_turns(stack, war_id, 1, [ada])
    assert stack.read_war_file(war_id)["seats"][1]["absent"]
    assert propose(ada, war_id, "end").code == "nobody_to_agree"
    ben.submit_orders(war_id).assert_ok()
    assert propose(ada, war_id, "stand_in", seat=1).code == "not_absent"


@pytest.mark.parametrize("game", ["conquest", "cube"])
def test_a_handover_does_not_let_a_seat_stall_an_epic(stack, ada, ben, game):
    war_id = stack.start_war(ada, ben, game=game, pace={"kind": "epic"})
    while 0 in (war := wars.load_war(war_id)).awaited_seats:
        submit_or_move(stack, war, [ada])
    ben.post_action(war_id, "away", away=True).assert_ok()
    stack.advance_time(2 * DAY)
    pass_proposal(stack, war_id, "stand_in", ada, seat=1)
    assert wars.load_war(war_id).progress.step > war.progress.step


def test_a_draft_that_will_be_played_ends_an_absence(stack, ada, ben):
    war_id = stack.start_war(ada, ben, pace=BLITZ)
    miss_turns(stack, war_id, 1, [ada])
    put_draft(ben, war_id, []).assert_ok()
    assert propose(ada, war_id, "stand_in", seat=1).code == "not_absent"


def test_a_majority_seats_a_stand_in(stack, ada, ben, cy):
    di = stack.create_player("Di")
    war_id = stack.start_war(ada, ben, cy, di, pace=BLITZ)
    miss_turns(stack, war_id, 3, [ada, ben, cy])
    propose(ada, war_id, "stand_in", seat=3).assert_ok()
    assert vote(di, war_id, 1, False).code == "not_a_voter"
    vote(ben, war_id, 1, False).assert_ok()
    assert not wars.load_war(war_id).seats[3].away
    vote(cy, war_id, 1, True).assert_ok()
    assert wars.load_war(war_id).submissions[3].by_bot


def test_returning_cancels_the_invitation(stack, ada, ben, cy):
    war_id, invitation = offer_seat(stack, ada, ben)
    assert ben.get_seat(war_id)["takeover_invitations"] == {}
    ben.post_action(war_id, "away", away=False).assert_ok()
    assert take_over_seat(stack, cy, war_id, invitation).code == "not_invited"


def test_the_newcomer_does_not_see_the_absentees_draft(stack, ada, ben, cy):
    war_id = stack.start_war(ada, ben, pace=BLITZ)
    miss_turns(stack, war_id, 1, [ada])
    draft = {"turn": 3, "salt": generate_salt(), "orders": [], "submit_at_deadline": False}
    ben.request("PUT", f"/api/wars/{war_id}/draft", draft).assert_ok()
    assert draft["salt"] in ben.get(f"/api/wars/{war_id}/draft").text
    invitation = propose(ada, war_id, "takeover", seat=1).assert_ok()["takeover_invitations"]["1"]
    take_over_seat(stack, cy, war_id, invitation).assert_ok()
    assert draft["salt"] not in str(cy.get(f"/api/wars/{war_id}/draft").assert_ok())
    ben.request("DELETE", "/api/me").assert_ok()
    assert ben.id not in dump_table(stack)


def test_only_teammates_get_the_invitation_to_a_teams_seat(stack, ada, ben, cy):
    di = stack.create_player("Di")
    war_id = stack.start_war(ada, ben, cy, di, pace=BLITZ, options={"team_count": 2})
    war = wars.load_war(war_id)
    absent_seat, present = war.find_seat(di.id), [ada, ben, cy]
    miss_turns(stack, war_id, absent_seat, present)
    pass_proposal(stack, war_id, "takeover", ada, ben, seat=absent_seat)
    holders = [war.find_seat(player.id) for player in present if player.get_seat(war_id)["takeover_invitations"]]
    assert holders == get_teammates(war, absent_seat)


def test_a_newcomers_vacation_extends_their_first_turn(stack, ada, ben, cy):
    war_id, invitation = offer_seat(stack, ada, ben, honors_vacation=True)
    until = cy.request("PUT", "/api/me/vacation", {"days": 3}).assert_ok()["until"]
    take_over_seat(stack, cy, war_id, invitation).assert_ok()
    stack.play_turn(war_id, ada)
    assert wars.load_war(war_id).clock.deadline == until + DAY


def test_nobody_takes_a_second_seat(stack, ada, ben, cy):
    war_id, invitation = offer_seat(stack, ada, ben)
    assert take_over_seat(stack, ada, war_id, invitation).code == "already_seated"
    assert take_over_seat(stack, cy, war_id, "é").code == "not_invited"
    take_over_seat(stack, cy, war_id, invitation).assert_ok()
    miss_turns(stack, war_id, 1, [ada])
    invitation = propose(ada, war_id, "takeover", seat=1).assert_ok()["takeover_invitations"]["1"]
    assert take_over_seat(stack, ben, war_id, invitation).code == "already_seated"


@pytest.mark.parametrize("turn_count", [4, 5])
def test_the_absentee_is_rated_last_and_the_newcomer_earns_only_credit(stack, ada, ben, cy, turn_count):
    war_id, invitation = offer_seat(stack, ada, ben)
    take_over_seat(stack, cy, war_id, invitation).assert_ok()
    stack.play_turn(war_id, ada)
    for _ in range(turn_count):
        stack.play_turn(war_id, ada, cy)
    pass_proposal(stack, war_id, "end", ada, cy)
    host, absentee, newcomer = (accounts.find_account(player.id) for player in (ada, ben, cy))
    assert host.skills["conquest"].mu > 25 > absentee.skills["conquest"].mu
    assert (absentee.record.outcomes, absentee.record.turns_missed) == ({"resigned": 1}, 2)
    assert (absentee.entries[0].credits, newcomer.record.turns_missed) == (0, 0)
    assert [(entry.credits > 0, entry.rating) for entry in newcomer.entries] == [(True, 1000)] * (turn_count == 5)


def test_history_keeps_the_former_name_through_rename_export_and_deletion(stack, ada, ben, cy):
    war_id, invitation = offer_seat(stack, ada, ben)
    ben.post_action(war_id, "talk", text="Back soon", key=generate_salt()).assert_ok()
    take_over_seat(stack, cy, war_id, invitation).assert_ok()
    stack.play_turn(war_id, ada)
    stack.play_turn(war_id, ada, cy)
    cy.post_action(war_id, "talk", text="Hello", key=generate_salt()).assert_ok()
    ben.request("PUT", "/api/me/name", {"name": "Benedikt"}).assert_ok()
    stack.run_until_idle()
    dispatches = [stack.read_file(f"/wars/{war_id}/dispatches/{turn}/") for turn in (1, 4)]
    assert [(">Benedikt<" in page, ">Cy<" in page) for page in dispatches] == [(True, False), (False, True)]
    assert "takes over" in read_chat_text(stack, war_id)
    exported = ben.get("/api/me/export").assert_ok()
    assert [row["war"] for row in exported["former_seats"]] == [war_id]
    assert [line["text"] for line in exported["table_talk"]["lines"]] == ["Back soon"]
    assert ben.id not in cy.get("/api/me/export").text

    ben.request("DELETE", "/api/me").assert_ok()
    stack.run_until_idle()
    stored = dump_table(stack) + "".join(stack.read_all_files().values())
    assert ("Benedikt" in stored, ben.id in dump_table(stack)) == (False, False)
    assert wars.load_war(war_id).seats[1].player == cy.id
