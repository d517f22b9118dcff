"""Closes a waiting table after IDLE_TIMEOUT_SECONDS without activity. The closing time is the war's `deadline`."""

from conquest.core import clock
from conquest.core.scalar_types import Timestamp
from conquest.store import chat, wars
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import deadlines
from conquest.wars.table_webhooks import remove_departing_host_webhook


def reset_idle_deadline(war: War) -> War:
    """Returns `war` with a full IDLE_TIMEOUT_SECONDS if it is waiting, and with no deadline otherwise."""
    deadline = Timestamp(clock.now() + deadlines.IDLE_TIMEOUT_SECONDS)
    return war.with_clock(deadline=deadline if war.status == "waiting" else None)


@retry_on_conflict
def record_activity(war_id: str) -> None:
    """Resets the deadline of a waiting table, at most once a minute."""
    war = wars.load_war(war_id)
    if (
        war.status == "waiting"
        and clock.now() + deadlines.IDLE_TIMEOUT_SECONDS - (war.clock.deadline or 0) >= clock.MINUTE
    ):
        wars.save_war(war, reset_idle_deadline(war))


@retry_on_conflict
def close_if_idle(war_id: str) -> War:
    """Closes the war if it is a waiting table whose deadline has passed, and returns it.

    A table that was closed this way keeps its `deadline`, which distinguishes it from one that everyone left.
    """
    war = wars.load_war(war_id)
    if war.status != "waiting":
        return war
    if war.clock.deadline is None:
        return wars.save_war(war, war.with_clock(deadline=_compute_missing_deadline(war)))
    if clock.now() < war.clock.deadline:
        return war
    closed = war.copy_with(status="closed", seats=[], host=None).with_lobby(reserved_player_ids=[], custom_name=None)
    remove_departing_host_webhook(war, closed)
    return wars.save_war(war, closed)


def _compute_missing_deadline(war: War) -> Timestamp:
    """For a table stored by an earlier release. Its players get the full warning period, however old it is."""
    message_count = chat.load_room(war.id).message_count
    last_message = chat.find_message(war.id, message_count - 1) if message_count else None
    last_activity_at = last_message.at if last_message else war.lobby.opened_at
    return Timestamp(
        max(last_activity_at + deadlines.IDLE_TIMEOUT_SECONDS, clock.now() + deadlines.IDLE_WARNING_SECONDS)
    )
