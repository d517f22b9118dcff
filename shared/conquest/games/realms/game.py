"""Implements the Game protocol for Realms. A turn is a phase, orders are actions, and Done is an empty submission."""

from collections.abc import Mapping

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, TurnNumber
from conquest.engine.dice import Dice, SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import Game, JsonCodec, RulesEndReason, SetupInput, Standing, Transition
from conquest.games.realms.choices.builder import build_choices
from conquest.games.realms.choices.models import RealmsChoices
from conquest.games.realms.definitions.geography import get_realm_counts
from conquest.games.realms.definitions.options import RealmsOptions
from conquest.games.realms.definitions.pieces import MAX_REALM_COUNT
from conquest.games.realms.definitions.seasons import SEASONS
from conquest.games.realms.events import Event, SiteInvestigated
from conquest.games.realms.orders import Order, Orders
from conquest.games.realms.rules import scoring
from conquest.games.realms.rules.actions.crests import vacate_seat
from conquest.games.realms.rules.actions.diplomacy import settle_offers
from conquest.games.realms.rules.actions.order_dispatch import apply_orders, has_pending_actions
from conquest.games.realms.rules.discovery_setup import deal_discoveries
from conquest.games.realms.rules.setup import create_initial_state
from conquest.games.realms.rules.turn_order import close_phase
from conquest.games.realms.state import GameState
from conquest.games.realms.view import RealmsView, build_view

DISCOVERY_VERSION = 2
"""Adds unknown scrolls, sites and alliance conditions. Only the setup reads it, so a running game keeps its rules."""


class RealmsGame(Game[GameState, RealmsOptions, list[Order], Event]):
    name = "realms"
    title = "Realms"
    tagline = "Secret orders and no luck in battle: five seasons a year of sieges, scrolls, allies and vassals."
    seat_counts = range(2, 2 * MAX_REALM_COUNT + 1)
    rules_version = DISCOVERY_VERSION
    oldest_rules_version = 1
    state_codec = JsonCodec[GameState](GameState)
    options_codec = JsonCodec[RealmsOptions](RealmsOptions)
    orders_codec = JsonCodec[list[Order]](Orders)
    events_codec = JsonCodec[list[Event]](list[Event])
    view_type: type[Model] = RealmsView
    choices_type: type[Model] = RealmsChoices
    reports_are_final = False
    acts_are_sealed = True
    timeout_outcome = "only the orders that you have sealed count"

    def validate_table(self, options: RealmsOptions, seat_count: int) -> None:
        realms, remainder = divmod(seat_count, options.seats_per_realm)
        realm_counts = get_realm_counts(options.map)
        if realms in realm_counts and not remainder:
            return
        if options.map != "wheel":
            first, last = (count * options.seats_per_realm for count in (realm_counts[0], realm_counts[-1]))
            allowed = f"an even {first} to {last} with two seats a Realm" if options.two_seats else f"{first} to {last}"
            raise RequestError("seat_count", f"The Hundred Realms seats {allowed}, not {seat_count}.")
        if options.two_seats:
            raise RequestError("seat_count", f"With two seats a Realm, Realms seats an even 4 to 16, not {seat_count}.")
        raise RequestError("seat_count", f"Realms seats 2 to 8, or up to 16 with two seats a Realm, not {seat_count}.")

    def create_initial_state(self, options: RealmsOptions, setup_input: SetupInput) -> GameState:
        state = create_initial_state(
            setup_input.seat_count // options.seats_per_realm,
            options.seats_per_realm,
            options.years,
            setup_input.dice,
            options.map,
        )
        if self.rules_version >= DISCOVERY_VERSION:
            state.discovery = deal_discoveries(state, SeededDice(setup_input.secret_seed))
        return state

    def get_planned_turn_count(self, options: RealmsOptions) -> int:
        return options.years * len(SEASONS)

    def get_turn_number(self, state: GameState) -> TurnNumber:
        return TurnNumber(state.phase)

    def get_end_reason(self, state: GameState) -> RulesEndReason | None:
        if state.victory is None:
            return None
        return "last_turn" if state.victory == "score" else "conquest"

    def get_awaited_seats(self, state: GameState) -> list[SeatIndex]:
        playing = state.list_active_realms()
        if state.victory or len(playing) < 2:
            return []
        return [SeatIndex(seat) for realm in playing for seat in state.realms[realm].seats]

    def get_active_seats(self, state: GameState) -> list[SeatIndex]:
        return [seat for seat in self.get_awaited_seats(state) if has_pending_actions(state, seat)]

    def validate_orders(self, state: GameState, seat: SeatIndex, orders: list[Order]) -> None:
        if orders:
            raise RequestError("nothing_to_report", "In Realms, orders are given as acts, and Done is an empty report.")

    def apply_action(
        self, state: GameState, seat: SeatIndex, orders: list[Order], dice: Dice
    ) -> Transition[GameState, Event]:
        context = apply_orders(state, seat, orders)
        informed_realms = {context.realm_index, *context.informed_realms}
        seats = frozenset(member for realm in informed_realms for member in state.realms[realm].seats)
        return Transition(context.state, context.events, None if context.events else seats)

    def get_choices(self, state: GameState, seat: SeatIndex, draft: list[Order], day: DayInputs) -> RealmsChoices:
        return build_choices(state, seat, draft)

    def get_side(self, options: RealmsOptions, seat: SeatIndex) -> int:
        return seat // options.seats_per_realm

    def get_team_size(self, options: RealmsOptions, seat_count: int) -> int:
        return options.seats_per_realm

    def has_hidden_information(self, options: RealmsOptions) -> bool:
        return True

    def get_view(self, state: GameState, seat: SeatIndex | None) -> RealmsView:
        return build_view(state, seat)

    def filter_events(self, state: GameState, events: list[Event], seat: SeatIndex | None) -> list[Event]:
        return [
            event.copy_with(find=None)
            if isinstance(event, SiteInvestigated) and seat not in state.realms[event.realm].seats
            else event
            for event in events
        ]

    def redact_state(self, state: GameState, seat: SeatIndex | None, dice: Dice) -> GameState:
        from conquest.games.realms.rules.redaction import redact_state

        return redact_state(state, seat, dice)

    def get_revealed_view(self, state: GameState) -> RealmsView:
        """Removes resigned Realms first, because a resignation can end the war before the phase closes."""
        return build_view(state.copy_without_resigned(), None, is_revealed=True)

    def resolve_turn(
        self, state: GameState, orders: Mapping[SeatIndex, list[Order]], day: DayInputs, dice: Dice
    ) -> Transition[GameState, Event]:
        return close_phase(state, orders.keys(), dice)

    def resign_seat(self, state: GameState, seat: SeatIndex) -> Transition[GameState, Event]:
        new_state = state.copy()
        vacate_seat(new_state, seat)
        return Transition(new_state, [*settle_offers(new_state)])

    def get_standings(self, state: GameState) -> list[Standing]:
        return scoring.compute_standings(state)


GAME = RealmsGame()
