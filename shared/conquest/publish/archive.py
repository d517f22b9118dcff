"""Renders a compacted war's step files, dispatches and record on request, at the URLs that the bucket served.

Also renders a running war's dispatch, which is written after the `war.json` that links to it.
"""

import gzip
import re
from bisect import bisect_right
from typing import NamedTuple

from conquest.core import clock
from conquest.core.scalar_types import StepNumber
from conquest.publish import compaction, dispatch_pages, s3
from conquest.publish.step_files import build_step_file
from conquest.publish.visibility import is_revealed
from conquest.store import steps, wars
from conquest.store.models.war import War

PATH_PATTERN = re.compile(
    r"/wars/(?P<war>[\w-]{1,64})/(?P<name>record\.json|e\d+/(steps|revealed)/.+|dispatches/\d.*)", re.ASCII
)


class ArchivedFile(NamedTuple):
    body: str
    content_type: str
    cache_control: str


def render_file(path: str) -> ArchivedFile | None:
    """`path` is a slash and an object key. Returns None unless it names a file that the bucket may lack."""
    match = PATH_PATTERN.fullmatch(path)
    if match is None:
        return None
    try:
        war = wars.find_war(match["war"])
    except wars.RestorePendingError:
        return None
    dispatch_match = compaction.DISPATCH_FILE_PATTERN.fullmatch(match["name"])
    if war and war.status == "live" and dispatch_match:
        turn = int(dispatch_match["turn"])
        return _render_dispatch(war, turn) if turn <= war.progress.resolved_turn_count else None
    if war is None or war.status != "finished" or clock.now() < compaction.get_compaction_time(war):
        return None
    if step_match := compaction.STEP_FILE_PATTERN.fullmatch(match["name"]):
        return _render_step(war, int(step_match["epoch"]), step_match["directory"], int(step_match["number"]))
    if dispatch_match:
        return _render_dispatch(war, int(dispatch_match["turn"]))
    return _read_record(war) if match["name"] == "record.json" else None


def _render_step(war: War, epoch: int, directory: str, number: int) -> ArchivedFile | None:
    if epoch != war.epoch or number > war.progress.step or (directory == "revealed" and not is_revealed(war)):
        return None
    step = steps.load_step(war, StepNumber(number))
    if directory == "steps" and is_revealed(war):  # The file as it was while the war was live.
        war = war.copy_with(status="live")
    return ArchivedFile(build_step_file(war, step).model_dump_json(), "application/json", s3.CACHE_IMMUTABLE)


def _render_dispatch(war: War, turn: int) -> ArchivedFile | None:
    numbers = range(war.progress.step + 1)
    end = bisect_right(numbers, turn, key=lambda number: steps.load_step(war, StepNumber(number)).turn)
    for number in reversed(numbers[:end]):
        step = steps.load_step(war, StepNumber(number))
        if step.turn != turn:
            break
        if step.ends_turn:
            page = dispatch_pages.render_dispatch(war, step)
            return ArchivedFile(page, "text/html; charset=utf-8", s3.CACHE_REVALIDATE)
    return None


def _read_record(war: War) -> ArchivedFile | None:
    body = s3.find_object_body(compaction.get_compressed_record_key(war.id))
    return ArchivedFile(gzip.decompress(body).decode(), "application/json", s3.CACHE_REVALIDATE) if body else None
