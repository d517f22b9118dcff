"""Builds the rules pages' illustrations: a lesson's position before and after its solution."""

from dataclasses import dataclass
from functools import cache

from conquest.engine.map_models import Map
from conquest.engine.narration.protocol import NarrationContext
from conquest.engine.scenarios.narration_steps import build_narration_step, build_start_step
from conquest.games.registry import get_game, get_narrator
from conquest.lessons.attempts import build_player_moves, play_attempt
from conquest.lessons.catalog import get_lesson, load_map, load_path
from conquest.lessons.models import Lesson, ViewBox


@dataclass(frozen=True)
class Illustration:
    lesson: Lesson
    before: object
    after: object
    map: Map | None
    view_box: ViewBox | None


@cache
def build_illustration(game_name: str, lesson_id: str) -> Illustration:
    game, narrator, path = get_game(game_name), get_narrator(game_name), load_path(game_name)
    lesson, board_map = get_lesson(game_name, lesson_id), load_map(game_name)
    attempt = play_attempt(game, lesson, build_player_moves(lesson.solution))
    start = build_start_step(game, attempt.start)
    steps = [build_narration_step(game, attempt.start, step) for step in attempt.steps]
    narration = NarrationContext(
        war_id=lesson.id,
        general_names=[""] * len(start.standings),
        province_names={id_: cell.name for id_, cell in board_map.provinces.items()} if board_map else {},
        options={},
        last_turn=None,
    )
    if path.marks_orders:
        after = narrator.build_dispatch(narration, [start, *steps]).picture
    else:
        after = narrator.build_figure(steps[-1])
    return Illustration(
        lesson=lesson,
        before=narrator.build_figure(start),
        after=after,
        map=board_map,
        view_box=lesson.view_box or path.view_box,
    )
