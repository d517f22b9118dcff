"""A war's stored chat: one small mutable room, and its messages."""

from operator import not_
from typing import Literal, NamedTuple, Self

from pydantic import Field

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, StepNumber, Timestamp, TurnNumber
from conquest.store import stored_names

MESSAGES_PER_PAGE = 50
MESSAGE_NUMBERS = range(10**8)
"""A sort key holds a message's number as eight digits."""

Checkpoint = Literal["seated", "left", "begun", "turn", "notice", "resigned", "ended"]
Segments = list[str | int]
"""Text, with each player's name as an index into the room's participants, so that a rename rewrites no message."""


class Participant(Model):
    """A player or bot that has or had a seat at the table."""

    name: str
    player: str | None = None
    seat: SeatIndex | None = None
    """None once they have left a waiting table, or a newcomer has taken over their seat."""
    is_member: bool = Field(default=False, exclude_if=not_)
    """They share `seat`, and are not its captain."""


class CrowdCursor(Model):
    """The spectators' predictions at Marco's latest comment on them."""

    prediction_count: int = 0
    favorite: SeatIndex | None = None


class ChatMessage(Model):
    model_config = stored_names.build_config(stored_names.CHAT_MESSAGE)

    number: int = 0
    """The message's index in the room, from 0."""
    at: Timestamp
    author: int | None = None
    """An index into the room's participants, or None for Marco."""
    segments: Segments
    """Empty if the message has been removed."""
    checkpoint: Checkpoint | None = None
    turn: TurnNumber | None = None
    """The turn whose dispatch the message links to."""


class PostRequest(NamedTuple):
    """Identifies the request that posts a message, so that a retry is recognized."""

    idempotency_key: str
    text_digest: str


class StoredPost(NamedTuple):
    number: int
    text_digest: str | None
    """None for a message stored by an earlier release."""


class Backlog(Model):
    """Changes that are stored but may not have been published."""

    pages: frozenset[int] = frozenset()
    mentions: bool = False


class Room(Model):
    model_config = stored_names.build_config(stored_names.ROOM)

    war: str
    version: int = 0
    message_count: int = 0
    participants: list[Participant] = []
    removals: int = 0
    mentions: dict[str, int] = {}
    """The number of the latest message that mentions each player."""
    backlog: Backlog | None = None

    # The announcer's cursor: the state of the war at the latest announcement.
    epoch: int = 0
    last_full_publish_version: int = 0
    render_revision: int = 0
    step: StepNumber = StepNumber(-1)
    resignations: int = 0
    ends_at: Timestamp | None = None
    away: list[SeatIndex] = []
    ended: bool = False
    is_paused: bool = Field(default=False, exclude_if=not_)
    proposal_count: int = Field(default=0, exclude_if=not_)
    crowd: CrowdCursor = Field(default=CrowdCursor(), exclude_if=lambda crowd: not crowd.prediction_count)

    @property
    def full_pages(self) -> range:
        return range(self.message_count // MESSAGES_PER_PAGE)

    def find_participant_index(self, player: str) -> int | None:
        return next(
            (index for index, participant in enumerate(self.participants) if participant.player == player), None
        )

    def add_to_backlog(self, pages: range | set[int], mentions: bool = False) -> Self:
        backlog = self.backlog or Backlog()
        return self.copy_with(backlog=Backlog(pages=backlog.pages.union(pages), mentions=backlog.mentions or mentions))

    def format_segments(self, segments: Segments) -> str:
        """Returns a player's message as plain text, with current names."""
        return "".join(
            segment if isinstance(segment, str) else f"@{self.participants[segment].name}" for segment in segments
        )


class MessageReport(Model):
    """One player's report of one message."""

    war: str
    line: int
    reason: str
    at: Timestamp
