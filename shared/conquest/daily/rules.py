"""The rules of both daily games: a player's progress, and the effect of each move on it. No I/O."""

from datetime import date, timedelta

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.daily.models import CLUE_COUNT, BullshitPuzzle, MarcoPuzzle, Puzzles
from conquest.engine.news_inputs import Bonus

MAX_TRIES_PER_CLUE = 2
MIN_CLUES_FOR_BONUS = 3


class DailyProgress(Model):
    """One player's moves on one day. Moves are idempotent, so a request can be retried."""

    day: date
    tries: list[list[str]] = [[] for _ in range(CLUE_COUNT)]
    guess: str | None = None
    call: int | None = None

    def with_try(self, puzzle: MarcoPuzzle, clue: int, city: str) -> "DailyProgress":
        _validate_city(puzzle, city)
        if city in self.tries[clue]:
            return self
        if not self.can_try_clue(puzzle, clue):
            raise RequestError("no_tries_left", "That clue is over: it was found, or both tries are used.")
        return self.copy_with(
            tries=[[*tried, city] if index == clue else tried for index, tried in enumerate(self.tries)]
        )

    def with_guess(self, puzzle: MarcoPuzzle, city: str) -> "DailyProgress":
        _validate_city(puzzle, city)
        if self.guess not in (None, city):
            raise RequestError("already_guessed", "You have had today's guess at Marco.")
        return self.copy_with(guess=city)

    def with_call(self, headline: int) -> "DailyProgress":
        if self.call not in (None, headline):
            raise RequestError("already_called", "You have made today's call.")
        return self.copy_with(call=headline)

    def is_clue_solved(self, puzzle: MarcoPuzzle, clue: int) -> bool:
        return puzzle.clues[clue].city in self.tries[clue]

    def can_try_clue(self, puzzle: MarcoPuzzle, clue: int) -> bool:
        return not self.is_clue_solved(puzzle, clue) and len(self.tries[clue]) < MAX_TRIES_PER_CLUE

    def is_marco_finished(self, puzzle: MarcoPuzzle) -> bool:
        return self.guess is not None and not any(self.can_try_clue(puzzle, clue) for clue in range(CLUE_COUNT))

    def is_guess_correct(self, puzzle: MarcoPuzzle) -> bool | None:
        return None if self.guess is None else self.guess == puzzle.hideout

    def is_call_correct(self, puzzle: BullshitPuzzle) -> bool | None:
        return None if self.call is None else self.call == puzzle.fake

    def get_bonus_outcomes(self, puzzles: Puzzles) -> dict[Bonus, bool | None]:
        """For each bonus: True if won, False if lost, None if undecided."""
        puzzle = puzzles.marco
        solved_count = sum(self.is_clue_solved(puzzle, clue) for clue in range(CLUE_COUNT))
        max_solved_count = solved_count + sum(self.can_try_clue(puzzle, clue) for clue in range(CLUE_COUNT))
        is_open = solved_count < MIN_CLUES_FOR_BONUS <= max_solved_count
        return {
            "clues": None if is_open else solved_count >= MIN_CLUES_FOR_BONUS,
            "marco": self.is_guess_correct(puzzle),
            "fake": self.is_call_correct(puzzles.bullshit),
        }


class Streak(Model):
    """Consecutive days on which a bonus was won."""

    days: int = 0
    best: int = 0
    last_day: date | None = None
    last_won_at: int = 0

    def get_length(self, day: date) -> int:
        return self.days if self.last_day in (day, day - timedelta(days=1)) else 0

    def with_result(self, won: bool | None, day: date, now: int) -> "Streak":
        if won is None or self.last_day == day:
            return self
        if not won:
            return self.copy_with(days=0)
        days = self.get_length(day) + 1
        return self.copy_with(days=days, best=max(self.best, days), last_day=day, last_won_at=now)


class DailyRecord(Model):
    """A player's stored data: the latest day's progress, and streaks."""

    play: DailyProgress | None = None
    streaks: dict[Bonus, Streak] = {}

    def get_progress(self, day: date) -> DailyProgress:
        return self.play if self.play and self.play.day == day else DailyProgress(day=day)

    def get_streak(self, bonus: Bonus) -> Streak:
        return self.streaks.get(bonus, Streak())

    def with_progress(self, progress: DailyProgress, puzzles: Puzzles, now: int) -> "DailyRecord":
        outcomes = progress.get_bonus_outcomes(puzzles).items()
        return self.copy_with(
            play=progress,
            streaks={bonus: self.get_streak(bonus).with_result(won, progress.day, now) for bonus, won in outcomes},
        )


def _validate_city(puzzle: MarcoPuzzle, city: str) -> None:
    if city not in puzzle.cities:
        raise RequestError("no_such_city", "That city is not on today's map. Name one by its id, such as lima-pe.")
