"""Stores a club's chat. A message's author and mentions are member numbers."""

from collections.abc import Sequence

from pynamodb.attributes import NumberAttribute, UnicodeAttribute

from conquest.store.base import CompressedJsonAttribute, Item, write_transaction
from conquest.store.clubs import build_club_key, build_player_key
from conquest.store.models.chat import MESSAGE_NUMBERS, ChatMessage, PostRequest, StoredPost

LINE_PREFIX = "LINE#"


class ClubMessageItem(Item):
    line = CompressedJsonAttribute(ChatMessage)


class ClubPostItem(Item):
    """Maps an idempotency key to its message. A player's are in their own partition, and Marco's in the club's."""

    line_number = NumberAttribute()
    text_digest = UnicodeAttribute()


def load_latest_messages(club_id: str, limit: int, before: int | None = None) -> list[ChatMessage]:
    """Returns the last `limit` messages whose number is less than `before`, oldest first."""
    if before == 0:
        return []
    key_range = Item.sk.between(LINE_PREFIX, _build_line_key(before - 1 if before else MESSAGE_NUMBERS[-1]))
    items = ClubMessageItem.query(
        build_club_key(club_id), key_range, consistent_read=True, scan_index_forward=False, limit=limit
    )
    return [item.line for item in items][::-1]


def load_messages(club_id: str, numbers: Sequence[int]) -> list[ChatMessage]:
    keys = [(build_club_key(club_id), _build_line_key(number)) for number in numbers]
    items = ClubMessageItem.batch_get(keys, consistent_read=True)
    return sorted((item.line for item in items), key=lambda message: message.number)


def find_post(club_id: str, player: str | None, idempotency_key: str) -> StoredPost | None:
    item = ClubPostItem.find(*_build_post_key(club_id, player, idempotency_key))
    return StoredPost(int(item.line_number), item.text_digest) if item else None


def list_posted_numbers(club_id: str, player: str) -> list[int]:
    partition_key, prefix = _build_post_key(club_id, player, "")
    items = ClubPostItem.query(partition_key, Item.sk.startswith(prefix), consistent_read=True)
    return sorted(int(item.line_number) for item in items)


def append_message(club_id: str, message: ChatMessage, player: str | None, request: PostRequest) -> int:
    """Returns the message's number. Raises ConditionFailedError if that number or the request's key is taken."""
    number = next((latest.number + 1 for latest in load_latest_messages(club_id, 1)), 0)
    with write_transaction() as writes:
        for item in (
            ClubMessageItem(build_club_key(club_id), _build_line_key(number), line=message.copy_with(number=number)),
            ClubPostItem(
                *_build_post_key(club_id, player, request.idempotency_key),
                line_number=number,
                text_digest=request.text_digest,
            ),
        ):
            writes.save(item, condition=Item.pk.does_not_exist())
    return number


def erase_message_texts(club_id: str, numbers: Sequence[int]) -> None:
    for message in load_messages(club_id, numbers):
        if message.segments:
            blanked = message.copy_with(segments=[])
            ClubMessageItem(build_club_key(club_id), _build_line_key(message.number), line=blanked).save()


def _build_post_key(club_id: str, player: str | None, idempotency_key: str) -> tuple[str, str]:
    return build_player_key(player) if player else build_club_key(club_id), f"POST#{club_id}#{idempotency_key}"


def _build_line_key(number: int) -> str:
    return f"{LINE_PREFIX}{number:08}"
