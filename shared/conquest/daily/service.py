"""Reads and plays today's games. A move is one conditional write, so concurrent devices share the try limit."""

from collections.abc import Callable
from datetime import date

from conquest.core import clock
from conquest.core.errors import NotFoundError, RequestError
from conquest.core.scalar_types import Timestamp
from conquest.daily.models import Puzzles, get_puzzle_store
from conquest.daily.rules import DailyProgress, DailyRecord
from conquest.daily.views import DailyGamesResponse, build_daily_view
from conquest.news import source_config
from conquest.store import daily_bonuses
from conquest.store.daily import DailyRecordRepository
from conquest.store.retry import retry_on_conflict

RECORDS = DailyRecordRepository(DailyRecord)


def get_daily_games(player: str | None) -> DailyGamesResponse:
    day = clock.today()
    record = DailyRecord()
    if player:
        record, _ = RECORDS.load(player, source_config.get_config().edition)
        _record_bonuses(player, record)
    return build_daily_view(record, _load_puzzles(day), day)


def try_clue(player: str, day: date, clue: int, city: str) -> DailyGamesResponse:
    return _apply_move(player, day, lambda progress, puzzles: progress.with_try(puzzles.marco, clue, city))


def guess_marco(player: str, day: date, city: str) -> DailyGamesResponse:
    return _apply_move(player, day, lambda progress, puzzles: progress.with_guess(puzzles.marco, city))


def call_fake(player: str, day: date, headline: int) -> DailyGamesResponse:
    return _apply_move(player, day, lambda progress, _: progress.with_call(headline))


@retry_on_conflict
def _apply_move(player: str, day: date, move: Callable[[DailyProgress, Puzzles], DailyProgress]) -> DailyGamesResponse:
    """Rejects a `day` other than today, so that a page left open past midnight uses no try on the new puzzle."""
    now, edition = clock.now(), source_config.get_config().edition
    if day != clock.to_local_date(now):
        raise RequestError("day_over", "That was for another day’s game, so it was not counted.")
    puzzles = _load_puzzles(day)
    before, version = RECORDS.load(player, edition)
    if before.play and before.play.day != day:
        # Today's win overwrites `last_won_at`, so record an earlier win that a crash left unrecorded.
        _record_bonuses(player, before)
    record = before.with_progress(move(before.get_progress(day), puzzles), puzzles, now)
    if record != before:
        RECORDS.save(player, edition, record, expected_version=version)
    _record_bonuses(player, record)
    return build_daily_view(record, puzzles, day)


def _record_bonuses(player: str, record: DailyRecord) -> None:
    """Records unrecorded wins. Runs on every read and move, so a crash after a winning write loses no bonus."""
    wins = {bonus: streak.last_won_at for bonus, streak in record.streaks.items() if streak.last_won_at}
    recorded = daily_bonuses.load_latest_wins([player]).get(player, {}) if wins else {}
    for bonus, won_at in wins.items():
        if won_at > recorded.get(bonus, 0):
            daily_bonuses.record_win(player, bonus, Timestamp(won_at))


def _load_puzzles(day: date) -> Puzzles:
    puzzles = get_puzzle_store().get(str(day))
    if puzzles is None:
        raise NotFoundError("no_games_yet", "Today's games are still being made. Try again in a minute.")
    return puzzles.paraphrase_victim_headlines()
