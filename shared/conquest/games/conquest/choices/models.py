"""The models of the order form. The browser has no rules, so they include every limit, price, chance and reason."""

from typing import Annotated

from conquest.core.model import Model
from conquest.engine.protocol import OMITTED_IF_NONE
from conquest.games.conquest.definitions.economy_constants import Purse
from conquest.games.conquest.definitions.pieces import Agent, Asset, Unit
from conquest.games.conquest.events import Modifier
from conquest.games.conquest.orders import OrderType

OptionalText = Annotated[str | None, OMITTED_IF_NONE]
OptionalInt = Annotated[int | None, OMITTED_IF_NONE]


class OddsByColumn(Model):
    """Entry i is for a column of i + 1 soldiers.

    The lists stop early once victory is certain to four decimals: each further soldier is then one more survivor.
    They also stop at a column of 600.
    """

    chance: list[float]
    survivors: list[float]
    """Expected surviving attackers, counting a defeat as 0."""


class WorstCase(Model):
    """A bound on the defense that rivals can assemble before an attack, under today's weather."""

    defenders: int
    threats: list[str]
    """One clause for each way in which rivals can lower the odds."""
    odds: OptionalInt = None
    """The index in `ConquestChoices.odds` of the lowest odds; left out for armies too large to work out."""


class Forecast(Model):
    """An attack against today's garrison."""

    defenders: int
    attack_modifiers: list[Modifier]
    defense_modifiers: list[Modifier]
    rocket_destroys: Annotated[Asset | None, OMITTED_IF_NONE] = None
    odds: OptionalInt = None
    """The index in `ConquestChoices.odds`; omitted for armies too large to compute."""
    worst_case: Annotated[WorstCase | None, OMITTED_IF_NONE] = None
    """Left out if no rival can lower the odds."""


class Target(Model):
    to: Annotated[str | None, OMITTED_IF_NONE] = None
    seat: OptionalInt = None
    """A cyberattack's target, in place of `to`."""
    unavailable: OptionalText = None
    warning: OptionalText = None
    progress: OptionalInt = None
    """Probes, plots or pushes made, of the 2 needed, counting the draft's."""
    decisive: Annotated[bool | None, OMITTED_IF_NONE] = None
    """Whether this order would be the one to breach, kill or flip."""
    aims: Annotated[list[Agent | Asset] | None, OMITTED_IF_NONE] = None
    """What an assassin's `unit` or a missile's `asset` can name there, most valuable first."""
    forecast: Annotated[Forecast | None, OMITTED_IF_NONE] = None


class Offer(Model):
    """One kind of order. It can be given unless it, or the chosen target, says why it is `unavailable`."""

    type: OrderType
    unit: Annotated[Unit | None, OMITTED_IF_NONE] = None
    asset: Annotated[Asset | None, OMITTED_IF_NONE] = None
    price: Annotated[Purse | None, OMITTED_IF_NONE] = None
    """Of one piece."""
    most: OptionalInt = None
    """The largest `count` that can be carried out, for an order that takes one."""
    targets: list[Target] = []
    unavailable: OptionalText = None
    warning: OptionalText = None


class Verdict(Model):
    """The predicted result of one order in the draft."""

    refusal: OptionalText = None
    """The draft cannot be submitted while this order is in it."""
    warning: OptionalText = None
    count: OptionalInt = None
    """How many will really be recruited, move or attack."""
    most: OptionalInt = None
    """The largest `count` that it could be changed to."""
    cost: Annotated[Purse | None, OMITTED_IF_NONE] = None
    forecast: Annotated[Forecast | None, OMITTED_IF_NONE] = None


class ConquestChoices(Model):
    orders_left: int
    purse: Purse
    income: Purse
    """This turn's income under today's weather, including bonuses and the draft's politick orders."""
    weather_may_change: bool
    """The turn can close after midnight. Then `income`, `left` and the odds are estimates."""
    card_notes: list[str]
    """What each of today's cards means for this seat, in the order of the cards."""
    local_notes: list[str | None]
    """The same for each local event. None unless the event changes this seat's income."""
    spent: Purse
    left: Purse
    provinces: dict[str, list[Offer]]
    """For each province held: what can be added to the end of the draft, with that province as `from` or `province`."""
    empire: list[Offer]
    """Sabotage and cyberattacks, which start from no province."""
    draft: list[Verdict]
    warnings: list[str]
    """Risks that apply to the whole draft."""
    odds: list[OddsByColumn]
