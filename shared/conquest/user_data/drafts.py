"""Exports and deletes a player's saved drafts."""

from collections.abc import Sequence

from conquest.store import drafts, wars
from conquest.store.models.war import War
from conquest.user_data.war_seats import list_war_ids
from conquest.wars.drafts import find_seat_draft


def export_drafts(player: str, player_wars: Sequence[War]) -> list[object]:
    return [
        {"war": war.id, "turn": draft.scope.turn, **draft.model_dump(mode="json", exclude={"scope", "version"})}
        for war in player_wars
        for seat in [war.find_seat(player)]
        if (draft := drafts.find_draft(war.id, player) if seat is None else find_seat_draft(war, seat))
    ]


def delete_drafts(player: str) -> None:
    """Must run while the player still has the seats, by which the drafts are found."""
    for war in wars.load_wars(list_war_ids(player)):
        seat = war.find_seat(player)
        # Leaving a shared seat moves its draft to the next captain.
        if not (war.status == "live" and seat in war.living_seats and seat is not None and war.seats[seat].is_shared):
            drafts.delete_draft(war.id, player)
