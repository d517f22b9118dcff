"""Gives an absent player's seat to a stand-in bot, or to a newcomer who holds its invitation."""

from typing import get_args

from conquest.core import clock
from conquest.core.errors import RequestError
from conquest.core.invitations import generate_invitation, is_valid_invitation
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.engine.news_inputs import Bonus
from conquest.games.registry import get_game
from conquest.players import blocks
from conquest.publish.visibility import get_teammates
from conquest.store import steps, wars
from conquest.store.models.electorate import MISSED_TURNS_TO_ABSENCE
from conquest.store.models.seat import Seat
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import club_guards, guards, lifecycle, predictions, weather_and_bonuses
from conquest.wars.resolver import advance_war


def mark_present(war: War, seat: SeatIndex) -> War:
    """The player of `seat` is back. A stand-in keeps the seat until they take it, but it can no longer be offered."""
    return war.replace_seat(seat, war.seats[seat].copy_with(consecutive_missed_turns=0, takeover_invitation=None))


@retry_on_conflict
def record_return(war_id: str, player: str) -> None:
    """Ends the absence of `player`, unless a stand-in has the seat."""
    war = wars.load_war(war_id)
    if (seat := war.find_seat(player)) is not None and is_replaceable(war, seat):
        wars.save_war(war, mark_present(war, seat))


def is_replaceable(war: War, seat: SeatIndex) -> bool:
    """Whether `seat` has missed enough turns to be given to a stand-in, and has none."""
    has_missed_turns = war.seats[seat].consecutive_missed_turns >= MISSED_TURNS_TO_ABSENCE
    return has_missed_turns and seat not in war.clock.bot_controlled_seats


def assign_stand_in(war: War, seat_index: SeatIndex) -> War:
    """Unlike a player's own handover this includes the open turn, which in an epic would otherwise never close."""
    seat = war.seats[seat_index]
    missed_count = max(seat.consecutive_missed_turns, MISSED_TURNS_TO_ABSENCE)
    war = war.replace_seat(seat_index, seat.copy_with(away=True, consecutive_missed_turns=missed_count)).with_clock(
        bot_controlled_seats=sorted({*war.clock.bot_controlled_seats, seat_index}), last_activity_at=clock.now()
    )
    game = get_game(war.settings.game)
    state = game.state_codec.load(steps.load_latest_step(war).state)
    return lifecycle.add_bot_submissions(war, game, state, lambda: weather_and_bonuses.build_today_inputs(war))


def invite_successor(war: War, seat: SeatIndex) -> War:
    invitation = generate_invitation("takeover_invitation", war.id)
    return war.replace_seat(seat, war.seats[seat].copy_with(takeover_invitation=invitation))


def list_invitations(war: War, viewer: SeatIndex) -> dict[SeatIndex, str]:
    """Returns the invitations that `viewer` may share. A team chooses its own newcomer, who will see its secrets."""
    living = war.living_human_seats if war.status == "live" else []
    inviters = [seat for seat in living if war.seats[seat].consecutive_missed_turns < MISSED_TURNS_TO_ABSENCE]
    return {
        seat: invitation
        for seat in living
        if (invitation := war.seats[seat].takeover_invitation)
        and viewer in ([other for other in get_teammates(war, seat) if other in inviters] or inviters)
    }


@retry_on_conflict
def take_over_seat(war_id: str, player: str, name: str, invitation: str, vacation_until: Timestamp | None) -> War:
    """The newcomer plays from the next time that the turn clock starts. Idempotent."""
    war = advance_war(war_id)
    own_seat = war.find_seat(player)
    seat_index = next(
        (
            seat
            for seat in war.living_human_seats
            if is_valid_invitation(invitation, war.seats[seat].takeover_invitation)
        ),
        None,
    )
    if own_seat is not None and seat_index is None and war.seats[own_seat].was_taken_over:
        return war
    guards.require_live(war)
    if war.has_played(player):
        raise RequestError("already_seated", "You have had a seat in this war, so you cannot take another.")
    if player in war.lobby.removed_player_ids:
        raise RequestError("removed", "The host has removed you from this table.")
    if seat_index is None:
        raise RequestError(
            "not_invited", "This invitation is no longer valid: the seat is taken, or its player is back."
        )
    if club_guards.is_members_only(war):
        club_guards.require_club_member(war, player)
    blocks.require_not_blocked(player, (other for other in war.players if other not in war.seats[seat_index].players))
    seat = war.seats[seat_index]
    members = [member for member in seat.players if member != seat.player]
    former = seat.to_former_occupant(war.progress.turn, clock.now()).copy_with(members=members)
    newcomer = Seat(
        name=name,
        player=player,
        salt=seat.salt,
        vacation_until=vacation_until if war.settings.honors_vacation else None,
        # Otherwise every daily game that the newcomer has won since the war began would be paid at once.
        bonuses_paid=dict.fromkeys(get_args(Bonus), clock.now()),
        former_occupants=[*seat.former_occupants, former],
        former_members=[*seat.former_members, *members],
    )
    proposals = [proposal for proposal in war.proposals if seat_index not in (proposal.seat, *proposal.voters)]
    after = (
        war.replace_seat(seat_index, newcomer).copy_with(proposals=proposals).with_clock(last_activity_at=clock.now())
    )
    return wars.save_war(war, predictions.discount_prediction(after, player).increment_render_revision())
