"""Publishes a changed war and runs its side effects. Each is idempotent, because delivery is at least once."""

from conquest.alerts.queue import queue_alerts
from conquest.chat.announcer import publish_announcements
from conquest.clubs import standings
from conquest.core import clock, queues
from conquest.core.isolation import Isolator
from conquest.core.scalar_types import Timestamp
from conquest.orchestration.publishing import publish_with_seat_updates
from conquest.publish import profiles
from conquest.seasons import prediction_results, results
from conquest.store import wars
from conquest.store.models.war import War
from conquest.tournaments import job
from conquest.wars import deadlines, history_job, lobby, retention
from conquest.wars.idle_tables import close_if_idle
from conquest.wars.rematch import update_previous_war
from conquest.wars.resolver import advance_war

SIDE_EFFECT_RETRY_SECONDS = clock.MINUTE


def publish_war_and_profiles(war: War, isolator: Isolator | None = None) -> None:
    isolator = isolator or Isolator(war.id)
    with isolator.isolate("profiles"):
        profiles.publish_missing_profiles(war)
    publish_with_seat_updates(war)
    with isolator.isolate("profiles"):
        profiles.republish_results(war)


def publish_new_table(war: War) -> None:
    """Called within the request, because the files must exist when the response sends the browser to them."""
    publish_war_and_profiles(war)
    with Isolator(war.id).isolate("marco"):
        publish_announcements(war)


def handle_war_change(war: War) -> None:
    """A side effect that fails here is retried by `process_due_war`, because the write left the war due."""
    isolator = Isolator(war.id)
    try:
        if war.claimant is None:
            publish_war_and_profiles(war, isolator)
        elif war.claimant == "resolver":
            publish_with_seat_updates(war)
    finally:
        _run_side_effects(war, isolator)


def process_due_war(war_id: str) -> None:
    """Does the work of the stream's consumer, for a war whose due time is reached or whose stream record was lost."""
    now, isolator = clock.now(), Isolator(war_id)
    with isolator.isolate("history_queue"):
        history_job.resume_overdue_job(war_id)
    war = advance_war(war_id, "queue_reader")
    if war.ready_check:
        war = lobby.remove_unready_players(war_id)
    if war.status == "waiting":
        war = close_if_idle(war_id)
    try:
        publish_war_and_profiles(war, isolator)
    finally:
        _run_side_effects(war, isolator)
    due_at = deadlines.get_next_due_time(war, now)
    if isolator.failed_parts:
        retry_at = Timestamp(now + SIDE_EFFECT_RETRY_SECONDS)
        due_at = min(due_at or retry_at, retry_at)
    wars.set_due_time(war, due_at)


def _run_side_effects(war: War, isolator: Isolator) -> None:
    with isolator.isolate("marco"):
        publish_announcements(war)
    if not deadlines.is_due(war, clock.now()):  # The due step would outdate them, and its write runs this again.
        with isolator.isolate("alerts"):
            queue_alerts(war)
    with isolator.isolate("credit"):
        results.credit_war(war)
    with isolator.isolate("predictions"):
        prediction_results.settle_predictions(war)
    with isolator.isolate("rematch"):
        update_previous_war(war)
    with isolator.isolate("club"):
        standings.handle_war_change(war)
    with isolator.isolate("tournament"):
        job.handle_war_change(war)
    with isolator.isolate("retention"):
        retention.schedule_job(war)
    if war.status == "starting":
        with isolator.isolate("setup_queue"):
            queues.enqueue_war_setup(war.id)
    if _is_lobby_affected(war):
        with isolator.isolate("lobby"):
            queues.enqueue_lobby_refresh()


def _is_lobby_affected(war: War) -> bool:
    """The lobby does not show turns. The sweep's refresh covers the changes that this misses, such as a rename."""
    is_at_setup_step = war.progress.step == war.progress.private_step_index == 0
    return not war.settings.private and (
        war.status != "live" or (is_at_setup_step and war.version == war.publication.last_full_publish_version)
    )
