"""The background job that rewrites a war's history, one batch for each queue message."""

from conquest.core import clock, queues
from conquest.core.isolation import Isolator
from conquest.core.scalar_types import SETUP_STEP, Timestamp
from conquest.publish import history
from conquest.publish.wars import is_published, load_progress
from conquest.store import history_jobs, wars
from conquest.store.history_jobs import FAILURE_RETRY_SECONDS, MAX_PASS_COUNT, RETRY_SECONDS, HistoryJob
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict


def run_batch(war_id: str) -> None:
    """Of two concurrent invocations, only the one that saves its progress queues the next batch."""
    job = history_jobs.find_pending_job(war_id)
    if job is None:
        return
    war, isolator = wars.load_war(war_id), Isolator(war_id)
    if job.next_step > war.progress.step:
        _finish_pass(war, job, isolator)
        return
    next_step = history.publish_batch(war, job.next_step, isolator)
    has_failures = job.has_failures or bool(isolator.failed_parts)
    advanced = job._replace(
        next_step=next_step, has_failures=has_failures, due_at=Timestamp(clock.now() + RETRY_SECONDS)
    )
    if history_jobs.update_job(job, advanced):
        queues.enqueue_history_batch(war_id)


def resume_overdue_job(war_id: str) -> None:
    """Queues a job whose message was lost, or whose retry is due."""
    job, now = history_jobs.find_pending_job(war_id), clock.now()
    if job and job.due_at <= now:
        queues.enqueue_history_batch(war_id)
        history_jobs.update_job(job, job._replace(due_at=Timestamp(now + RETRY_SECONDS)))


def _finish_pass(war: War, job: HistoryJob, isolator: Isolator) -> None:
    # A job requested before the war ended has not revealed the earlier steps, so it must not write the record.
    if job.is_war_finished or not history.is_preparing(war):
        history.publish_summary(war, isolator)
    has_failures = job.has_failures or bool(isolator.failed_parts)
    progress = load_progress(war)
    is_prepared = (
        job.is_war_finished and (progress.preparing or not is_published(war)) and not history.is_preparing(war)
    )
    retry = job._replace(
        next_step=SETUP_STEP,
        has_failures=False,
        due_at=Timestamp(clock.now() + FAILURE_RETRY_SECONDS),
        pass_count=job.pass_count + 1,
    )
    if is_prepared or (progress.has_failures and not has_failures):
        _increment_version(war.id)
    history_jobs.update_job(job, retry, is_complete=not has_failures or retry.pass_count >= MAX_PASS_COUNT)


@retry_on_conflict
def _increment_version(war_id: str) -> None:
    """`war.json` changes only with the version. The stream's consumer then rewrites it."""
    war = wars.load_war(war_id)
    wars.save_war(war, war)
