"""Says what each of the day's cards and local events means for one seat, with its figures."""

from collections.abc import Sequence

from conquest.engine.narration.text import format_signed
from conquest.engine.news_inputs import Effect
from conquest.games.conquest.events import Earned, Earning
from conquest.games.conquest.rules.income import compute_earning
from conquest.games.conquest.rules.turn_context import TurnContext

DOUBLING_NOTES = {
    "diplomacy": "One Influence order of yours wins a neutral province, and so does one of a rival’s.",
    "cyber": "Your first cyberattack breaches, and so does a rival’s first on you.",
    "assassination": "Your assassin kills at the first attempt, and so does a rival’s.",
}
DIE_NOTES = {
    "attack": "Your attacks have {bonus} on the top die, and so do attacks on you.",
    "defense": "Your garrisons have {bonus} on the top die, and so do those that you attack.",
}


def list_card_notes(context: TurnContext, seat: int) -> list[str]:
    """One sentence for each card. `context` must have paid its income."""
    incomes = _list_incomes(context, seat)
    return [_format_card_note(card, index, incomes) for index, card in enumerate(context.weather.cards)]


def _format_card_note(card: Effect, index: int, incomes: Sequence[Earned]) -> str:
    if card.effect in DOUBLING_NOTES:
        return DOUBLING_NOTES[card.effect]
    if card.effect in DIE_NOTES:
        return DIE_NOTES[card.effect].format(bonus=format_signed(card.amount))
    return f"Your provinces pay {_format_yield_change(card, incomes, 'card', index)}"


def list_local_notes(context: TurnContext, seat: int) -> list[str | None]:
    """One entry for each local event: a sentence if it changes the income of `seat`, or else None."""
    incomes = {income.province: income for income in _list_incomes(context, seat)}
    return [
        f"This province pays you {_format_yield_change(event, [incomes[event.province]], 'local', index)}"
        if event.effect in ("money", "energy") and event.province in incomes
        else None
        for index, event in enumerate(context.weather.local)
    ]


def _list_incomes(context: TurnContext, seat: int) -> list[Earned]:
    return [event for event in context.ledger if isinstance(event, Earned) and event.seat == seat]


def _format_yield_change(effect: Effect, incomes: Sequence[Earned], cause: str, index: int) -> str:
    earnings: list[Earning] = [income.money if effect.effect == "money" else income.energy for income in incomes]
    paid = sum(earning.paid for earning in earnings)
    paid_without_effect = sum(
        compute_earning(
            earning.base, [factor for factor in earning.factors if (factor.cause, factor.which) != (cause, index)]
        ).paid
        for earning in earnings
    )
    change = f"{abs(effect.amount - 1):.0%} {'more' if effect.is_gain else 'less'}"
    comparison = "the same after rounding" if paid == paid_without_effect else f"instead of {paid_without_effect}"
    return f"{change}: {paid} {effect.effect} tonight, {comparison}."
