"""A turn's first stage: new battalions for states, regions and cards."""

from collections.abc import Sequence

from conquest.core.errors import RequestError
from conquest.games.domination.definitions.cards import (
    FIGURINES,
    FORCED_TRADE_HAND_SIZE,
    SEAL_BONUS,
    SET_SIZE,
    WILDCARDS,
    find_sets,
    get_set_value,
)
from conquest.games.domination.events import BattalionsPlaced, Event, ReinforcementsCalled, SetTraded
from conquest.games.domination.rules.deploy import spread_evenly
from conquest.games.domination.rules.validation import require_in_range, require_own_state
from conquest.games.domination.state import GameState, compute_base_reinforcements


def begin_turn(game_state: GameState, seat: int) -> ReinforcementsCalled:
    states = len(game_state.list_states(seat))
    regions = {region.name: region.bonus for region in game_state.list_regions(seat)}
    game_state.mover, game_state.stage, game_state.reserve = seat, "reinforce", game_state.compute_income(seat)
    return ReinforcementsCalled(
        seat=seat, round=game_state.round, states=states, base=compute_base_reinforcements(states), regions=regions
    )


def list_trade_candidates(game_state: GameState, seat: int) -> list[tuple[str, ...]]:
    """Returns the best sets first. Among sets of equal value, those with fewer wildcards come first."""

    def get_sort_key(cards: tuple[str, ...]) -> tuple[int, int]:
        seals = get_seal_bonuses(game_state, seat, cards)
        return get_set_value(cards) + sum(seals.values()), sum(card in FIGURINES for card in cards)

    # The two wildcards are interchangeable.
    distinct = {frozenset(cards).difference(WILDCARDS): cards for cards in find_sets(game_state.list_cards(seat))}
    return sorted(distinct.values(), key=get_sort_key, reverse=True)


def trade_cards(game_state: GameState, seat: int, cards: Sequence[str]) -> SetTraded:
    if game_state.stage != "reinforce":
        raise RequestError(
            "too_late_to_trade", "Cards are traded before your first attack. These keep until next turn."
        )
    traded = [held_card for held_card in game_state.hands[seat] if held_card.card in cards]
    if len(traded) != SET_SIZE:
        raise RequestError("not_your_cards", "A trade takes three different cards from your own hand.")
    if not (value := get_set_value(cards)):
        raise RequestError("not_a_set", "A set is three figurines alike, or one of each.")
    seals = get_seal_bonuses(game_state, seat, cards)
    game_state.hands[seat] = [held_card for held_card in game_state.hands[seat] if held_card not in traded]
    game_state.deck.discards += [held_card.card for held_card in traded]
    game_state.reserve += value
    for state, bonus in seals.items():
        game_state.battalions[state] += bonus
    return SetTraded(seat=seat, cards=traded, value=value, seals=seals)


def get_seal_bonuses(game_state: GameState, seat: int, cards: Sequence[str]) -> dict[str, int]:
    return {card: SEAL_BONUS for card in sorted(cards) if game_state.owners.get(card) == seat}


def place_battalions(game_state: GameState, seat: int, state: str, count: int) -> BattalionsPlaced:
    if not game_state.reserve:
        raise RequestError("nothing_to_place", "You have no battalions left to place.")
    require_own_state(game_state, seat, state)
    require_in_range("count", "The number placed", count, 1, game_state.reserve)
    game_state.reserve -= count
    game_state.battalions[state] += count
    return BattalionsPlaced(seat=seat, state=state, count=count)


def must_trade(game_state: GameState, seat: int) -> bool:
    return game_state.stage == "reinforce" and len(game_state.hands[seat]) >= FORCED_TRADE_HAND_SIZE


def end_stage(game_state: GameState, seat: int) -> None:
    """Ends the reinforce stage. It has no closing order: any order of a later stage calls this."""
    if must_trade(game_state, seat):
        raise RequestError(
            "must_trade", f"You hold {len(game_state.hands[seat])} cards, so you must trade a set first."
        )
    if game_state.reserve:
        raise RequestError("unplaced", f"Place your reinforcements first: {game_state.reserve} to go.")
    game_state.stage = "attack"


def apply_defaults(game_state: GameState, seat: int) -> list[Event]:
    """On a timeout, makes the forced trades and distributes the reserve evenly."""
    events: list[Event] = []
    while must_trade(game_state, seat):
        events.append(trade_cards(game_state, seat, max(find_sets(game_state.list_cards(seat)), key=get_set_value)))
    return events + [
        place_battalions(game_state, seat, state, count) for state, count in spread_evenly(game_state, seat).items()
    ]
