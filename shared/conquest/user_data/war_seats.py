"""Propagates a rename or an account deletion to every war in which the player has a seat."""

from conquest.core import clock
from conquest.core.errors import RequestError
from conquest.store import memberships, wars
from conquest.store.models.account import DELETED_PLAYER_NAME
from conquest.store.models.seat import FormerOccupant, Seat
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import commands, lobby, naming
from conquest.wars.resolver import advance_war


def list_war_ids(player: str) -> list[str]:
    # Current first: a war that finishes between the two reads is then seen twice rather than never.
    return list(dict.fromkeys([*memberships.list_current_wars(player), *memberships.list_past_wars(player)]))


def rename_in_wars(player: str, name: str) -> None:
    for war_id in list_war_ids(player):
        _rename_seat(war_id, player, name)


def remove_from_wars(player: str) -> None:
    """Leaves waiting tables, resigns live wars, and anonymizes the remaining seats. Idempotent."""
    for war_id in list_war_ids(player):
        _remove_player(war_id, player)


@retry_on_conflict
def _rename_seat(war_id: str, player: str, name: str) -> None:
    war = wars.load_war(war_id)
    seat = war.find_seat(player)
    if seat is not None and war.seats[seat].names_by_player[player] != name:
        before = war.seats[seat]
        renamed = before.copy_with(
            name=name if before.player == player else before.name,
            relay=before.relay and before.relay.update_member(player, name=name),
        )
        wars.save_war(war, war.replace_seat(seat, renamed).increment_render_revision())
    _update_former_player(war, player, name, player)


def _update_former_player(war: War, player: str, name: str, new_player_id: str | None) -> None:
    seats = [
        seat.copy_with(
            former_occupants=[
                _update_former_occupant(former, player, name, new_player_id) for former in seat.former_occupants
            ],
            former_members=[member for member in seat.former_members if new_player_id or member != player],
        )
        for seat in war.seats
    ]
    if seats != war.seats:
        after = war.copy_with(seats=seats)
        after = after if new_player_id else naming.clear_custom_name_by_author(after, player)
        wars.save_war(war, after.increment_render_revision())


def _update_former_occupant(
    former: FormerOccupant, player: str, name: str, new_player_id: str | None
) -> FormerOccupant:
    if former.player == player:
        return former.copy_with(name=name, player=new_player_id)
    return former.copy_with(members=[member for member in former.members if new_player_id or member != player])


@retry_on_conflict
def _remove_player(war_id: str, player: str) -> None:
    war = advance_war(war_id)
    seat = war.find_seat(player)
    if seat is not None and war.status == "live" and seat in war.living_seats:
        war = commands.resign_seat(war_id, player)
        seat = war.find_seat(player)
    if seat is None:
        _update_former_player(war, player, DELETED_PLAYER_NAME, None)
        return
    if war.status == "waiting":
        lobby.leave_table(war_id, player)
        return
    if war.status == "starting":
        raise RequestError("war_starting", "One of your wars is just starting. Try again in a few seconds.")
    anonymized = naming.clear_custom_name_by_author(war, player).replace_seat(
        seat, _anonymize_seat(war.seats[seat], player)
    )
    wars.save_war(war, anonymized.copy_with(host=None if war.host == player else war.host).increment_render_revision())


def _anonymize_seat(seat: Seat, player: str) -> Seat:
    seat = seat.copy_with(relay=seat.relay and seat.relay.remove_member(player, clock.now()))
    return seat.copy_with(name=DELETED_PLAYER_NAME, player=None, vacation_until=None) if seat.player == player else seat
