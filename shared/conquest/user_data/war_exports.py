"""Exports what the head items of a player's wars hold about them. `war_seats` renames and erases it."""

from collections.abc import Sequence

from conquest.store.models.war import War
from conquest.wars import naming


def export_seats(player: str, wars: Sequence[War]) -> list[object]:
    return [
        {
            "war": war.id,
            "terms": war.settings,
            "table_name": naming.find_custom_name_by_author(war, player),
            "status": war.status,
            "seat": seat_index,
            "general": seat.copy_with(former_occupants=[], takeover_invitation=None, relay=None, former_members=[]),
        }
        for war in wars
        for seat_index, seat in war.enumerate_seats()
        if seat.player == player
    ]


def export_shared_seats(player: str, wars: Sequence[War]) -> list[object]:
    """`member` is None for a seat that `player` has left."""
    return [
        {"war": war.id, "seat": seat_index, "member": seat.relay and seat.relay.find_member(player)}
        for war in wars
        for seat_index, seat in war.enumerate_seats()
        if (seat.relay and player in seat.players) or player in seat.former_members
    ]


def export_former_seats(player: str, wars: Sequence[War]) -> list[object]:
    return [
        {"war": war.id, "seat": seat_index, "general": former.copy_with(members=[])}
        for war in wars
        for seat_index, seat in war.enumerate_seats()
        for former in seat.former_occupants
        if former.player == player
    ]


def export_votes(player: str, wars: Sequence[War]) -> list[object]:
    return [
        {"war": war.id, "proposal": proposal.id, "kind": proposal.kind, "agree": proposal.votes[seat]}
        for war in wars
        for proposal in war.proposals
        if (seat := war.find_seat(player)) is not None and seat in proposal.votes
    ]
