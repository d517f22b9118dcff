"""The scheduled job that generates each day's puzzles once."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from random import Random

from conquest.core import clock, entropy
from conquest.daily.bullshit_generator import generate_bullshit_puzzle
from conquest.daily.marco_generator import generate_marco_puzzle
from conquest.daily.models import FAKE_COOLDOWN_DAYS, MarcoPuzzle, Puzzles, get_puzzle_store
from conquest.daily.story_pool import StoryPool, load_sample_stories
from conquest.engine.dice import SECRET_BYTES
from conquest.engine.map_models import Map
from conquest.maps.weekly_board import build_world_map
from conquest.news import queries, source_config
from conquest.news.sources import sample
from conquest.publish import s3
from conquest.publish.renderer import render_template

LOOKBACK_DAYS = 14
REUSE_WINDOWS_DAYS = (14, 7, 3)
"""A story is not reused within the first of these windows that leaves enough stories for a puzzle."""


def generate_todays_puzzles(rng: Random | None = None) -> None:
    """Idempotent. The random seed is generated here and is not stored."""
    day = clock.today()
    if get_puzzle_store().get(str(day)) is None:
        get_puzzle_store().put_if_absent(
            str(day), _generate_puzzles(day, rng or Random(entropy.draw_bytes(SECRET_BYTES, "daily_seed")))
        )


def _generate_puzzles(day: date, rng: Random) -> Puzzles:
    past = list(get_puzzle_store().get_range(str(day - timedelta(days=FAKE_COOLDOWN_DAYS)), str(day)).values())
    recent = past[-REUSE_WINDOWS_DAYS[0] :]
    pools = _build_story_pools(day, recent)
    marco, map_data = next(_iter_marco_puzzles(day, pools, [puzzles.marco for puzzles in recent], rng))
    recent_fakes = {puzzles.bullshit.headlines[puzzles.bullshit.fake].title for puzzles in past}
    clues = [clue.source.title for clue in marco.clues]
    bullshit = next(filter(None, (generate_bullshit_puzzle(pool, clues, recent_fakes, rng) for pool in pools)))
    return Puzzles(marco=marco, map=_publish_map(map_data), bullshit=bullshit)


def _build_story_pools(day: date, recent: Sequence[Puzzles]) -> list[StoryPool]:
    """Pools in order of preference: strict, then allowing cards' stories and older clues, then the sample."""
    excluded_titles = [*queries.list_quoted_headlines(day, LOOKBACK_DAYS), *_list_used_titles(recent)]
    strict_pool = StoryPool.from_headlines(
        queries.list_unused_headlines(day, LOOKBACK_DAYS),
        excluded_titles,
        is_sample=source_config.get_config().invented,
    )
    fallback_pools = [
        replace(strict_pool, excluded_titles=_list_used_titles(recent[-days:])) for days in REUSE_WINDOWS_DAYS
    ]
    return [
        strict_pool,
        *fallback_pools,
        StoryPool.from_headlines(load_sample_stories(), excluded_titles, is_sample=True),
    ]


def _list_used_titles(days: Sequence[Puzzles]) -> list[str]:
    return [title for puzzles in days for title in puzzles.list_titles()]


def _iter_marco_puzzles(
    day: date, pools: Sequence[StoryPool], recent: Sequence[MarcoPuzzle], rng: Random
) -> Iterator[tuple[MarcoPuzzle, Map]]:
    """In order of preference. The final fallback uses the sample board, which the sample stories always match."""
    week = queries.get_week(clock.get_day_start(day))
    for pool in pools:
        if marco := generate_marco_puzzle(week, pool, recent, rng):
            yield marco, queries.get_world_map(week)
    week = sample.build_sample_week()
    if marco := generate_marco_puzzle(week, pools[-1], recent, rng):
        yield marco, build_world_map(week)


def _publish_map(map_data: Map) -> str:
    markup = render_template("daily/map.html", map=map_data)
    key = f"daily/maps/{hashlib.sha256(markup.encode()).hexdigest()[:16]}.html"
    s3.put_object(key, markup, s3.CACHE_IMMUTABLE)
    return f"/{key}"
