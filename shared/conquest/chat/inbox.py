"""Builds the private messages that one player may read, with current names."""

from collections.abc import Iterable

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.publish.visibility import get_teammates
from conquest.store import accounts, chat_users, private_messages, wars
from conquest.store.models.account import DELETED_PLAYER_NAME
from conquest.store.models.private_messages import Mailbox, Party, PrivateMessage
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import guards

PAGE_SIZE = 200
MAX_SHORT_INBOX_SIZE = 30


class NamedParty(Party):
    name: str


class PrivateMessageView(Model):
    id: int
    number: int
    """The message's position in the caller's mailbox, from 0."""
    at: Timestamp
    sender: SeatIndex
    recipients: list[SeatIndex]
    text: str
    """Empty if the message has been removed."""
    parties: list[NamedParty]
    """The sender, then the recipients. A seat may have had another occupant since."""


class Inbox(Model):
    messages: list[PrivateMessageView]
    """Oldest first. Those of muted and blocked senders are omitted."""
    start: int
    end: int
    """This page covers the numbers from `start` up to, but excluding, `end`."""
    unread: list[int]
    """The numbers of all unread messages, including those outside this page."""
    teammates: list[SeatIndex]
    """The recipients of the team channel. Empty without teams."""


@retry_on_conflict
def load_inbox(war_id: str, player: str, start: int | None = None, end: int | None = None) -> Inbox:
    """Returns at most PAGE_SIZE messages: the first from `start` if that is given, or else the last before `end`."""
    war = wars.load_war(war_id)
    return _load_page(war, player, private_messages.load_mailbox(player, war_id), start, end)


@retry_on_conflict
def find_short_inbox(war: War, player: str) -> Inbox | None:
    """Returns None above MAX_SHORT_INBOX_SIZE messages, which would delay the response that includes them."""
    mailbox = private_messages.load_mailbox(player, war.id)
    return _load_page(war, player, mailbox, None, None) if mailbox.message_count <= MAX_SHORT_INBOX_SIZE else None


def _load_page(war: War, player: str, mailbox: Mailbox, start: int | None, end: int | None) -> Inbox:
    seat = guards.require_seat(war, player)
    numbers = range(mailbox.message_count)[start:end]
    numbers = numbers[-PAGE_SIZE:] if start is None else numbers[:PAGE_SIZE]
    message_ids = private_messages.load_message_ids(player, war.id, numbers) | mailbox.unread
    ignored = chat_users.list_ignored_players(player) if message_ids else set()
    visible = {
        number: message
        for number, message in private_messages.load_messages(war.id, message_ids).items()
        if message.sender.player not in ignored
    }
    names = load_party_names(war, visible.values())
    return Inbox(
        messages=[_build_message(war, names, number, visible[number]) for number in numbers if number in visible],
        start=numbers.start,
        end=numbers.start + len(numbers),
        unread=[number for number in sorted(mailbox.unread) if number in visible and visible[number].segments],
        teammates=get_teammates(war, seat),
    )


def load_party_names(war: War, messages: Iterable[PrivateMessage]) -> dict[str, str]:
    """Returns names by player id. Only a former occupant's name needs a read."""
    names = {player: name for seat in war.seats for player, name in seat.names_by_player.items()}
    unseated = {player for message in messages for player in message.players} - names.keys()
    return names | {
        player: account.name
        for player, account in accounts.find_accounts(unseated).items()
        if account.status != "leaving"
    }


def build_named_party(war: War, names: dict[str, str], party: Party) -> NamedParty:
    seat = war.seats[party.seat]
    name = seat.name if seat.bot else names.get(party.player or "", DELETED_PLAYER_NAME)
    return NamedParty(seat=party.seat, player=party.player, name=name)


def _build_message(war: War, names: dict[str, str], number: int, message: PrivateMessage) -> PrivateMessageView:
    return PrivateMessageView(
        id=message.id,
        number=number,
        at=message.at,
        sender=message.sender.seat,
        recipients=[party.seat for party in message.recipients],
        text=message.format_text(war.seats),
        parties=[build_named_party(war, names, party) for party in (message.sender, *message.recipients)],
    )
