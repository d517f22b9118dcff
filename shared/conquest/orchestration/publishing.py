"""Publishes a changed war's files, and sends each seat what its page would otherwise request after a move."""

from conquest.core.isolation import Isolator
from conquest.store.models.war import War
from conquest.wars.publishing import publish_files


def publish_with_seat_updates(war: War) -> None:
    publish_files(war, _handle_new_steps)


def _handle_new_steps(war: War, previous_step: int) -> None:
    """A page reloads at the first step, and a turn of submissions alone must not wait for every seat's choices."""
    awaits_only_submissions = war.clock.clocked_seats and not war.clock.active_seats
    if war.status != "live" or previous_step < 0 or awaits_only_submissions:
        return
    with Isolator(war.id).isolate("seat_updates"):  # A page without its update calls the API.
        # Imported here, so that a cold start resolves a turn of submissions without loading the players' views.
        from conquest.orchestration.seat_updates import send_seat_updates

        send_seat_updates(war, previous_step)
