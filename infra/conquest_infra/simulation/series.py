"""A series of bot games with the same settings, each reproducible from the series' seed and its index."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_args

from conquest.core.scalar_types import SeatIndex
from conquest.engine.action_runner import derive_seed
from conquest.engine.capabilities import ScriptedPlayer
from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import AnyGame, BotLevel, InvariantError, SetupInput
from conquest.engine.self_play import PlayedStep, play_game
from conquest.games.registry import get_bot_advisor, get_definition, uses_news

if TYPE_CHECKING:
    from conquest_infra.simulation.weeks import NewsWeek

MAX_TURN_COUNT = 10_000
"""With no `last_turn`, a game that exceeds this many turns raises InvariantError."""


@dataclass(frozen=True)
class GameResult:
    levels: list[str]
    """Indexed by seat."""
    winners: list[SeatIndex]
    turn_count: int
    measurement: Any = None
    """From the game's `BalanceAnalyzer`, if it has one."""
    best_ranked_seats: Sequence[SeatIndex] = ()
    """Equal to `winners`, unless a side that no seat plays has won."""


def load_players(game_name: str) -> dict[str, ScriptedPlayer[Any, Any]]:
    """Returns the bot levels, then the game's scripted players, by name."""
    advisor = get_bot_advisor(game_name)

    def create_bot(level: BotLevel) -> ScriptedPlayer[Any, Any]:
        return lambda state, seat, day, seed, last_turn: advisor.choose_orders(
            state, SeatIndex(seat), level, day, seed, last_turn
        )

    bots = {level: create_bot(level) for level in get_args(BotLevel)}
    return {**bots, **get_definition(game_name).load_scripted_players()}


@dataclass(frozen=True)
class Series:
    game: AnyGame
    options: Any
    levels: Sequence[str]
    """Keys of `load_players`, indexed by seat, for the first game."""
    last_turn: int | None
    seed: int
    weeks: Sequence["NewsWeek"] = ()

    def run_game(self, game_index: int) -> GameResult:
        """Raises InvariantError, or RequestError if a bot gives an illegal order."""
        state, get_day = self.set_up_game(game_index)
        levels, analyzer = self.get_seat_levels(game_index), get_definition(self.game.name).load_balance_analyzer()
        turn_count, steps = 0, []
        for played in self.play_steps(game_index, state, get_day):
            state, turn_count = played.step.state, self.game.get_turn_number(played.before)
            if analyzer:
                steps.append(played)
        standings = self.game.get_standings(state)
        winners = [standing.seat for standing in standings if standing.rank == 1]
        best_ranked_seats = [standing.seat for standing in standings if standing.rank == standings[0].rank]
        measurement = analyzer.measure_game(steps, levels, self.last_turn or turn_count) if analyzer else None
        return GameResult(levels, winners, turn_count, measurement, best_ranked_seats)

    def get_seat_levels(self, game_index: int) -> list[str]:
        """Returns `levels` rotated by one seat per game, or by one team, so that teammates stay together."""
        offset = game_index * self.game.get_team_size(self.options, len(self.levels))
        return [self.levels[(seat - offset) % len(self.levels)] for seat in range(len(self.levels))]

    def set_up_game(self, game_index: int) -> tuple[Any, Callable[[int], DayInputs]]:
        """Returns (initial state, function from turn to DayInputs). News games cycle through one week's days."""
        seed, seats = self._derive_seed("opening", game_index), len(self.levels)
        if not uses_news(self.game.name):
            setup_input = SetupInput(seats, SeededDice(seed), self._derive_seed("sealed", game_index))
            return self.game.create_initial_state(self.options, setup_input), lambda turn: DayInputs()

        from conquest.maps.war_setup import create_map_and_state

        dice = SeededDice(self._derive_seed("news", game_index))
        news = self.weeks[dice.pick("week", len(self.weeks))]
        war_map, state = create_map_and_state(self.game, self.options, seats, news.week, seed)
        days = [DayInputs(weather=weather.filter_by_provinces(war_map.provinces)) for weather in news.weather]
        first_day_index = dice.pick("day", len(days))
        return state, lambda turn: days[(first_day_index + turn) % len(days)]

    def play_steps(
        self, game_index: int, initial_state: Any, get_day: Callable[[int], DayInputs]
    ) -> Iterator[PlayedStep]:
        players, levels = load_players(self.game.name), self.get_seat_levels(game_index)
        check_invariants = get_definition(self.game.name).load_invariant_checker()

        def choose_orders(state: Any, seat: int, day: DayInputs, seed: bytes) -> Any:
            return players[levels[seat]](state, seat, day, seed, self.last_turn)

        for played in play_game(
            self.game, initial_state, choose_orders, self._derive_seed("play", game_index), self.last_turn, get_day
        ):
            check_invariants(played.before, played.step)
            if self.last_turn is None and self.game.get_turn_number(played.before) > MAX_TURN_COUNT:
                raise InvariantError(f"The game has not ended after {MAX_TURN_COUNT:,} turns.")
            yield played

    def build_summary(self, game_count: int, results: Sequence[GameResult]) -> dict[str, object]:
        """A shared win counts for each seat that shares it, and once for each level among them."""
        winning_levels = [{result.levels[seat] for seat in result.winners} for result in results]
        summary: dict[str, object] = {
            "games": game_count,
            "finished": len(results),
            "wins_by_seat": [sum(seat in result.winners for result in results) for seat in range(len(self.levels))],
            "wins_by_bot": {level: sum(level in levels for levels in winning_levels) for level in self.levels},
            "mean_turns": round(sum(result.turn_count for result in results) / max(1, len(results)), 2),
        }
        analyzer = get_definition(self.game.name).load_balance_analyzer()
        if analyzer and (measurements := [result.measurement for result in results if result.measurement]):
            summary["balance"] = analyzer.summarize_games(measurements, self.levels)
        return summary

    def _derive_seed(self, purpose: str, game_index: int) -> bytes:
        return derive_seed(str(self.seed).encode(), purpose, game_index)
