"""The background job that compacts a finished war, or deletes a closed table. See docs/data-model.md."""

import time

from conquest.core import clock, queues
from conquest.core.scalar_types import Timestamp
from conquest.publish import compaction, paths, s3
from conquest.publish.history import is_preparing
from conquest.store import chat, chat_users, history_jobs, retention_jobs, step_packing, wars
from conquest.store.models.chat import MESSAGE_NUMBERS
from conquest.store.models.war import War

CLOSED_TABLE_SECONDS = 30 * clock.DAY
RETRY_SECONDS = clock.HOUR
BATCH_SECONDS = 40
MAX_JOBS_PER_SWEEP = 100


def schedule_job(war: War) -> None:
    """A tournament's closed table is kept, because the tournament refers to it."""
    if war.status == "finished":
        retention_jobs.request_job(war, compaction.get_compaction_time(war))
    elif war.status == "closed" and not war.affiliation.tournament_id:
        closed_at = war.clock.deadline or clock.now()
        retention_jobs.request_job(war, Timestamp(closed_at + CLOSED_TABLE_SECONDS))


def enqueue_due_jobs() -> None:
    for war_id in retention_jobs.list_due_war_ids(MAX_JOBS_PER_SWEEP):
        queues.enqueue_retention(war_id)


def run_batch(war_id: str) -> None:
    """The job is postponed first, so the sweep queues it again if this invocation fails."""
    if not retention_jobs.claim_job(war_id, Timestamp(clock.now() + RETRY_SECONDS)):
        return
    war = wars.find_war(war_id)
    if war is None:  # Deletes no other item: while a backup is being copied, the head item may not exist yet.
        retention_jobs.delete_job(war_id)
    elif war.status == "closed":
        _delete_table(war_id)
    elif war.status == "finished" and not history_jobs.find_pending_job(war_id) and not is_preparing(war):
        deadline = time.monotonic() + BATCH_SECONDS
        is_complete = compaction.compact_files(war, deadline) and step_packing.pack_steps(war, deadline)
        retention_jobs.update_job(war, None if is_complete else clock.now())


def _delete_table(war_id: str) -> None:
    for player in {participant.player for participant in chat.load_room(war_id).participants}:
        if player:
            chat_users.delete_room_data(player, war_id)
    chat_users.delete_reports(war_id, MESSAGE_NUMBERS)
    s3.delete_directory(paths.get_war_page_path(war_id))
    retention_jobs.delete_war_items(war_id)
