"""Posts Marco's announcements. They are written in one transaction with the room's cursor, so each is posted once."""

from conquest.chat import announcement_templates, crowd_commentary
from conquest.chat.participants import sync_participants
from conquest.chat.publisher import publish_backlog
from conquest.core import clock
from conquest.core.scalar_types import SeatIndex, StepNumber
from conquest.store import chat, steps
from conquest.store.models.chat import ChatMessage, Room
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict

# Keeps a transaction well below DynamoDB's limit of 100 writes.
STEPS_PER_WRITE = 20


def publish_announcements(war: War) -> None:
    """Idempotent. Costs one read if nothing is pending. A `war` older than the room's cursor changes nothing."""
    publish_backlog(save_pending_announcements(war))


@retry_on_conflict
def save_pending_announcements(war: War) -> Room:
    room = chat.load_room(war.id)
    while _is_behind(room, war):
        room = chat.save_room(room, *_build_next_announcements(war, room))
    return room


def _is_behind(room: Room, war: War) -> bool:
    if (war.epoch, war.publication.last_full_publish_version) < (room.epoch, room.last_full_publish_version):
        return False
    if room.step < 0:
        return (war.epoch, war.publication.last_full_publish_version) != (room.epoch, room.last_full_publish_version)
    # A turn can have hundreds of steps, so none is read until the turn closes.
    return (
        room.step < war.progress.turn_first_step - 1
        or room.resignations < sum(seat.resigned_on is not None for seat in war.seats)
        or (war.outcome.reason is not None and not room.ended)
        or (war.epoch, war.publication.render_revision) != (room.epoch, room.render_revision)
        or (war.scheduled_end, _list_away_seats(war)) != (room.ends_at, room.away)
        or (war.is_paused, war.proposal_count) != (room.is_paused, room.proposal_count)
        or set(war.players) != {other.player for other in room.participants if other.player and other.seat is not None}
        or crowd_commentary.is_comment_due(war, room.crowd)
    )


def _list_away_seats(war: War) -> list[SeatIndex]:
    return [number for number, seat in war.enumerate_seats() if seat.away]


def _build_next_announcements(war: War, before: Room) -> tuple[Room, list[ChatMessage]]:
    room, messages = sync_participants(war, before)
    last_step = min(war.progress.step, room.step + STEPS_PER_WRITE)
    for number in range(room.step + 1, last_step + 1):
        messages += announcement_templates.announce_step(war, room, steps.load_step(war, StepNumber(number)))
    if last_step == war.progress.step:
        messages += (
            announcement_templates.announce_setting_changes(war, room, clock.now()) if war.status == "live" else ()
        )
        room = room.copy_with(
            ends_at=war.scheduled_end,
            away=_list_away_seats(war),
            is_paused=war.is_paused,
            proposal_count=war.proposal_count,
        )
    if last_step == war.progress.step and crowd_commentary.is_comment_due(war, room.crowd):
        messages.append(announcement_templates.announce_crowd(war, room, clock.now()))
        room = room.copy_with(crowd=crowd_commentary.build_crowd_cursor(war))
    if war.outcome.reason and last_step == war.progress.step and not room.ended:
        messages.append(announcement_templates.announce_result(war, room, war.outcome.ended_at or clock.now()))
        room = room.copy_with(ended=True)
    resignations = room.resignations + sum(message.checkpoint == "resigned" for message in messages)
    if (war.epoch, war.publication.render_revision) != (room.epoch, room.render_revision):
        room = room.add_to_backlog(room.full_pages)
    return room.copy_with(
        epoch=war.epoch,
        last_full_publish_version=war.publication.last_full_publish_version,
        render_revision=war.publication.render_revision,
        step=last_step,
        resignations=resignations,
    ), messages
