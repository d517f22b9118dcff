"""Builds views and filters events. Only the deck and other generals' cards are hidden."""

from conquest.core.model import Model
from conquest.games.domination.events import CardEarned, Event, RivalDestroyed
from conquest.games.domination.state import GameState, Stage


class GeneralSummary(Model):
    """One general's card count, income, regions and, if visible, hand."""

    cards: int
    income: int
    regions: list[str]
    hand: list[str] | None
    """None if hidden from the viewer."""


class DominationView(Model):
    round: int
    last_round: int
    stage: Stage
    mover: int | None
    order: list[int]
    reserve: int
    card_earned: bool
    owners: dict[str, int | None]
    battalions: dict[str, int]
    growing: list[str]
    generals: list[GeneralSummary]
    deck: int


def build_view(game_state: GameState, visible_seats: list[int]) -> DominationView:
    """`visible_seats` are the seats whose hands are included."""
    return DominationView(
        round=game_state.round,
        last_round=game_state.last_round,
        stage=game_state.stage,
        mover=game_state.mover,
        order=game_state.order,
        reserve=game_state.reserve,
        card_earned=game_state.card_earned,
        owners=game_state.owners,
        battalions=game_state.battalions,
        growing=game_state.growing,
        generals=[
            GeneralSummary(
                cards=len(hand),
                income=0 if seat in game_state.fallen else game_state.compute_income(seat),
                regions=[region.name for region in game_state.list_regions(seat)],
                hand=game_state.list_cards(seat) if seat in visible_seats else None,
            )
            for seat, hand in enumerate(game_state.hands)
        ],
        deck=len(game_state.deck.pile),
    )


def filter_for_seat(event: Event, seat: int | None) -> Event:
    match event:
        case CardEarned() if seat != event.seat:
            return event.copy_with(card=None)
        case RivalDestroyed() if seat not in (event.seat, event.rival):
            return event.copy_with(cards=None)
    return event
