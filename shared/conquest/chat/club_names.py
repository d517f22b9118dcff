"""Resolves a club's member numbers to current names, so that a rename or a deletion rewrites no message."""

from collections.abc import Iterable

from conquest.core.model import Model
from conquest.store import accounts, clubs
from conquest.store.models.account import DELETED_PLAYER_NAME
from conquest.store.models.chat import ChatMessage, Segments
from conquest.store.models.club import Club, MemberNumber


class Person(Model):
    name: str
    player: str | None
    """None if they have deleted their account."""


People = dict[MemberNumber, Person]


def resolve_people(club: Club, numbers: Iterable[MemberNumber]) -> People:
    """Returns the current name for each of `numbers`. Only former members cost a read."""
    members, requested = club.index_by_number(), set(numbers)
    people = dict.fromkeys(requested, Person(name=DELETED_PLAYER_NAME, player=None))
    for number in requested & members.keys():
        people[number] = Person(name=members[number].name, player=members[number].player)
    records = clubs.load_records(club.id, requested - members.keys())
    accounts_by_id = accounts.find_accounts(record.player for record in records.values())
    for number, record in records.items():
        if (account := accounts_by_id.get(record.player)) and account.status != "leaving":
            people[number] = Person(name=account.name, player=account.id)
    return people


def load_participants(club: Club, messages: list[ChatMessage]) -> People:
    parts = (part for message in messages for part in (message.author, *message.segments))
    return resolve_people(club, (MemberNumber(part) for part in parts if isinstance(part, int)))


def format_message(message: ChatMessage, people: People) -> str:
    return "".join(
        part if isinstance(part, str) else f"@{people[MemberNumber(part)].name}" for part in message.segments
    )


def format_announcement(segments: Segments, people: People) -> str:
    """Unlike in a member's message, a name here has no `@`."""
    return "".join(part if isinstance(part, str) else people[MemberNumber(part)].name for part in segments)
