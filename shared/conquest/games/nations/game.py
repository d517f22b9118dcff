"""The Game protocol for Nations. A war's turn is one round: seats act, and `resolve_turn` plays the computer."""

from collections.abc import Callable, Mapping
from copy import deepcopy

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, TurnNumber
from conquest.engine.dice import Dice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import Game, JsonCodec, RulesEndReason, SetupInput, Standing, Transition
from conquest.games.nations.choices.builder import build_choices
from conquest.games.nations.choices.models import NationsChoices
from conquest.games.nations.definitions.options import NationsOptions
from conquest.games.nations.definitions.rules_versions import CURRENT_VERSION
from conquest.games.nations.definitions.scenarios import SCENARIOS
from conquest.games.nations.events import EVENTS_CODEC, Event
from conquest.games.nations.orders import END, Order, Orders
from conquest.games.nations.rules import actions, event_digest, seats
from conquest.games.nations.rules.setup import create_initial_state
from conquest.games.nations.state import STATE_CODEC, GameState, Outcome
from conquest.games.nations.view import NationsView, build_nation_rows, build_view

END_REASON_BY_OUTCOME: dict[Outcome, RulesEndReason] = {
    "majority": "conquest",
    "victory": "conquest",
    "defeat": "conquest",
    "last_round": "last_turn",
    "truce": "last_turn",
    "agreed": "agreed",
    "resigned": "agreed",
}


class NationsGame(Game[GameState, NationsOptions, list[Order], Event]):
    name = "nations"
    title = "Nations"
    tagline = "Grow one territory into an empire, reach the Moon, and meet what comes after."
    seat_counts = range(1, 9)
    rules_version = CURRENT_VERSION
    oldest_rules_version = 1
    is_sequential = True
    timeout_outcome = "the computer plays your turn"
    state_codec = STATE_CODEC
    options_codec = JsonCodec[NationsOptions](NationsOptions)
    orders_codec = JsonCodec[list[Order]](Orders)
    events_codec = EVENTS_CODEC
    view_type: type[Model] = NationsView
    choices_type: type[Model] = NationsChoices

    def create_initial_state(self, options: NationsOptions, setup_input: SetupInput) -> GameState:
        return create_initial_state(options, setup_input.seat_count, setup_input.dice, self.rules_version)

    def get_planned_turn_count(self, options: NationsOptions) -> int:
        scenario = SCENARIOS[options.scenario]
        return scenario.get_last_round(options.schedule) - scenario.selection_round + 1

    def get_turn_number(self, state: GameState) -> TurnNumber:
        return TurnNumber(state.round)

    def get_end_reason(self, state: GameState) -> RulesEndReason | None:
        return END_REASON_BY_OUTCOME[state.outcome] if state.outcome else None

    def get_awaited_seats(self, state: GameState) -> list[SeatIndex]:
        seat = seats.get_awaited_seat(state)
        return [] if seat is None else [SeatIndex(seat)]

    def get_active_seats(self, state: GameState) -> list[SeatIndex]:
        if state.outcome:
            return []
        answering_seats = {state.find_seat(nation) for offer in state.offers for nation in offer.awaiting}
        return sorted(SeatIndex(seat) for seat in {*answering_seats, seats.get_awaited_seat(state)} if seat is not None)

    def get_choices(self, state: GameState, seat: SeatIndex, draft: list[Order], day: DayInputs) -> NationsChoices:
        return build_choices(state, seat, draft)

    def get_view(self, state: GameState, seat: SeatIndex | None) -> NationsView:
        return build_view(state)

    def apply_action(
        self, state: GameState, seat: SeatIndex, orders: list[Order], dice: Dice
    ) -> Transition[GameState, Event]:
        return self._play_step(state, lambda next_state: actions.apply_orders(next_state, seat, orders), actor=seat)

    def complete_draft(self, state: GameState, seat: SeatIndex, draft: list[Order]) -> list[Order]:
        return draft if END in draft else [*draft, END]

    def resolve_turn(
        self, state: GameState, orders: Mapping[SeatIndex, list[Order]], day: DayInputs, dice: Dice
    ) -> Transition[GameState, Event]:
        return self._play_step(state, lambda next_state: actions.advance_game(next_state, dice))

    def resign_seat(self, state: GameState, seat: SeatIndex) -> Transition[GameState, Event]:
        return self._play_step(state, lambda next_state: seats.resign_seat(next_state, seat))

    def get_standings(self, state: GameState) -> list[Standing]:
        """A seat has its nation's rank among all nations, so there is no winner when the computer wins."""
        rows = build_nation_rows(state)
        unranked = max(row.rank or 0 for row in rows) + 1
        standings = []
        for seat, player in enumerate(state.players):
            nation = seats.get_nation(state, seat)
            row = None if nation is None else rows[nation]
            standings.append(
                Standing(
                    seat=seat,
                    rank=row.rank if row and row.rank and not player.resigned else unranked,
                    alive=not player.resigned,
                    points=row.points if row else 0,
                    holdings=row.territories if row else 0,
                    behind_on=row.behind_on if row and not player.resigned else None,
                )
            )
        return sorted(standings, key=lambda standing: standing.rank)

    def _play_step(
        self, state: GameState, mutate: Callable[[GameState], None], actor: int | None = None
    ) -> Transition[GameState, Event]:
        next_state = deepcopy(state)
        next_state.rules_version = self.rules_version
        mutate(next_state)
        event_digest.update_digests(next_state, actor)
        event_digest.update_baseline_lands(state, next_state, actor)
        events, next_state.log = next_state.log, []
        return Transition(next_state, events)


GAME = NationsGame()
