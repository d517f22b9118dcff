"""A greedy scripted player that models a person in a first game. It shares no strategy with the bot levels."""

from collections import Counter
from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.games.domination.choices.builder import build_choices
from conquest.games.domination.choices.models import SourceOptions
from conquest.games.domination.orders import AttackState, EndTurn, Order, PlaceBattalions, TacticalMove, TradeSet
from conquest.games.domination.rules.attack import list_targets
from conquest.games.domination.rules.deploy import build_deployment
from conquest.games.domination.state import GameState

MIN_WIN_PROBABILITY = 0.6


def choose_newcomer_orders(
    state: GameState, seat: int, day: DayInputs, seed: bytes, last_turn: int | None
) -> list[Order]:
    """Trades at once, reinforces the strongest front, attacks from MIN_WIN_PROBABILITY, and moves up reserves."""
    choices, rng = build_choices(state, seat, []), Random(seed)
    front = [code for code in state.list_states(seat) if list_targets(state, seat, code)]
    if state.stage == "deploy":
        return [build_deployment(state, seat, Counter(rng.choices(front, k=choices.reserve)))]
    if choices.sets:
        return [TradeSet(cards=choices.sets[0].cards)]
    if choices.reserve:
        return [PlaceBattalions(state=max(front, key=state.battalions.__getitem__), count=choices.reserve)]
    return [_choose_attack(choices.outlets) or _choose_move(choices.outlets, front, rng) or EndTurn()]


def _choose_attack(options_by_source: dict[str, SourceOptions]) -> AttackState | None:
    attacks = [
        (chance, source, target)
        for source, options in options_by_source.items()
        for target, chance in options.attacks.items()
    ]
    chance, source, target = max(attacks, default=(0, "", ""))
    return AttackState(source=source, target=target) if chance >= MIN_WIN_PROBABILITY else None


def _choose_move(options_by_source: dict[str, SourceOptions], front: list[str], rng: Random) -> TacticalMove | None:
    """Moves the largest garrison that has no target, to the front if it is adjacent."""
    idle = [
        (options.spare, source, options.moves) for source, options in options_by_source.items() if not options.attacks
    ]
    if not idle:
        return None
    count, source, targets = max(idle)
    return TacticalMove(
        source=source, target=rng.choice([code for code in targets if code in front] or targets), count=count
    )
