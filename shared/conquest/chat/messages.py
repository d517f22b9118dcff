"""Posts a player's chat message."""

from conquest.chat import announcer, message_parser
from conquest.chat.idempotency import KeyReusedError, compute_text_digest
from conquest.chat.limits import charge_message
from conquest.chat.publisher import publish_backlog
from conquest.core import clock
from conquest.core.errors import RequestError
from conquest.store import chat, chat_users, wars
from conquest.store.models.chat import ChatMessage, PostRequest, Room, StoredPost
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import guards
from conquest.wars.idle_tables import record_activity


def post_message(war_id: str, player: str, raw_text: str, idempotency_key: str) -> int:
    """Returns the message number. A retry with the same `idempotency_key` adds nothing and returns the same number."""
    text = message_parser.validate_message(raw_text)
    war = wars.load_war(war_id)
    guards.require_seat(war, player)
    if chat_users.find_post(player, war_id, idempotency_key) is None:
        charge_message(player)
    room, number = _save_message(war, player, text, PostRequest(idempotency_key, compute_text_digest(text)))
    publish_backlog(room)
    if war.status == "waiting":
        record_activity(war_id)
    return number


def _require_same_text(room: Room, post: StoredPost, request: PostRequest, text: str) -> None:
    """Compares digests first, because parsing `text` again gives other segments after a mentioned player's rename.

    A removed message has no segments, so any retry of it succeeds.
    """
    if post.text_digest == request.text_digest:
        return
    message = chat.find_message(room.war, post.number)
    if (
        message
        and message.segments
        and message.segments != message_parser.parse_segments(text, room.participants)
        and room.format_segments(message.segments) != text
    ):
        raise KeyReusedError


@retry_on_conflict
def _save_message(war: War, player: str, text: str, request: PostRequest) -> tuple[Room, int]:
    # Pending announcements are saved first, so that a message follows its author's arrival and the latest turn.
    room = announcer.save_pending_announcements(war)
    if post := chat_users.find_post(player, war.id, request.idempotency_key):
        _require_same_text(room, post, request, text)
        return room, post.number
    author = room.find_participant_index(player)
    if author is None or room.participants[author].seat is None:
        raise RequestError("not_seated", "You have left this table.")
    message = ChatMessage(
        at=clock.now(), author=author, segments=message_parser.parse_segments(text, room.participants)
    )
    mentioned = {room.participants[segment].player for segment in message.segments if isinstance(segment, int)}
    new_mentions = {
        other: room.message_count
        for other in mentioned
        if other and other != player and not chat_users.has_muted(other, player)
    }
    after = room.copy_with(mentions=room.mentions | new_mentions).add_to_backlog(set(), mentions=bool(new_mentions))
    return chat.save_room(room, after, [message], request=request), room.message_count
