"""The interface that a game implements to be hosted. See docs/new-game.md.

A seat's orders are either an *action*, which `apply_action` applies immediately, or a sealed *submission*.
`resolve_turn` applies all submissions together when no seat is awaited or the deadline passes.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Annotated, Any, Generic, Literal, Protocol, Self, TypeVar

from pydantic import Field, JsonValue, TypeAdapter, ValidationError

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, TurnNumber
from conquest.engine.dice import Dice
from conquest.engine.news_inputs import Board, DayInputs

State = TypeVar("State")
Options = TypeVar("Options")
Orders = TypeVar("Orders")
Event = TypeVar("Event")
Value = TypeVar("Value")

BotLevel = Literal["easy", "normal", "hard"]
RulesEndReason = Literal["conquest", "last_turn", "agreed"]
OMITTED_IF_NONE = Field(exclude_if=lambda value: value is None)


class JsonCodec(Generic[Value]):
    """Converts one of a game's types to and from JSON, so that game-independent code can store it."""

    def __init__(self, annotation: Any) -> None:
        self._annotation = annotation

    @cached_property
    def adapter(self) -> TypeAdapter[Value]:
        """Built lazily, so that accepting orders does not build the schema of every event."""
        return TypeAdapter(self._annotation)

    def load(self, data: JsonValue) -> Value:
        """For stored JSON: ignores the keys that a newer release added."""
        try:
            return self.parse(data)
        except ValidationError:
            return self.adapter.validate_python(data, extra="ignore")

    def parse(self, untrusted: JsonValue) -> Value:
        """For a request or a user's file: refuses unknown keys."""
        return self.adapter.validate_python(untrusted)

    def dump(self, value: Value) -> JsonValue:
        data: JsonValue = self.adapter.dump_python(value, mode="json", by_alias=True)
        return data


@dataclass(frozen=True)
class SetupInput:
    """The inputs to `Game.create_initial_state`."""

    seat_count: int
    dice: Dice
    """Public as soon as the game starts."""
    secret_seed: bytes = b""
    """A seed that is committed to now and revealed only at the end, for shuffling a deck."""
    board: Board = field(default_factory=lambda: Board(provinces={}, borders=[], sea_lanes=[]))
    """Empty unless the game uses the news."""


@dataclass(frozen=True)
class Transition(Generic[State, Event]):
    state: State
    events: list[Event]
    visible_to_seats: frozenset[int] | None = None
    """The only seats that may learn of a secret action. Such an action rolls no dice and changes no other view."""


class Standing(Model):
    seat: SeatIndex
    rank: int
    """Starts at 1. Tied seats share a rank."""
    alive: bool
    points: int
    holdings: int
    behind_on: str | None = None
    """The tie-break that puts it below a seat with as many points, such as "provinces"."""
    team: Annotated[int | None, OMITTED_IF_NONE] = None
    """The index of the seat's team, in a war whose teams are ranked by their summed points."""
    team_points: Annotated[int | None, OMITTED_IF_NONE] = None
    """The sum of `points` over the seats of `team`."""

    @property
    def ranked_points(self) -> int:
        """The points that determine `rank`."""
        return self.points if self.team_points is None else self.team_points


class Game(ABC, Generic[State, Options, Orders, Event]):
    """No method mutates its `state` argument. The defaults suit simultaneous turns with no hidden information."""

    name: str
    title: str
    tagline: str
    """One sentence for the lobby."""
    seat_counts: range
    rules_version: int
    oldest_rules_version: int | None = None
    """The oldest version that the game can still play, or None if it plays only `rules_version`."""
    state_codec: JsonCodec[State]
    options_codec: JsonCodec[Options]
    """The lobby builds its form from this schema: booleans, enums, bounded numbers and sets of enums."""
    orders_codec: JsonCodec[Orders]
    """A list, so that `[]` is the empty draft."""
    events_codec: JsonCodec[list[Event]]
    view_type: type[Model]
    choices_type: type[Model]

    rolls_dice = True
    """False if nothing is random after the setup. Dispatches then do not mention dice."""
    has_turn_limit = True
    """True if the rules bound the game's length. The lobby then offers no turn limit for a blitz."""
    reports_are_final = True
    acts_are_sealed = False
    """Actions roll no dice and stay secret until their turn resolves, so records omit an unresolved turn's."""
    is_sequential = False
    """True if the seats move one after another, each with the full turn clock."""
    drafts_are_atomic = False
    """True if a draft's orders form one move, so that one illegal order stops the whole draft from being played."""
    timeout_outcome = "you give no orders this turn"
    """Completes the sentence "If time runs out, ..."."""
    secrets_per_chain = 2048
    """Secrets committed to at once, so that earlier salts contribute to the rolls of bots and timeouts."""

    @abstractmethod
    def create_initial_state(self, options: Options, setup_input: SetupInput) -> State:
        """A game that uses the news may raise UnsuitableBoardError."""

    @abstractmethod
    def get_turn_number(self, state: State) -> TurnNumber:
        """Increases by 1 with each round or phase that has its own dispatch."""

    @abstractmethod
    def get_awaited_seats(self, state: State) -> list[SeatIndex]:
        """The seats that the deadline applies to. If empty in an unfinished game, `resolve_turn` runs immediately."""

    @abstractmethod
    def get_choices(self, state: State, seat: SeatIndex, draft: Orders, day: DayInputs) -> Model:
        """Returns the orders that `seat` can add to `draft`, and the predicted effects of `draft`."""

    @abstractmethod
    def get_view(self, state: State, seat: SeatIndex | None) -> Model:
        """Returns the part of `state` that is visible to `seat`, or to the public if `seat` is None."""

    @abstractmethod
    def resolve_turn(
        self, state: State, orders: Mapping[SeatIndex, Orders], day: DayInputs, dice: Dice
    ) -> Transition[State, Event]:
        """An awaited seat that is missing from `orders` has timed out, and gets the game's default orders."""

    @abstractmethod
    def resign_seat(self, state: State, seat: SeatIndex) -> Transition[State, Event]: ...

    @abstractmethod
    def get_standings(self, state: State) -> list[Standing]:
        """Returns every seat's standing, best first. Standings are public."""

    @abstractmethod
    def get_end_reason(self, state: State) -> RulesEndReason | None: ...

    def get_rules(self, version: int) -> Self | None:
        """The game under rules `version`, for replaying a record. None if this release does not implement it."""
        if version == self.rules_version:
            return self
        if self.oldest_rules_version is None or not self.oldest_rules_version <= version <= type(self).rules_version:
            return None
        game = copy(self)
        game.rules_version = version
        return game

    def validate_table(self, options: Options, seat_count: int) -> None:
        """Raises RequestError unless `seat_count` seats can play with `options`."""
        if seat_count not in self.seat_counts:
            min_seats, max_seats = self.seat_counts[0], self.seat_counts[-1]
            raise RequestError("seat_count", f"{self.title} seats {min_seats} to {max_seats}, not {seat_count}.")

    def validate_orders(self, state: State, seat: SeatIndex, orders: Orders) -> None:
        """Raises RequestError unless `seat` may submit `orders`."""
        raise RequestError("nothing_to_report", f"{self.title} takes no sealed orders now.")

    def apply_action(self, state: State, seat: SeatIndex, orders: Orders, dice: Dice) -> Transition[State, Event]:
        """Applies all of `orders`, or raises a RequestError that does not depend on `dice`."""
        raise RequestError("no_acts", f"In {self.title}, orders are sealed until the turn resolves.")

    def complete_draft(self, state: State, seat: SeatIndex, draft: Orders) -> Orders:
        """Returns a non-empty `draft` with what it lacks to finish the turn. An illegal result is not used."""
        return draft

    def get_active_seats(self, state: State) -> list[SeatIndex]:
        """Returns the seats with a move to make or an offer to answer. A bot acts while its seat is listed."""
        return []

    def get_planned_turn_count(self, options: Options) -> int | None:
        """Returns the number of turns after which the rules normally end the game, or None if they set no limit."""
        return None

    def get_side(self, options: Options, seat: SeatIndex) -> int:
        """Returns the side, 0 to 7, that determines the seat's color and symbol."""
        return seat

    def get_team_size(self, options: Options, seat_count: int) -> int:
        """Returns the number of seats in each team, or 1 without teams. An alliance made during play is not a team."""
        return 1

    def get_teams(self, options: Options, seat_count: int) -> list[list[SeatIndex]]:
        """Returns each team's seats, which are consecutive and fixed for the whole war. Empty without teams."""
        size = self.get_team_size(options, seat_count)
        seats = list(map(SeatIndex, range(seat_count)))
        return [seats[first : first + size] for first in range(0, seat_count, size)] if size > 1 else []

    def has_hidden_information(self, options: Options) -> bool:
        """Whether `get_view` and `filter_events` withhold anything until the war ends."""
        return False

    def filter_events(self, state: State, events: list[Event], seat: SeatIndex | None) -> list[Event]:
        """Returns the `events` leading to `state` as visible to `seat` (None: the public) during the game."""
        return events

    def get_revealed_view(self, state: State) -> Model:
        """Returns the view of a finished war, with nothing hidden."""
        return self.get_view(state, None)

    def redact_state(self, state: State, seat: SeatIndex | None, dice: Dice) -> State:
        """Returns a playable state that depends only on `dice` and on what `seat` (None: the public) may see."""
        return state


StateT = TypeVar("StateT", contravariant=True)
OrdersT = TypeVar("OrdersT", covariant=True)


class BotAdvisor(Protocol[StateT, OrdersT]):
    def choose_orders(
        self, state: StateT, seat: SeatIndex, level: BotLevel, day: DayInputs, seed: bytes, last_turn: int | None
    ) -> OrdersT:
        """Returns legal orders, deterministic in `seed`: an action if `seat` is active, otherwise a submission."""


class RandomBot(Protocol[StateT, OrdersT]):
    def __call__(self, state: StateT, seat: SeatIndex, day: DayInputs, rng: Random) -> OrdersT:
        """Returns random orders, built only from what `get_choices` offers to `seat`."""


class InvariantError(Exception):
    pass


def require_invariants(results: Iterable[tuple[str, object]]) -> None:
    """Raises InvariantError for the first (description, condition) in `results` whose condition is false."""
    for description, is_satisfied in results:
        if not is_satisfied:
            raise InvariantError(f"Invariant violated: {description}.")


class InvariantChecker(Protocol):
    def __call__(self, before: Any, step: Transition[Any, Any]) -> None:
        """Raises InvariantError if no legal play could lead from `before` to `step`."""


AnyGame = Game[Any, Any, Any, Any]
