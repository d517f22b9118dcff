"""Publishes a chat room as one file for each full page, and one with the participants and the last, partial page."""

from conquest.core.model import Model
from conquest.publish import paths, s3, websocket
from conquest.publish.models import FORMAT
from conquest.store import chat
from conquest.store.models.chat import MESSAGES_PER_PAGE, ChatMessage, Participant, Room
from conquest.store.retry import retry_on_conflict


class ChatPage(Model):
    """`wars/ID/talk/N.json`. It contains no names, and is rewritten only when a message is removed."""

    format: int = FORMAT
    epoch: int
    version: int
    lines: list[ChatMessage]


class PublicChat(ChatPage):
    """`wars/ID/talk.json`. Of two copies, the one with the greater (epoch, version) is the later."""

    page_lines: int
    pages: int
    """The number of full pages before `lines`."""
    removals: int
    """When this increases, previously fetched pages may be stale."""
    cast: list[Participant]


@retry_on_conflict
def publish_chat(room: Room) -> None:
    """Idempotent, and safe to run concurrently for the same room."""
    for number in sorted(room.backlog.pages if room.backlog else ()):
        _write_chat_file(
            room,
            f"talk/{number}.json",
            ChatPage(epoch=room.epoch, version=room.version, lines=chat.load_page(room, number)),
        )
    latest = PublicChat(
        epoch=room.epoch,
        version=room.version,
        page_lines=MESSAGES_PER_PAGE,
        pages=len(room.full_pages),
        removals=room.removals,
        cast=room.participants,
        lines=chat.load_page(room, len(room.full_pages)),
    )
    _write_chat_file(room, "talk.json", latest)
    websocket.broadcast_update(
        room.war, {"war": room.war, "talk": room.message_count}, last_said=latest.copy_with(lines=latest.lines[-1:])
    )


def _write_chat_file(room: Room, name: str, file: ChatPage) -> None:
    key = paths.get_object_key(paths.get_war_page_path(room.war) + name)
    s3.put_if_newer(key, file.model_dump_json(), (room.epoch, room.version), current=s3.get_object_version(key))
