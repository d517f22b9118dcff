"""Conquest's `Game` implementation. Modules that order submission does not need are imported lazily."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, TurnNumber
from conquest.engine.dice import Dice
from conquest.engine.event_codec import EventListCodec
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import Game, JsonCodec, RulesEndReason, SetupInput, Standing, Transition
from conquest.games.conquest.definitions.options import ConquestOptions
from conquest.games.conquest.definitions.teams import can_split_into_teams
from conquest.games.conquest.orders import Order, Orders
from conquest.games.conquest.rules import order_validation, scoring
from conquest.games.conquest.state import MAX_GENERAL_COUNT, GameState

if TYPE_CHECKING:
    from conquest.games.conquest.choices.models import ConquestChoices
    from conquest.games.conquest.events import Event
    from conquest.games.conquest.view import ConquestView


class ConquestGame(Game[GameState, ConquestOptions, list[Order], "Event"]):
    name = "conquest"
    title = "Conquest"
    tagline = "Simultaneous orders, on a board carved from the week’s news."
    seat_counts = range(2, MAX_GENERAL_COUNT + 1)
    rules_version = 1
    state_codec = JsonCodec[GameState](GameState)
    options_codec = JsonCodec[ConquestOptions](ConquestOptions)
    orders_codec = JsonCodec[list[Order]](Orders)
    has_turn_limit = False
    secrets_per_chain = 1

    @cached_property
    def events_codec(self) -> EventListCodec["Event"]:  # type: ignore[override]
        from conquest.games.conquest.events import Event

        return EventListCodec(Event)

    @cached_property
    def view_type(self) -> type[Model]:  # type: ignore[override]
        from conquest.games.conquest.view import ConquestView

        return ConquestView

    @cached_property
    def choices_type(self) -> type[Model]:  # type: ignore[override]
        from conquest.games.conquest.choices.models import ConquestChoices

        return ConquestChoices

    def create_initial_state(self, options: ConquestOptions, setup_input: SetupInput) -> GameState:
        from conquest.games.conquest.rules.setup import create_initial_state

        return create_initial_state(setup_input.board, setup_input.seat_count, options, setup_input.dice)

    def get_turn_number(self, state: GameState) -> TurnNumber:
        return TurnNumber(state.turn)

    def get_end_reason(self, state: GameState) -> RulesEndReason | None:
        return None if self.get_awaited_seats(state) else "conquest"

    def get_awaited_seats(self, state: GameState) -> list[SeatIndex]:
        return list(map(SeatIndex, state.get_living_seats())) if state.find_winner() is None else []

    def validate_table(self, options: ConquestOptions, seat_count: int) -> None:
        super().validate_table(options, seat_count)
        if not can_split_into_teams(seat_count, options.team_count):
            counts = " or ".join(
                str(count) for count in self.seat_counts if can_split_into_teams(count, options.team_count)
            )
            raise RequestError("seat_count", f"{options.team_count} equal teams need {counts} seats, not {seat_count}.")

    def get_team_size(self, options: ConquestOptions, seat_count: int) -> int:
        return seat_count // options.team_count if options.team_count else 1

    def validate_orders(self, state: GameState, seat: SeatIndex, orders: list[Order]) -> None:
        order_validation.validate_orders(state, seat, orders)

    def get_choices(self, state: GameState, seat: SeatIndex, draft: list[Order], day: DayInputs) -> "ConquestChoices":
        from conquest.games.conquest.choices.builder import build_choices

        return build_choices(state, seat, draft, day)

    def get_view(self, state: GameState, seat: SeatIndex | None) -> "ConquestView":
        from conquest.games.conquest.view import build_view

        return build_view(state)

    def resolve_turn(
        self, state: GameState, orders: Mapping[SeatIndex, list[Order]], day: DayInputs, dice: Dice
    ) -> Transition[GameState, "Event"]:
        from conquest.games.conquest.rules import resolver

        return resolver.resolve_turn(state, dict(orders.items()), day, dice)

    def resign_seat(self, state: GameState, seat: SeatIndex) -> Transition[GameState, "Event"]:
        from conquest.games.conquest.rules import resolver

        return resolver.resign_seat(state, seat)

    def get_standings(self, state: GameState) -> list[Standing]:
        return scoring.compute_standings(state)


GAME = ConquestGame()
