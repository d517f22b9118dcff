"""Passes a shared seat's move between its members."""

from conquest.core import clock
from conquest.core.errors import NotFoundError, RequestError
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.store import wars
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import deadlines, guards
from conquest.wars.resolver import advance_war

MAX_EXCLUSIVE_SECONDS = 12 * clock.HOUR


def get_claim_time(war: War, seat: SeatIndex) -> Timestamp | None:
    """Returns the time from which another member may take the move of `seat`, or None if the mover keeps it.

    The mover has half of the time that was left when they got the move, so the others can always act before a timeout.
    """
    relay = war.seats[seat].relay
    if relay is None or war.status != "live":
        return None
    if not relay.get_mover().is_available(clock.now()):
        return relay.passed_at
    if seat not in war.awaited_seats or seat in war.clock.bot_controlled_seats:
        return None
    start, cutoff = max(war.wait_started_at, relay.passed_at), deadlines.get_order_cutoff(war)
    half_seconds = MAX_EXCLUSIVE_SECONDS if cutoff is None else (cutoff - start) // 2
    return Timestamp(start + min(MAX_EXCLUSIVE_SECONDS, half_seconds))


@retry_on_conflict
def pass_move(war_id: str, player: str, recipient: str) -> War:
    """The mover gives the move to any member. Another member takes it by naming themselves. Idempotent."""
    war, now = advance_war(war_id), clock.now()
    seat_index = guards.require_active_seat(war, player)
    seat = war.seats[seat_index]
    relay = seat.relay
    if relay is None or relay.find_member(recipient) is None:
        raise NotFoundError("no_such_member", "That player does not share your seat.")
    if recipient == relay.mover:
        return war
    if player != relay.mover:
        if recipient != player or not deadlines.is_reached(get_claim_time(war, seat_index), now):
            guards.require_mover(war, seat_index, player)
        if relay.get_mover().is_available(now):  # A vacation ends by itself, but an absence does not.
            relay = relay.update_member(relay.mover, is_absent=True)
    if seat_index in war.submissions and not war.submissions[seat_index].by_bot:
        relay = relay.copy_with(submitted_by=relay.submitted_by or relay.mover)
    relay = relay.update_member(recipient, is_absent=False).assign_move(recipient, now)
    return wars.save_war(war, war.replace_seat(seat_index, seat.copy_with(relay=relay)))


@retry_on_conflict
def set_rotation(war_id: str, player: str, rotates: bool) -> War:
    war = advance_war(war_id)
    seat_index = guards.require_active_seat(war, player)
    guards.require_captain(war, seat_index, player)
    seat = war.seats[seat_index]
    if seat.relay is None:
        raise RequestError("not_shared", "Invite someone to share your seat first.")
    if seat.relay.rotates == rotates:
        return war
    return wars.save_war(war, war.replace_seat(seat_index, seat.copy_with(relay=seat.relay.copy_with(rotates=rotates))))
