"""Adds members to a shared seat, and removes them."""

from typing import get_args

from conquest.core import clock
from conquest.core.errors import RequestError
from conquest.core.invitations import generate_invitation, is_valid_invitation
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.engine.news_inputs import Bonus
from conquest.players import blocks
from conquest.store import drafts, wars
from conquest.store.models.relay import (
    MAX_FORMER_MEMBER_COUNT,
    MAX_MEMBER_COUNT,
    MAX_WAR_ACCOUNT_COUNT,
    Relay,
    RelayMember,
)
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import clock_stops, club_guards, guards, naming, predictions
from conquest.wars.idle_tables import reset_idle_deadline
from conquest.wars.resolver import advance_war
from conquest.wars.table_webhooks import remove_departing_host_webhook


def find_sharing_error(war: War, seat_index: SeatIndex) -> RequestError | None:
    """Returns why seat `seat_index` cannot take another member."""
    seat = war.seats[seat_index]
    if war.affiliation.tournament_id:
        return RequestError("not_shareable", "A tournament’s seat belongs to its entrant alone.")
    if len(seat.players) >= MAX_MEMBER_COUNT:
        return RequestError("seat_full", f"A seat holds {MAX_MEMBER_COUNT} players at most.")
    if len(seat.former_members) >= MAX_FORMER_MEMBER_COUNT:
        return RequestError("seat_full", f"{MAX_FORMER_MEMBER_COUNT} players have left this seat, so it takes no more.")
    if _count_accounts(war) >= MAX_WAR_ACCOUNT_COUNT:
        return RequestError("seat_full", f"A war holds {MAX_WAR_ACCOUNT_COUNT} players at most.")
    return None


def _count_accounts(war: War) -> int:
    """Counts the current and former players, and one for each seat without a player, because it may get one."""
    return len({*war.players, *war.former_players}) + war.settings.seats - sum(bool(seat.players) for seat in war.seats)


@retry_on_conflict
def create_invitation(war_id: str, player: str, vacation_until: Timestamp | None) -> War:
    """Keeps an existing invitation. `vacation_until` is that of `player`."""
    war = advance_war(war_id)
    seat_index = guards.require_active_seat(war, player)
    guards.require_captain(war, seat_index, player)
    if error := find_sharing_error(war, seat_index):
        raise error
    relay = _get_relay(war, seat_index, vacation_until)
    if relay.invitation:
        return war
    invitation = generate_invitation("relay_invitation", war.id)
    return _save_change(war, _replace_relay(war, seat_index, relay.copy_with(invitation=invitation)))


@retry_on_conflict
def revoke_invitation(war_id: str, player: str) -> War:
    war = advance_war(war_id)
    seat_index = guards.require_active_seat(war, player)
    guards.require_captain(war, seat_index, player)
    relay = war.seats[seat_index].relay
    if relay is None or relay.invitation is None:
        return war
    return _save_change(war, _replace_relay(war, seat_index, relay.copy_with(invitation=None)))


def find_invited_seat(war: War, invitation: str) -> SeatIndex | None:
    for seat_index, seat in war.enumerate_seats():
        if seat.relay and is_valid_invitation(invitation, seat.relay.invitation):
            return seat_index
    return None


@retry_on_conflict
def join_by_invitation(war_id: str, member: RelayMember, invitation: str) -> War:
    """Idempotent."""
    war = advance_war(war_id)
    seat_index = find_invited_seat(war, invitation)
    if seat_index is None:
        raise RequestError("not_invited", "This invitation is no longer valid. Ask the seat’s captain for a new one.")
    return save_new_member(war, seat_index, member)


def save_new_member(war: War, seat_index: SeatIndex, member: RelayMember) -> War:
    """The caller must check that `member` is invited. Changes nothing if they already share seat `seat_index`."""
    if war.find_seat(member.player) == seat_index:
        return war
    guards.require_active_seat(war, war.seats[seat_index].player or "")
    if war.has_played(member.player):
        raise RequestError("already_seated", "You have had a seat in this war, so you cannot take another.")
    if member.player in war.lobby.removed_player_ids:
        raise RequestError("removed", "You were removed from this table.")
    if error := find_sharing_error(war, seat_index):
        raise error
    if club_guards.is_members_only(war):
        club_guards.require_club_member(war, member.player)
    blocks.require_not_blocked(member.player, war.players)
    relay = _get_relay(war, seat_index, war.seats[seat_index].vacation_until)
    after = _replace_relay(war, seat_index, relay.copy_with(members=[*relay.members, member]))
    reserved = [player for player in war.lobby.reserved_player_ids if player != member.player]
    after = predictions.discount_prediction(after.with_lobby(reserved_player_ids=reserved), member.player)
    return _save_change(war, after)


@retry_on_conflict
def remove_member(war_id: str, captain: str, player: str) -> War:
    """Also revokes the invitation, which `player` may have kept. Idempotent."""
    war = advance_war(war_id)
    seat_index = guards.require_active_seat(war, captain)
    guards.require_captain(war, seat_index, captain)
    if player == captain:
        raise RequestError("own_seat", "To give up your own part in the seat, resign or leave the table.")
    relay = war.seats[seat_index].relay
    if relay is None or relay.find_member(player) is None:
        return war
    revoked = _replace_relay(war, seat_index, relay.copy_with(invitation=None))
    if war.status == "waiting" and war.rematch.previous_war_id:  # Rejoining a rematch's seat needs no invitation.
        revoked = revoked.with_lobby(removed_player_ids=[*war.lobby.removed_player_ids, player])
    return _save_change(war, _drop_member(revoked, seat_index, player))


def save_departure(war: War, seat_index: SeatIndex, player: str) -> War:
    """Removes `player` from seat `seat_index`, which must be shared. The other members keep the seat and its draft."""
    after = _drop_member(war, seat_index, player)
    captain = after.seats[seat_index].player
    if war.seats[seat_index].player == player and captain and (draft := drafts.find_draft(war.id, player)):
        drafts.save_draft(war.id, captain, drafts.find_draft(war.id, captain), draft)
    remove_departing_host_webhook(war, after)
    saved = _save_change(war, after)
    drafts.delete_draft(war.id, player)
    return saved


def set_member_vacation(war: War, seat_index: SeatIndex, player: str, until: Timestamp | None) -> War:
    """A mover who goes on vacation passes the move on, if another member is available."""
    relay, now = _get_relay(war, seat_index, None).update_member(player, vacation_until=until), clock.now()
    if until and relay.mover == player and any(member.is_available(now) for member in relay.members):
        relay = relay.copy_with(submitted_by=relay.submitted_by or (player if seat_index in war.submissions else None))
        relay = relay.rotate_move(now)
    return _replace_relay(war, seat_index, relay)


def _get_relay(war: War, seat_index: SeatIndex, vacation_until: Timestamp | None) -> Relay:
    """Returns the relay of seat `seat_index`, or a new one whose only member is the seat's player."""
    seat = war.seats[seat_index]
    captain = RelayMember(
        name=seat.name, player=seat.player or "", turns_reported=seat.turns_reported, vacation_until=vacation_until
    )
    return seat.relay or Relay(members=[captain], mover=captain.player, passed_at=clock.now())


def _replace_relay(war: War, seat_index: SeatIndex, relay: Relay) -> War:
    """The seat is on vacation only while every member is. A relay that holds no information is not stored."""
    seat = war.seats[seat_index]
    is_redundant = not relay.invitation and [member.turns_reported for member in relay.members] == [seat.turns_reported]
    war = war.replace_seat(seat_index, seat.copy_with(relay=None if is_redundant else relay))
    until = min(member.vacation_until or Timestamp(0) for member in relay.members) or None
    if war.settings.honors_vacation and until != seat.vacation_until:
        return clock_stops.set_vacation(war, seat_index, until, clock.now())
    return war


def _drop_member(war: War, seat_index: SeatIndex, player: str) -> War:
    seat = war.seats[seat_index]
    relay = _get_relay(war, seat_index, None).remove_member(player, clock.now())
    if relay is None:
        raise ValueError(f"Player {player} is the last member of seat {seat_index} in war {war.id}")
    if war.status == "waiting":
        war = naming.clear_custom_name_by_author(war, player)
    else:
        war = war.replace_seat(seat_index, seat.copy_with(former_members=[*seat.former_members, player]))
    if seat.player == player:
        war, relay = _promote_member(war, seat_index, relay.members[0]), relay.copy_with(invitation=None)
    return _replace_relay(war, seat_index, relay)


def _promote_member(war: War, seat_index: SeatIndex, successor: RelayMember) -> War:
    """A captain who leaves a started war is rated as resigned, so that leaving cannot protect a rating."""
    seat, now = war.seats[seat_index], clock.now()
    promoted = seat.copy_with(name=successor.name, player=successor.player)
    if check := war.ready_check:
        players = [successor.player if player == seat.player else player for player in check.players]
        war = war.copy_with(ready_check=check.copy_with(players=players))
    if war.status != "waiting":
        former = seat.to_former_occupant(war.progress.turn, now).copy_with(has_left=True)
        promoted = promoted.copy_with(
            former_occupants=[*seat.former_occupants, former], bonuses_paid=dict.fromkeys(get_args(Bonus), now)
        )
    host = successor.player if war.host == seat.player else war.host
    return war.replace_seat(seat_index, promoted).copy_with(host=host).increment_render_revision()


def _save_change(before: War, after: War) -> War:
    return wars.save_war(before, reset_idle_deadline(after) if after.status == "waiting" else after)
