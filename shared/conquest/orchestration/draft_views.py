"""Builds the response that holds a seat's draft and its teammates' orders."""

from pydantic import JsonValue

from conquest.core.model import Model, UnvalidatedJson
from conquest.core.scalar_types import SeatIndex, Timestamp, TurnNumber
from conquest.engine.dice import compute_receipt
from conquest.games.registry import get_game
from conquest.publish.visibility import get_teammates
from conquest.store.models.draft import PlayedDraft, SavedDraft
from conquest.store.models.war import War
from conquest.wars import deadline_drafts, drafts, guards


class AllyDraft(Model):
    """Has no salt, with which a teammate could compute the receipt or predict a share of the dice seed."""

    seat: SeatIndex
    orders: JsonValue
    submit_at_deadline: bool
    is_submitted: bool


class DraftResponse(Model):
    turn: TurnNumber
    salt: str | None
    """None if no draft is saved, as are `receipt` and `saved_at`."""
    orders: JsonValue
    submit_at_deadline: bool
    """Without a draft, the value that was last saved in this war."""
    has_saved: bool
    """Whether any draft was saved in this war."""
    receipt: str | None
    """The receipt that `orders` get if they are submitted unchanged."""
    saved_at: Timestamp | None
    version: str
    """The `base_version` for the next save."""
    plays_at: Timestamp | None
    """When the seat's turn times out. None if it is not on the clock, or the war ends first."""
    timeout_outcome: str
    """What happens at a timeout if no draft is played."""
    last_action_salt: str | None
    """The salt of the seat's latest action. An action discards the draft."""
    last_played: PlayedDraft | None
    allies: list[AllyDraft]


class ChoicesResponse(Model):
    turn: TurnNumber
    choices: UnvalidatedJson
    draft: DraftResponse


def load_draft_response(war: War, player: str) -> DraftResponse:
    return build_draft_response(war, player, drafts.find_seat_draft(war, guards.require_living_seat(war, player)))


def build_draft_response(war: War, player: str, stored: SavedDraft | None) -> DraftResponse:
    seat = guards.require_seat(war, player)
    draft = None if _has_final_submission(war, seat) else drafts.filter_current_draft(war, seat, stored)
    return DraftResponse(
        turn=war.progress.turn,
        salt=draft.salt if draft else None,
        orders=draft.orders if draft else [],
        submit_at_deadline=bool(stored and stored.submit_at_deadline),
        has_saved=stored is not None,
        receipt=compute_receipt(bytes.fromhex(draft.salt), draft.orders) if draft else None,
        saved_at=draft.saved_at if draft else None,
        version=drafts.get_version(war, seat, stored),
        plays_at=deadline_drafts.get_play_time(war, seat),
        timeout_outcome=get_game(war.settings.game).timeout_outcome,
        last_action_salt=drafts.get_draft_scope(war, seat).last_action_salt,
        last_played=war.seats[seat].played_draft,
        allies=_load_ally_drafts(war, seat),
    )


def _has_final_submission(war: War, seat: SeatIndex) -> bool:
    return seat in war.submissions and get_game(war.settings.game).reports_are_final


def _load_ally_drafts(war: War, seat: SeatIndex) -> list[AllyDraft]:
    allies = []
    for ally in get_teammates(war, seat):
        if _has_final_submission(war, ally):
            orders = war.submissions[ally].orders
            allies.append(AllyDraft(seat=ally, orders=orders, submit_at_deadline=False, is_submitted=True))
        elif ally in war.living_seats and (draft := drafts.find_current_draft(war, ally)):
            allies.append(
                AllyDraft(
                    seat=ally, orders=draft.orders, submit_at_deadline=draft.submit_at_deadline, is_submitted=False
                )
            )
    return allies
