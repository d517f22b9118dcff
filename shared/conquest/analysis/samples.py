"""Simulates what could have followed a decision. It reads neither the real dice nor the rivals' real orders."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from conquest.analysis.context import AnalysisContext, Estimate
from conquest.analysis.decisions import Decision, Play
from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import MAX_BOT_ACTION_COUNT, derive_seed, run_bot_actions
from conquest.engine.dice import Dice, RecordingDice, SeededDice
from conquest.engine.draft_plans import is_legal
from conquest.engine.protocol import BotLevel


class DecisionSimulator:
    """Sample `index` has the same hidden state, rival orders and dice for every play, so that plays compare fairly."""

    def __init__(self, context: AnalysisContext, decision: Decision, seed: bytes) -> None:
        self._context, self._game, self._decision, self._seed = context, context.game, decision, seed
        self._visible_states: dict[int, Any] = {}
        self._rival_plays: dict[tuple[SeatIndex, BotLevel, int], Play] = {}

    def choose_play(self, level: BotLevel, index: int) -> Play:
        """Returns what a bot of `level` would do in place of the deciding seat. `index` varies its seed."""
        return self._choose_play(self._decision.seat, level, derive_seed(self._seed, "candidate", index))

    def is_legal(self, play: Play) -> bool:
        """Whether the deciding seat could give `play.orders` as one list."""
        state, seat = self._decision.state, self._decision.seat
        return is_legal("action" if play.actions else "submission", self._game, state, seat, play.orders)

    def simulate_play(self, play: Play, index: int, rival_levels: Sequence[BotLevel], is_deep: bool) -> Estimate:
        """In a sequential turn, `is_deep` lets a bot finish the seat's turn and the rivals reply."""
        seed = derive_seed(self._seed, "sample", index)
        if self._decision.is_simultaneous:
            return self._context.estimate_position(self._resolve_simultaneous(play, rival_levels, seed))
        return self._context.estimate_position(self._play_sequential(play, self._redact_state(index), is_deep, seed))

    def _redact_state(self, index: int) -> Any:
        if index not in self._visible_states:
            state, seat = self._decision.state, self._decision.seat
            dice = SeededDice(derive_seed(self._seed, "hidden", index))
            piece_counts: dict[int, int] = {row.seat: row.holdings for row in self._game.get_standings(state)}
            redacted = self._game.redact_state(state, seat, dice)
            self._visible_states[index] = self._context.evaluator.fill_hidden_state(redacted, seat, piece_counts, dice)
        return self._visible_states[index]

    def _choose_orders(self, state: Any, seat: SeatIndex, level: BotLevel, seed: bytes) -> Any:
        return self._context.advisor.choose_orders(
            state, seat, level, self._decision.day, seed, self._context.last_turn
        )

    def _choose_play(self, seat: SeatIndex, level: BotLevel, seed: bytes) -> Play:
        game, state, dice = self._game, self._redact_state(0), RecordingDice(seed)
        actions: list[Any] = []
        while self._can_act(state, seat) and not dice.draws and len(actions) < MAX_BOT_ACTION_COUNT:
            actions.append(self._choose_orders(state, seat, level, derive_seed(seed, len(actions))))
            state = game.apply_action(state, seat, actions[-1], dice).state
        return Play(actions, self._choose_orders(state, seat, level, seed) if self._decision.is_simultaneous else None)

    def _can_act(self, state: Any, seat: SeatIndex) -> bool:
        game = self._game
        return (
            game.get_turn_number(state) == game.get_turn_number(self._decision.state)
            and seat in game.get_awaited_seats(state)
            and seat in game.get_active_seats(state)
        )

    def _resolve_simultaneous(self, play: Play, rival_levels: Sequence[BotLevel], seed: bytes) -> Any:
        state, dice, rng = self._redact_state(0), SeededDice(seed), Random(seed)
        plays = {self._decision.seat: play}
        for rival in self._game.get_awaited_seats(state):
            if rival not in plays:
                variant = rng.randrange(len(rival_levels))
                key = rival, rival_levels[variant], variant
                if key not in self._rival_plays:
                    self._rival_plays[key] = self._choose_play(rival, key[1], derive_seed(self._seed, *key))
                plays[rival] = self._rival_plays[key]
        for seat, seat_play in plays.items():
            state = self._apply_legal_orders(state, seat, seat_play.actions, dice)
        submissions = {seat: entry.submission for seat, entry in plays.items() if entry.submission is not None}
        return self._game.resolve_turn(state, submissions, self._decision.day, dice).state

    def _play_sequential(self, play: Play, state: Any, is_deep: bool, seed: bytes) -> Any:
        game, seat, dice = self._game, self._decision.seat, SeededDice(seed)
        state = self._apply_legal_orders(state, seat, play.actions, dice)
        if self._can_act(state, seat) and is_deep and not play.is_timeout:

            def choose_action(current: Any, index: int) -> Any:
                return self._choose_orders(current, seat, "normal", derive_seed(seed, index))

            state = run_bot_actions(game, state, seat, choose_action, dice)[1].state
        elif self._can_act(state, seat):
            state = game.resolve_turn(state, {}, self._decision.day, dice).state
        return self._context.evaluator.simulate_replies(state, seat, seed) if is_deep else state

    def _apply_legal_orders(self, state: Any, seat: SeatIndex, actions: Sequence[Any], dice: Dice) -> Any:
        """Skips an order that depended on something absent from this sample, such as a rival's offer."""
        for orders in actions:
            try:
                state = self._game.apply_action(state, seat, orders, dice).state
            except RequestError:
                for order in orders:
                    with suppress(RequestError):
                        state = self._game.apply_action(state, seat, [order], dice).state
        return state
