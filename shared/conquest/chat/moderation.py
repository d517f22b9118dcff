"""Chat moderation: players mute and report; an operator lists reports and removes messages."""

from collections.abc import Sequence
from itertools import groupby

from conquest.chat import club_names, inbox
from conquest.chat.private_messages import remove_message as remove_private_message
from conquest.chat.publisher import publish_backlog
from conquest.core import clock
from conquest.core.errors import NotFoundError, RequestError
from conquest.core.model import Model
from conquest.core.sanitization import sanitize_text
from conquest.core.scalar_types import Timestamp
from conquest.store import accounts, chat, chat_users, club_chat, clubs, private_messages, wars
from conquest.store.models.chat import ChatMessage, MessageReport, Participant, Room
from conquest.store.models.club import MemberNumber
from conquest.store.models.private_messages import PRIVATE_MESSAGE_IDS
from conquest.store.rate_limits import RateLimit
from conquest.store.retry import retry_on_conflict

MUTE_LIMIT = RateLimit("mutes in a day", 50, clock.DAY)
REPORT_LIMIT = RateLimit("reports in a day", 20, clock.DAY)
MAX_LISTED_REPORT_COUNT = 500
REMOVALS_PER_WRITE = 90


class ReportedMessage(Model):
    war: str
    """The id of a war or a club."""
    line: int
    """A public message's number, or a private message's id."""
    author: Participant
    text: str
    reports: int
    reasons: list[str]
    first_reported_at: Timestamp


def mute_player(player: str, other: str) -> None:
    if other == player:
        raise RequestError("own_name", "You cannot mute yourself.")
    if accounts.find_account(other) is None:
        raise NotFoundError("no_such_player", "There is no such player.")
    MUTE_LIMIT.consume_quota(player)
    chat_users.save_mute(player, other)


def report_message(war_id: str, number: int, player: str, reason: str) -> None:
    message = _load_message(war_id, number)
    _save_report(war_id, number, player, reason, is_reportable=message.author is not None and bool(message.segments))


def report_private_message(war_id: str, message_id: int, player: str, reason: str) -> None:
    """Discloses the message to the operator. To a player who may not read it, it does not exist."""
    message = private_messages.find_message(war_id, message_id)
    if message is None or player not in message.players:
        raise NotFoundError("no_such_line", f"You have no private message {message_id} in this war.")
    _save_report(war_id, message_id, player, reason, is_reportable=bool(message.segments))


def report_club_message(club_id: str, number: int, player: str, reason: str) -> None:
    """The caller must check that `player` is a member."""
    message = _load_club_message(club_id, number)
    _save_report(club_id, number, player, reason, is_reportable=message.author is not None and bool(message.segments))


def _save_report(war_id: str, number: int, player: str, reason: str, is_reportable: bool) -> None:
    """A player's second report of a message replaces their first."""
    if not is_reportable:
        raise RequestError(
            "nothing_to_report", "Only a line that a player wrote, and that still stands, can be reported."
        )
    REPORT_LIMIT.consume_quota(player)
    chat_users.save_report(player, MessageReport(war=war_id, line=number, reason=sanitize_text(reason), at=clock.now()))


def list_open_reports() -> list[ReportedMessage]:
    """Returns the reported messages, in descending order of report count."""
    reported_messages = []
    for (war_id, number), group in groupby(
        chat_users.list_reports(MAX_LISTED_REPORT_COUNT), lambda report: (report.war, report.line)
    ):
        reports, (author, text) = list(group), _load_author_and_text(war_id, number)
        reported_messages.append(
            ReportedMessage(
                war=war_id,
                line=number,
                author=author,
                text=text,
                reports=len(reports),
                reasons=[report.reason for report in reports if report.reason],
                first_reported_at=min(report.at for report in reports),
            )
        )
    return sorted(reported_messages, key=lambda reported: (-reported.reports, reported.first_reported_at))


def remove_message(war_id: str, number: int) -> None:
    """Blanks the message for every reader, and deletes its reports."""
    _load_author_and_text(war_id, number)
    if number in PRIVATE_MESSAGE_IDS:
        remove_private_message(war_id, number)
        chat_users.delete_reports(war_id, [number])
    elif clubs.has_club(war_id):
        club_chat.erase_message_texts(war_id, [number])
        chat_users.delete_reports(war_id, [number])
    else:
        remove_messages(war_id, [number])


def dismiss_reports(war_id: str, number: int) -> None:
    _load_author_and_text(war_id, number)
    chat_users.delete_reports(war_id, [number])


def remove_messages(war_id: str, numbers: Sequence[int]) -> None:
    for start in range(0, len(numbers), REMOVALS_PER_WRITE):
        publish_backlog(_blank_messages(war_id, numbers[start : start + REMOVALS_PER_WRITE]))
    chat_users.delete_reports(war_id, numbers)


@retry_on_conflict
def _blank_messages(war_id: str, numbers: Sequence[int]) -> Room:
    room = chat.load_room(war_id)
    present = [message for message in chat.load_messages(war_id, numbers) if message.segments]
    return chat.save_room(room, room, removed=present) if present else room


def _load_author_and_text(war_id: str, number: int) -> tuple[Participant, str]:
    """`number` is a public message's number or a private message's id. Raises NotFoundError if it is neither."""
    if number in PRIVATE_MESSAGE_IDS and (private := private_messages.find_message(war_id, number)):
        war = wars.load_war(war_id)
        sender = inbox.build_named_party(war, inbox.load_party_names(war, [private]), private.sender)
        return Participant(name=sender.name, player=sender.player, seat=sender.seat), private.format_text(war.seats)
    if clubs.has_club(war_id):
        message = _load_club_message(war_id, number)
        people = club_names.load_participants(clubs.load_club(war_id), [message])
        author = people[MemberNumber(message.author or 0)]
        return Participant(name=author.name, player=author.player), club_names.format_message(message, people)
    if not wars.has_war(war_id):
        raise NotFoundError("no_such_war", f"No war or club has the id “{war_id}”.")
    message, room = _load_message(war_id, number), chat.load_room(war_id)
    return room.participants[message.author or 0], room.format_segments(message.segments)


def _load_club_message(club_id: str, number: int) -> ChatMessage:
    for message in club_chat.load_messages(club_id, [number]):
        return message
    raise NotFoundError("no_such_line", f"This club’s talk has no line {number}.")


def _load_message(war_id: str, number: int) -> ChatMessage:
    message = chat.find_message(war_id, number)
    if message is None:
        raise NotFoundError("no_such_line", f"This war’s talk has no line {number}.")
    return message
