"""Sends and changes private messages. Nothing here writes the war, its chat room or a file."""

from collections.abc import Collection, Iterable
from hashlib import sha256

from conquest.alerts.queue import enqueue_notification
from conquest.chat import message_parser
from conquest.chat.idempotency import KeyReusedError, compute_text_digest
from conquest.chat.limits import charge_message
from conquest.core import clock
from conquest.core.errors import InvalidRequestError, RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.publish import websocket
from conquest.store import chat_users, private_messages, wars
from conquest.store.models.chat import Participant
from conquest.store.models.private_messages import PRIVATE_MESSAGE_IDS, Mention, Party, PrivateMessage
from conquest.store.models.war import War
from conquest.store.retry import retry_on_conflict
from conquest.wars import guards


def send_message(war_id: str, player: str, seats: Collection[int], raw_text: str, idempotency_key: str) -> int:
    """Returns the message id. A retry with the same `idempotency_key` adds nothing and returns the same id."""
    text = message_parser.validate_message(raw_text)
    war = wars.load_war(war_id)
    sender = Party(seat=guards.require_seat(war, player), player=player)
    is_own_channel = war.seats[sender.seat].is_shared and set(seats) == {sender.seat}
    _require_enabled(war, is_own_channel)
    recipients = [sender] if is_own_channel else _build_recipients(war, sender, seats)
    message = _insert_once(
        war_id,
        PrivateMessage(
            id=_derive_message_id(player, idempotency_key),
            at=clock.now(),
            sender=sender,
            recipients=recipients,
            members=_list_other_members(war, [sender, *recipients]),
            segments=_parse_segments(war, text),
            text_digest=compute_text_digest(text),
        ),
    )
    # A retry repeats these, because the first request may have stopped after its write.
    _notify_players(war_id, [player, *_list_notifiable_recipients(message)], "added")
    enqueue_notification(war_id)
    return message.id


def mark_read(war_id: str, player: str, numbers: Collection[int]) -> None:
    """Idempotent. `numbers` are positions in the mailbox of `player`. The senders are not told."""
    guards.require_seat(wars.load_war(war_id), player)
    if _remove_unread(war_id, player, set(numbers)):
        _notify_players(war_id, [player], "read")


def remove_message(war_id: str, message_id: int) -> None:
    _notify_players(war_id, _erase_from_message(war_id, message_id, None), "changed")


def erase_player(war_id: str, player: str) -> None:
    """Blanks the messages that `player` sent, and removes their id from all of their messages. Idempotent."""
    readers: set[str] = set()
    for message_id in private_messages.list_all_message_ids(player, war_id):
        readers.update(_erase_from_message(war_id, message_id, player))
    _notify_players(war_id, readers, "changed")


def _require_enabled(war: War, is_own_channel: bool) -> None:
    if not war.settings.private_messages and not is_own_channel:
        raise RequestError("messages_off", "This table plays without private messages.")
    if war.status in ("waiting", "closed"):  # Seat indexes can change until the war starts.
        raise RequestError("not_started", "Private messages open when the war starts.")


def _build_recipients(war: War, sender: Party, seats: Collection[int]) -> list[Party]:
    other_seats = set(range(len(war.seats))) - {sender.seat}
    if not seats or not other_seats.issuperset(seats):
        raise InvalidRequestError(
            "bad_recipients", f"recipients must be one or more of the seats {sorted(other_seats)}."
        )
    return [Party(seat=SeatIndex(seat), player=war.seats[seat].player) for seat in sorted(set(seats))]


def _list_other_members(war: War, parties: list[Party]) -> list[Party]:
    seats = sorted({party.seat for party in parties})
    members = (Party(seat=seat, player=player) for seat in seats for player in war.seats[seat].players)
    return [member for member in members if member not in parties]


def _parse_segments(war: War, text: str) -> list[str | Mention]:
    participants = [Participant(name=seat.name, seat=index) for index, seat in war.enumerate_seats()]
    mentions = [Mention(seat=index, occupant_index=len(seat.former_occupants)) for index, seat in war.enumerate_seats()]
    segments = message_parser.parse_segments(text, participants)
    return [segment if isinstance(segment, str) else mentions[segment] for segment in segments]


def _derive_message_id(player: str, idempotency_key: str) -> int:
    digest = int.from_bytes(sha256(f"{player}#{idempotency_key}".encode()).digest())
    return PRIVATE_MESSAGE_IDS[digest % len(PRIVATE_MESSAGE_IDS)]


@retry_on_conflict
def _insert_once(war_id: str, message: PrivateMessage) -> PrivateMessage:
    stored = private_messages.find_message(war_id, message.id)
    if stored is None:
        charge_message(message.sender.player or "")
        private_messages.insert_message(war_id, message, unread_by=_list_notifiable_recipients(message))
        return message
    # A removed message has no text to compare.
    if (
        stored.sender != message.sender
        or [party.seat for party in stored.recipients] != [party.seat for party in message.recipients]
        or stored.text_digest not in ("", message.text_digest)
    ):
        raise KeyReusedError
    return stored


def _list_notifiable_recipients(message: PrivateMessage) -> list[str]:
    """Returns the recipients who have neither muted nor blocked the sender."""
    return [
        player
        for player in message.players
        if player != message.sender.player and message.sender.player not in chat_users.list_ignored_players(player)
    ]


@retry_on_conflict
def _remove_unread(war_id: str, player: str, numbers: set[int]) -> bool:
    """Returns whether any of `numbers` was unread."""
    mailbox = private_messages.load_mailbox(player, war_id)
    unread = {number: message_id for number, message_id in mailbox.unread.items() if number not in numbers}
    if unread != mailbox.unread:
        private_messages.save_mailbox(player, war_id, mailbox.copy_with(unread=unread))
    return unread != mailbox.unread


@retry_on_conflict
def _erase_from_message(war_id: str, message_id: int, deleted_player: str | None) -> list[str]:
    """Erases the data of `deleted_player`, or the text if that is None. Returns the remaining readers."""
    before = private_messages.find_message(war_id, message_id)
    if before is None:
        return []
    sender, *recipients = (
        party.copy_with(player=None) if party.player == deleted_player else party
        for party in (before.sender, *before.recipients)
    )
    members = [member for member in before.members if member.player != deleted_player]
    after = before.copy_with(sender=sender, recipients=recipients, members=members)
    if deleted_player in (None, before.sender.player):
        after = after.copy_with(segments=[], text_digest="")
    if after != before:
        private_messages.save_message(war_id, after)
    return after.players


def _notify_players(war_id: str, players: Iterable[str], change: str) -> None:
    """The frame has no content, because a socket stays open after its session is revoked."""
    websocket.broadcast_update(war_id, {"war": war_id, "messages": change}, players=set(players))
