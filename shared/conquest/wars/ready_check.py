"""Delays the start of a war with a short clock until every player who may have left has confirmed."""

from conquest.core import clock
from conquest.core.scalar_types import Timestamp
from conquest.store import websocket_connections
from conquest.store.models.interruptions import ReadyCheck
from conquest.store.models.war import War

PRESENCE_SECONDS = 10 * clock.MINUTE
"""A player counts as present for this long after sitting down, confirming or changing the table."""
CONFIRMATION_SECONDS = 5 * clock.MINUTE


def record_presence(war: War, player: str) -> War:
    seat_index = war.find_seat(player)
    if seat_index is None or war.seats[seat_index].present_at is None:
        return war
    return war.replace_seat(seat_index, war.seats[seat_index].copy_with(present_at=clock.now()))


def apply_ready_check(war: War, previous_seat_count: int) -> War:
    """Returns a starting `war` as a waiting one if a player must still confirm. An empty seat cancels the check."""
    if war.status != "starting":
        is_full = war.status == "waiting" and len(war.seats) == war.settings.seats
        if is_full or war.ready_check is None:
            return war
        return war.copy_with(ready_check=None, settings=war.settings.copy_with(seats=war.ready_check.seat_count))
    if players := _list_unready_players(war):
        check = war.ready_check or ReadyCheck(
            players=players, deadline=Timestamp(clock.now() + CONFIRMATION_SECONDS), seat_count=previous_seat_count
        )
        waiting = war.copy_with(status="waiting", ready_check=check.copy_with(players=players))
        return waiting.with_schedule(started_at=None)
    return war.copy_with(seats=[seat.copy_with(present_at=None) for seat in war.seats], ready_check=None)


def _list_unready_players(war: War) -> list[str]:
    if not war.settings.has_short_clock:
        return []
    players = [
        seat.player
        for seat in war.seats
        if seat.player and seat.present_at is not None and clock.now() - seat.present_at > PRESENCE_SECONDS
    ]
    if war.ready_check:
        return [player for player in players if player in war.ready_check.players]
    viewing_players = websocket_connections.get_viewing_players(war.id) if players else set()
    viewing_captains = {seat.player for seat in war.seats if viewing_players.intersection(seat.players)}
    return [player for player in players if player not in viewing_captains]
