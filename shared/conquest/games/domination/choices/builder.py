"""Builds the choices available to a general, with the exact odds of each attack."""

from collections.abc import Sequence
from itertools import accumulate

from conquest.engine.combat_odds import compute_win_probability, compute_win_probability_by_losses
from conquest.games.domination.choices.models import AttackPreview, DominationChoices, SourceOptions, TradableSet
from conquest.games.domination.definitions.cards import get_set_value
from conquest.games.domination.orders import AttackState, Order
from conquest.games.domination.rules import attack, move, reinforce
from conquest.games.domination.state import GameState

MAX_SET_COUNT = 12
"""Limits the response: cards taken from several rivals can form thousands of sets."""
DECIMALS = 4


def build_choices(game_state: GameState, seat: int, draft: Sequence[Order]) -> DominationChoices:
    if game_state.stage == "deploy":
        return DominationChoices(reserve=game_state.reserve, places=game_state.list_states(seat))
    if seat != game_state.mover:
        return DominationChoices()
    must_trade = reinforce.must_trade(game_state, seat)
    is_reinforced = not (game_state.reserve or must_trade)
    planned = next((order for order in draft if isinstance(order, AttackState)), None)
    return DominationChoices(
        reserve=game_state.reserve,
        places=game_state.list_states(seat) if game_state.reserve else [],
        sets=list_tradable_sets(game_state, seat) if game_state.stage == "reinforce" else [],
        must_trade=must_trade,
        outlets=_build_source_options(game_state, seat) if is_reinforced else {},
        may_end=is_reinforced,
        outlook=_build_attack_preview(game_state, seat, planned) if is_reinforced and planned else None,
    )


def list_tradable_sets(game_state: GameState, seat: int) -> list[TradableSet]:
    """Returns at most MAX_SET_COUNT sets, best first."""
    return [
        TradableSet(
            cards=list(cards), value=get_set_value(cards), seals=reinforce.get_seal_bonuses(game_state, seat, cards)
        )
        for cards in reinforce.list_trade_candidates(game_state, seat)[:MAX_SET_COUNT]
    ]


def _build_source_options(game_state: GameState, seat: int) -> dict[str, SourceOptions]:
    options_by_source = {}
    for source in game_state.list_states(seat):
        if spare := game_state.battalions[source] - 1:
            options_by_source[source] = SourceOptions(
                spare=spare,
                attacks={
                    target: round(compute_win_probability(spare, game_state.battalions[target]), DECIMALS)
                    for target in attack.list_targets(game_state, seat, source)
                },
                moves=move.list_targets(game_state, seat, source),
            )
    return options_by_source


def _build_attack_preview(game_state: GameState, seat: int, order: AttackState) -> AttackPreview:
    # The conquering roll loses no attackers, so an attack wins exactly when do or die would lose fewer than `risk`.
    send = attack.validate_attack(game_state, seat, order).send
    wins = compute_win_probability_by_losses(send, game_state.battalions[order.target], 0)
    chances = list(accumulate(wins))
    weighted_losses = accumulate(lost * chance for lost, chance in enumerate(wins))
    return AttackPreview(
        source=order.source,
        target=order.target,
        send=send,
        fewest_left=attack.get_min_garrison(send),
        chances=[round(chance, DECIMALS) for chance in chances],
        tolls=[
            round(losses / chance, 1) if chance else 0 for losses, chance in zip(weighted_losses, chances, strict=True)
        ],
    )
