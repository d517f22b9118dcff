"""Deletes a club after its last member has left. Its wars stay, as their players' own."""

from conquest.core import queues
from conquest.store import chat_users, clubs, tournaments
from conquest.store.models.chat import MESSAGE_NUMBERS

ITEMS_PER_BATCH = 200


def run_deletion_batch(club_id: str) -> None:
    """Idempotent. Queues the next batch, and the club stays due until its last item is deleted."""
    if clubs.find_club(club_id):
        return
    chat_users.delete_reports(club_id, MESSAGE_NUMBERS)
    if not (
        tournaments.delete_club_tournaments(club_id, ITEMS_PER_BATCH)
        and clubs.delete_club_items(club_id, ITEMS_PER_BATCH)
    ):
        queues.enqueue_due_job(clubs.build_club_key(club_id))
