"""The ledger's events, with enough detail to narrate a turn without running the rules.

`seat` is the seat that acted or was paid, `index` is the order's index in its list, and `rival` is the target's owner
at that moment (None if neutral). `card` and `local` index the lists of the day's weather, filtered to this board.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from conquest.engine.dice_combat import CombatRound
from conquest.engine.news_inputs import Bonus, CardEffect, LocalEffect
from conquest.engine.protocol import OMITTED_IF_NONE
from conquest.games.conquest.definitions.fizzle_reasons import FizzleReason
from conquest.games.conquest.definitions.pieces import Agent, Asset, Unit
from conquest.games.conquest.orders import Order

PhaseName = Literal[
    "events", "cyberattacks", "assassinations", "politick_and_sabotage", "income", "influence",
    "build_and_buy", "moves", "missiles", "attacks", "outcome",
]  # fmt: skip


class BaseEvent:
    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)


@dataclass(slots=True)
class OrderEvent(BaseEvent):
    """The result of one order."""

    seat: int
    index: int


@dataclass(slots=True)
class TargetedEvent(OrderEvent):
    """The result of an order with a source province and a target province."""

    source: str
    target: str
    rival: int | None


@dataclass(slots=True)
class Fizzled(OrderEvent):
    order: Order
    cause: FizzleReason
    phase: PhaseName
    type: Literal["fizzled"] = "fizzled"


@dataclass(slots=True)
class CardInPlay(BaseEvent):
    card: int
    effect: CardEffect
    value: int | float | None
    phase: Literal["events"] = "events"
    type: Literal["card"] = "card"


@dataclass(slots=True)
class LocalEventInPlay(BaseEvent):
    local: int
    province: str
    seat: int | None
    effect: LocalEffect
    value: int | float | None
    lost: Literal["soldier"] | Asset | None
    """The piece that the event destroyed this turn."""
    already_struck: bool
    """True if the loss was applied in an earlier turn of the same day."""
    phase: Literal["events"] = "events"
    type: Literal["local_event"] = "local_event"


@dataclass(slots=True)
class Probed(OrderEvent):
    rival: int
    phase: Literal["cyberattacks"] = "cyberattacks"
    type: Literal["probed"] = "probed"


@dataclass(slots=True)
class Wipe(BaseEvent):
    draw: int
    among: int
    index: int
    """The index of the wiped order in the rival's list."""
    order: Order


@dataclass(slots=True)
class Breached(OrderEvent):
    """Clears the general's probe on the rival."""

    rival: int
    by_card: bool
    """There was no probe, and a card made one cyberattack enough."""
    wipe: Wipe | None
    phase: Literal["cyberattacks"] = "cyberattacks"
    type: Literal["breached"] = "breached"


@dataclass(slots=True)
class Infiltrated(TargetedEvent):
    """The general has a plot inside the target from now on."""

    found_nobody: bool
    """The attempt would have killed, but only soldiers were there."""
    phase: Literal["assassinations"] = "assassinations"
    type: Literal["infiltrated"] = "infiltrated"


@dataclass(slots=True)
class Assassinated(TargetedEvent):
    """Spends an assassin of the source, and clears the general's plot inside the target."""

    victim: Agent
    named: Agent | None
    by_card: bool
    phase: Literal["assassinations"] = "assassinations"
    type: Literal["assassinated"] = "assassinated"


@dataclass(slots=True)
class Politicked(OrderEvent):
    province: str
    phase: Literal["politick_and_sabotage"] = "politick_and_sabotage"
    type: Literal["politicked"] = "politicked"


@dataclass(slots=True)
class Sabotaged(OrderEvent):
    target: str
    rival: int | None
    again: bool
    """The target was sabotaged already, so this adds nothing."""
    phase: Literal["politick_and_sabotage"] = "politick_and_sabotage"
    type: Literal["sabotaged"] = "sabotaged"


@dataclass(slots=True)
class Factor(BaseEvent):
    cause: Literal["heat", "politick", "card", "local", "inflation"]
    value: float
    which: Annotated[int | None, OMITTED_IF_NONE] = None
    """The index of the card or local event in the weather."""


@dataclass(slots=True)
class Earning(BaseEvent):
    base: int
    factors: list[Factor]
    paid: int


@dataclass(slots=True)
class Earned(BaseEvent):
    seat: int
    province: str
    money: Earning
    energy: Earning
    phase: Literal["income"] = "income"
    type: Literal["earned"] = "earned"


@dataclass(slots=True)
class BonusPaid(BaseEvent):
    seat: int
    bonus: Bonus
    money: int = 0
    energy: int = 0
    soldier_at: str | None = None
    """The capital that received the bonus soldier. None if the general no longer owns it."""
    phase: Literal["income"] = "income"
    type: Literal["bonus"] = "bonus"


@dataclass(slots=True)
class Pushed(OrderEvent):
    source: str
    target: str
    phase: Literal["influence"] = "influence"
    type: Literal["pushed"] = "pushed"


@dataclass(slots=True)
class Flipped(OrderEvent):
    source: str
    target: str
    by_card: bool
    units: dict[Unit, int]
    assets: dict[Asset, int]
    pushes_cleared: tuple[int, ...]
    plots_cleared: tuple[int, ...]
    capital_of: int | None
    phase: Literal["influence"] = "influence"
    type: Literal["flipped"] = "flipped"


@dataclass(slots=True)
class Recruited(OrderEvent):
    province: str
    unit: Unit
    count: int
    ordered: int
    money: int
    """The total cost, like `energy`."""
    energy: int
    phase: Literal["build_and_buy"] = "build_and_buy"
    type: Literal["recruited"] = "recruited"


@dataclass(slots=True)
class Bought(OrderEvent):
    province: str
    asset: Asset
    money: int
    energy: int
    phase: Literal["build_and_buy"] = "build_and_buy"
    type: Literal["bought"] = "bought"


@dataclass(slots=True)
class Moved(OrderEvent):
    source: str
    target: str
    count: int
    ordered: int
    phase: Literal["moves"] = "moves"
    type: Literal["moved"] = "moved"


@dataclass(slots=True)
class MissileStruck(TargetedEvent):
    """Spends a missile of the source."""

    destroyed: Asset
    named: Asset | None
    phase: Literal["missiles"] = "missiles"
    type: Literal["missile_struck"] = "missile_struck"


@dataclass(slots=True)
class Modifier(BaseEvent):
    cause: Literal["tank", "drone", "satellite_offensive", "satellite_defensive", "sabotage", "card", "local"]
    value: int
    which: Annotated[int | None, OMITTED_IF_NONE] = None
    """The index of the card or local event in the weather."""


@dataclass(slots=True)
class Assaulted(TargetedEvent):
    """The column never returns to the source. With 0 `defenders` there are no rounds, and no drone or rocket."""

    ordered: int
    column: int
    defenders: int
    carrier: Literal["ship", "plane"] | None
    rocket_destroyed: Asset | None
    """Set when a rocket of the source was spent. A `drone` among the modifiers was spent too."""
    attack_modifiers: list[Modifier]
    defense_modifiers: list[Modifier]
    rounds: list[CombatRound]
    survivors: int
    defenders_left: int
    phase: Literal["attacks"] = "attacks"
    type: Literal["assaulted"] = "assaulted"

    @property
    def edge(self) -> int:
        """The sum of the attack modifiers minus the sum of the defense modifiers."""
        return sum([m.value for m in self.attack_modifiers]) - sum([m.value for m in self.defense_modifiers])


@dataclass(slots=True)
class Captured(TargetedEvent):
    """Follows the assault that won it."""

    soldiers: int
    agents_lost: dict[Unit, int]
    assets: dict[Asset, int]
    pushes_cleared: tuple[int, ...]
    plots_cleared: tuple[int, ...]
    capital_of: int | None
    phase: Literal["attacks"] = "attacks"
    type: Literal["captured"] = "captured"


@dataclass(slots=True)
class Resigned(BaseEvent):
    """Their provinces turn neutral and lose every plot. An Eliminated follows."""

    seat: int
    provinces: list[str]
    agents_lost: dict[str, dict[Unit, int]]
    phase: Literal["outcome"] = "outcome"
    type: Literal["resigned"] = "resigned"


@dataclass(slots=True)
class Eliminated(BaseEvent):
    """Lists what was removed: the general's probes, plots and pushes, and rivals' probes on the general."""

    seat: int
    probes: tuple[int, ...]
    probed_by: list[int]
    plots: list[str]
    pushes: list[str]
    phase: Literal["outcome"] = "outcome"
    type: Literal["eliminated"] = "eliminated"


@dataclass(slots=True)
class InitiativePassed(BaseEvent):
    seat: int
    """The new holder of the initiative."""
    phase: Literal["outcome"] = "outcome"
    type: Literal["initiative"] = "initiative"


@dataclass(slots=True)
class Won(BaseEvent):
    seat: int
    phase: Literal["outcome"] = "outcome"
    type: Literal["won"] = "won"


Event = Annotated[
    CardInPlay | LocalEventInPlay | Probed | Breached | Infiltrated | Assassinated | Politicked | Sabotaged
    | Earned | BonusPaid | Pushed | Flipped | Recruited | Bought | Moved | MissileStruck | Assaulted | Captured
    | Resigned | Eliminated | InitiativePassed | Won | Fizzled,
    Field(discriminator="type"),
]  # fmt: skip
