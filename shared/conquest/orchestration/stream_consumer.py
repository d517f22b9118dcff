"""Handles a stream record: publishes the war's change, runs its side effects, then runs the step that is due."""

from conquest.core import clock
from conquest.orchestration.publishing import publish_with_seat_updates
from conquest.store import wars
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import deadlines
from conquest.wars.resolver import run_due_step

MAX_STEP_COUNT = 4
"""For one war in one invocation, which may have nine other wars to process."""


@retry_on_conflict
def process_changed_war(war_id: str) -> None:
    """A due step runs even if publishing fails, and is published directly, which saves a hop through the stream.

    Its commit invokes this again, as does a retry after a crash. That invocation publishes whatever is missing, and
    runs the step's side effects.
    """
    war = wars.load_war(war_id)
    is_due = deadlines.is_due(war, clock.now())
    is_superseded_submission = is_due and war.version != war.publication.last_full_publish_version
    try:
        if not is_superseded_submission:
            # Imported here, so that a cold start resolves a closed turn without loading the other features.
            from conquest.orchestration import change_handler

            change_handler.handle_war_change(war)
    finally:
        if is_due:
            publish_with_seat_updates(_run_due_steps(war))


def _run_due_steps(war: War) -> War:
    """Also runs the following steps that involve no seat, such as the end of a round, so that they share one batch."""
    for _ in range(MAX_STEP_COUNT):
        war = run_due_step(war, "resolver")
        if war.clock.clocked_seats or war.clock.active_seats or not deadlines.is_due(war, clock.now()):
            break
    return war
