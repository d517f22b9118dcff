"""A club's chat, which only its members read and write. It shares the table talk's validation, limits and reports."""

from conquest.chat import club_names, message_parser, moderation
from conquest.chat.idempotency import KeyReusedError, compute_text_digest
from conquest.chat.limits import charge_message
from conquest.clubs import access
from conquest.clubs.updates import broadcast_change
from conquest.core import clock
from conquest.core.model import Model
from conquest.core.sanitization import fold_for_comparison
from conquest.core.scalar_types import SeatIndex
from conquest.store import chat_users, club_chat
from conquest.store.models.chat import MESSAGES_PER_PAGE, ChatMessage, Participant, PostRequest, Segments
from conquest.store.models.club import Club
from conquest.store.retry import retry_on_conflict


class ClubTalkResponse(Model):
    lines: list[ChatMessage]
    """Oldest first. Authors and mentions are keys of `cast`."""
    cast: club_names.People


def post_message(club_id: str, player: str, raw_text: str, idempotency_key: str) -> int:
    """Returns the message number. A retry with the same `idempotency_key` adds nothing and returns the same number."""
    text = message_parser.validate_message(raw_text)
    club, member = access.load_as_member(club_id, player)
    message = ChatMessage(at=clock.now(), author=member.number, segments=_parse_segments(club, text))
    return _append_once(club, message, player, PostRequest(idempotency_key, compute_text_digest(text)))


def post_announcement(club: Club, segments: Segments, idempotency_key: str) -> None:
    """Posts as Marco, once for each `idempotency_key`."""
    _append_once(club, ChatMessage(at=clock.now(), segments=segments), None, PostRequest(idempotency_key, ""))


def load_page(club_id: str, player: str, before: int | None) -> ClubTalkResponse:
    club, _ = access.load_as_member(club_id, player)
    messages = club_chat.load_latest_messages(club_id, MESSAGES_PER_PAGE, before)
    return ClubTalkResponse(lines=messages, cast=club_names.load_participants(club, messages))


def report_message(club_id: str, player: str, number: int, reason: str) -> None:
    access.load_as_member(club_id, player)
    moderation.report_club_message(club_id, number, player, reason)


def remove_message(club_id: str, player: str, number: int) -> None:
    """Keeps the message's reports until an operator has seen them."""
    club, _ = access.load_as_admin(club_id, player)
    club_chat.erase_message_texts(club_id, [number])
    broadcast_change(club, "talk")


def delete_player_messages(club_id: str, player: str) -> None:
    numbers = club_chat.list_posted_numbers(club_id, player)
    club_chat.erase_message_texts(club_id, numbers)
    chat_users.delete_reports(club_id, set(numbers))


def _parse_segments(club: Club, text: str) -> Segments:
    """Passes the parser only members whose name is in `text`, because it compiles a pattern from their names."""
    folded_text = fold_for_comparison(text)
    named = [member for member in club.members if f"@{fold_for_comparison(member.name)}" in folded_text]
    if not named:
        return [text]
    participants = [Participant(name=member.name, seat=SeatIndex(0)) for member in named]
    segments = message_parser.parse_segments(text, participants)
    return [segment if isinstance(segment, str) else named[segment].number for segment in segments]


@retry_on_conflict
def _append_once(club: Club, message: ChatMessage, player: str | None, request: PostRequest) -> int:
    post = club_chat.find_post(club.id, player, request.idempotency_key)
    if post and post.text_digest != request.text_digest:
        raise KeyReusedError
    if post is None and player:
        charge_message(player)
    number = post.number if post else club_chat.append_message(club.id, message, player, request)
    broadcast_change(club, "talk")
    return number
