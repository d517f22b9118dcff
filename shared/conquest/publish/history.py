"""Publishing a war's history: step files, dispatches, the review and the record.

New step files are written before `war.json`. Work that is proportional to a war's length runs as a background job,
one batch at a time. The record is written last, so its existence means that a finished war's history is complete.
"""

import time
from typing import NamedTuple

from conquest.core.isolation import Isolator
from conquest.core.scalar_types import StepNumber
from conquest.publish import compaction, dispatches, paths, s3
from conquest.publish.progress import PublishProgress
from conquest.publish.step_files import build_step_file
from conquest.publish.visibility import find_map, is_revealed
from conquest.store import history_jobs, steps
from conquest.store.models.war import War

INLINE_REVISION_LIMIT = 200
"""A war that ends within this many writes, which bound its step count, is fully published before `war.json`."""
MAX_INLINE_STEP_COUNT = 200
BATCH_STEP_COUNT = 100
CLEANUP_SECONDS = 40


class HistoryStatus(NamedTuple):
    is_revealed: bool = False
    """Every step file exists in the `revealed` directory."""
    is_preparing: bool = False
    """The war is finished, and its record does not exist yet."""
    has_new_job: bool = False


def publish_new_history(war: War, progress: PublishProgress, isolator: Isolator) -> HistoryStatus:
    """Writes the files that must exist before `war.json` changes, and requests a job for the rest."""
    if war.progress.step < 0:
        return HistoryStatus()
    if progress.step < 0 and (war_map := find_map(war)):
        s3.put_object(paths.get_object_key(paths.get_map_path(war.id)), war_map.model_dump_json(), s3.CACHE_60_SECONDS)
    new_steps = range(progress.step + 1, war.progress.step + 1)
    needs_rerender = progress.step >= 0 and progress.render_revision != war.publication.render_revision
    if len(new_steps) > MAX_INLINE_STEP_COUNT:  # After a restore, every step is new.
        new_steps, needs_rerender = _include_last_turn(war, new_steps[-1:]), True

    if not is_preparing(war):
        publish_steps(war, new_steps)
        publish_step_pages(war, new_steps, isolator, is_first=progress.step < 0)
        status = HistoryStatus(is_revealed(war), has_new_job=needs_rerender)
    elif progress.preparing:
        status = HistoryStatus(progress.revealed, is_preparing=True, has_new_job=needs_rerender)
    elif war.revision <= INLINE_REVISION_LIMIT:
        status = _publish_whole_ending(war, range(war.progress.step + 1) if needs_rerender else new_steps, isolator)
    else:
        status = _publish_final_turn(war, new_steps, isolator)
    if status.has_new_job:
        history_jobs.request_job(war)
    return status


def can_defer_pages(war: War, progress: PublishProgress) -> bool:
    """Whether `war` is a running war whose history lacks only a few new steps."""
    return (
        war.status == "live"
        and 0 <= progress.step < war.progress.step <= progress.step + MAX_INLINE_STEP_COUNT
        and progress.render_revision == war.publication.render_revision
        and not progress.has_failures
    )


def publish_step_pages(war: War, numbers: range, isolator: Isolator, is_first: bool = False) -> None:
    """Writes the dispatches of the steps in `numbers`, and the index if they change it or `is_first` is set."""
    if dispatches.publish_dispatches(war, numbers, isolator) or is_first:
        dispatches.publish_index(war, isolator)


def publish_batch(war: War, first_step: StepNumber, isolator: Isolator) -> StepNumber:
    """Rewrites up to BATCH_STEP_COUNT steps from `first_step`, and returns the number of the next step."""
    if compaction.is_compacted(war):
        return StepNumber(war.progress.step + 1)
    numbers = range(first_step, min(first_step + BATCH_STEP_COUNT, war.progress.step + 1))
    if (is_revealed(war) and is_preparing(war)) or not s3.get_object_version(_get_step_key(war, first_step)):
        # Descending, so that an interrupted batch still lacks its first file and runs again.
        publish_steps(war, numbers[::-1])
    dispatches.publish_dispatches(war, numbers, isolator)
    return StepNumber(numbers.stop)


def publish_summary(war: War, isolator: Isolator) -> None:
    """Writes the files that cover the whole war. Every step file and dispatch must already exist."""
    dispatches.publish_index(war, isolator)
    if is_preparing(war):
        dispatches.publish_record(war, isolator)
    elif compaction.is_compacted(war):  # A dispatch written during the compaction would keep an outdated name.
        compaction.delete_renderable_files(war, time.monotonic() + CLEANUP_SECONDS)


def is_preparing(war: War) -> bool:
    return (
        war.status == "finished"
        and s3.get_object_version(paths.get_object_key(paths.get_record_path(war.id))) is None
        and not compaction.is_compacted(war)
    )


def _publish_whole_ending(war: War, numbers: range, isolator: Isolator) -> HistoryStatus:
    publish_steps(war, numbers)
    dispatches.publish_dispatches(war, _include_last_turn(war, numbers), isolator)
    dispatches.publish_index(war, isolator)
    return HistoryStatus(is_revealed(war), is_preparing=not dispatches.publish_record(war, isolator))


def _publish_final_turn(war: War, new_steps: range, isolator: Isolator) -> HistoryStatus:
    """`war.json` keeps naming the directory of the live war, so the new steps are written there too."""
    numbers = _include_last_turn(war, new_steps)
    reveals_later = is_revealed(war) and numbers.start > 0
    if reveals_later:
        publish_steps(war.copy_with(status="live"), new_steps)
    publish_steps(war, numbers if is_revealed(war) else new_steps)
    dispatches.publish_dispatches(war, range(numbers.start + reveals_later, numbers.stop), isolator)
    dispatches.publish_review_placeholder(war)
    return HistoryStatus(is_revealed(war) and not reveals_later, is_preparing=True, has_new_job=True)


def _include_last_turn(war: War, numbers: range) -> range:
    """Extends `numbers` back to the step before the turn of the earliest dispatch that the ending writes."""
    first_step = steps.load_step(war, StepNumber(min(numbers.start, war.progress.turn_first_step - 1)))
    return range(max(0, first_step.turn_first_step - 1), numbers.stop)


def publish_steps(war: War, numbers: range) -> None:
    for number in numbers:
        body = build_step_file(war, steps.load_step(war, StepNumber(number))).model_dump_json()
        s3.put_object(_get_step_key(war, StepNumber(number)), body, s3.CACHE_IMMUTABLE)


def _get_step_key(war: War, step_number: StepNumber) -> str:
    return paths.get_object_key(paths.get_step_path(war.id, war.epoch, step_number, is_revealed(war)))
