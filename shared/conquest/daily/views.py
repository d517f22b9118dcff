"""Builds one player's view of the day's puzzles. No other puzzle data is sent to clients."""

from datetime import date
from math import atan2, cos, radians, tau
from typing import Literal

from conquest.core import clock
from conquest.core.model import Model
from conquest.daily.models import CLUE_COUNT, BullshitPuzzle, Fact, MarcoPuzzle, PuzzleCity, Puzzles, Source
from conquest.daily.rules import DailyProgress, DailyRecord
from conquest.engine.news_inputs import Bonus
from conquest.maps.distance import compute_distance_km

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Miss(Model):
    city: str
    km: int
    direction: str
    """The compass direction from the tried city to the answer."""


class ClueView(Model):
    blanked: str
    hint: str
    state: Literal["open", "found", "lost"]
    misses: list[Miss]
    city: str | None
    source: Source | None
    fact: Fact | None


class MarcoView(Model):
    map: str
    invented: bool
    cities: dict[str, PuzzleCity]
    clues: list[ClueView]
    guess: str | None
    hideout: str | None
    """None until the guess is made and every clue is solved or lost."""
    share: str | None


class BullshitView(Model):
    invented: bool
    headlines: list[Source]
    """Contains only titles until the call is made."""
    call: int | None
    fake: int | None
    share: str | None


class BonusView(Model):
    state: Literal["on_offer", "earned", "missed"]
    streak: int
    best_streak: int


class DailyBonusesView(Model):
    clues: BonusView
    marco: BonusView
    fake: BonusView


class DailyGamesResponse(Model):
    day: date
    ends_at: int
    marco: MarcoView
    bullshit: BullshitView
    bonuses: DailyBonusesView


def build_daily_view(record: DailyRecord, puzzles: Puzzles, day: date) -> DailyGamesResponse:
    progress = record.get_progress(day)
    bonuses = {
        bonus: _build_bonus_view(record, bonus, won, day) for bonus, won in progress.get_bonus_outcomes(puzzles).items()
    }
    return DailyGamesResponse(
        day=day,
        ends_at=clock.get_day_start(day + date.resolution),
        marco=_build_marco_view(puzzles, progress, bonuses["marco"].streak),
        bullshit=_build_bullshit_view(puzzles.bullshit, progress, bonuses["fake"].streak),
        bonuses=DailyBonusesView.model_validate(bonuses),
    )


def _build_bonus_view(record: DailyRecord, bonus: Bonus, won: bool | None, day: date) -> BonusView:
    streak = record.get_streak(bonus)
    return BonusView(
        state="on_offer" if won is None else "earned" if won else "missed",
        streak=streak.get_length(day),
        best_streak=streak.best,
    )


def _build_marco_view(puzzles: Puzzles, progress: DailyProgress, streak: int) -> MarcoView:
    puzzle = puzzles.marco
    clues = [_build_clue_view(puzzle, index, progress) for index in range(CLUE_COUNT)]
    squares = "".join("⬛" if clue.state == "lost" else "🟨" if clue.misses else "🟩" for clue in clues)
    result = f"{squares} {'Found him' if progress.is_guess_correct(puzzle) else 'He got away'}"
    return MarcoView(
        map=puzzles.map,
        invented=puzzle.invented,
        cities=puzzle.cities,
        clues=clues,
        guess=progress.guess,
        hideout=puzzle.hideout if progress.is_marco_finished(puzzle) else None,
        share=_format_share_text("Where’s Marco", progress.day, result, streak)
        if progress.is_marco_finished(puzzle)
        else None,
    )


def _build_clue_view(puzzle: MarcoPuzzle, index: int, progress: DailyProgress) -> ClueView:
    clue, is_solved = puzzle.clues[index], progress.is_clue_solved(puzzle, index)
    is_revealed = is_solved or progress.is_marco_finished(puzzle)
    return ClueView(
        blanked=clue.blanked,
        hint=clue.hint,
        state="found" if is_solved else "open" if progress.can_try_clue(puzzle, index) else "lost",
        misses=[
            _build_miss(puzzle, city, puzzle.cities[clue.city]) for city in progress.tries[index] if city != clue.city
        ],
        city=clue.city if is_revealed else None,
        source=clue.source if is_revealed else None,
        fact=clue.fact if is_revealed else None,
    )


def _build_miss(puzzle: MarcoPuzzle, city: str, answer: PuzzleCity) -> Miss:
    """Uses the flat-map direction, because a great-circle bearing can point over the pole."""
    tried = puzzle.cities[city]
    east = ((answer.lon - tried.lon + 180) % 360 - 180) * cos(radians((answer.lat + tried.lat) / 2))
    compass_index = round(atan2(east, answer.lat - tried.lat) / tau * len(COMPASS)) % len(COMPASS)
    return Miss(city=city, km=int(round(compute_distance_km(tried, answer), -1)), direction=COMPASS[compass_index])


def _build_bullshit_view(puzzle: BullshitPuzzle, progress: DailyProgress, streak: int) -> BullshitView:
    if progress.call is None:
        titles = [Source(title=headline.title) for headline in puzzle.headlines]
        return BullshitView(invented=puzzle.invented, headlines=titles, call=None, fake=None, share=None)
    share = _format_share_text(
        "Bullshit", progress.day, "🟩 Called it" if progress.is_call_correct(puzzle) else "⬛ Fooled", streak
    )
    return BullshitView(
        invented=puzzle.invented, headlines=puzzle.headlines, call=progress.call, fake=puzzle.fake, share=share
    )


def _format_share_text(game: str, day: date, result: str, streak: int) -> str:
    return f"{game}, {day.day} {day:%B}\n{result}" + (f"\n{streak} days running" if streak > 1 else "")
