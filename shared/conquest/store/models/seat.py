"""A seat at a war, and the orders that it submits for a turn."""

from operator import not_
from typing import Annotated

from pydantic import Field, JsonValue

from conquest.core.model import Model
from conquest.core.scalar_types import StepNumber, Timestamp, TurnNumber
from conquest.engine.news_inputs import Bonus
from conquest.engine.protocol import BotLevel
from conquest.store.models.draft import PlayedDraft
from conquest.store.models.relay import Relay


class FormerOccupant(Model):
    """An absent player whose seat a newcomer took over, or a captain who left a shared seat."""

    name: str
    player: str | None
    """None once they have deleted their account."""
    replaced_on: TurnNumber
    replaced_at: Timestamp
    turns_reported: int
    turns_missed: int
    turns_by_bot: int
    has_left: bool = Field(default=False, exclude_if=not_)
    """They left a shared seat to its other members, so the seat's turn counts were not reset."""
    members: list[str] = Field(default=[], exclude_if=not_)
    """The ids of the other accounts that shared the seat, and lost it in the same takeover."""

    @property
    def players(self) -> list[str]:
        return [self.player, *self.members] if self.player else self.members

    def to_resigned_seat(self) -> "Seat":
        """For credit and rating, losing the seat counts as resigning it."""
        return Seat(resigned_on=self.replaced_on, **self.model_dump(include=set(Seat.model_fields)))


class Seat(Model):
    name: str
    player: str | None = None
    """The captain, if the seat is shared. None for a bot, and for a person who has deleted their account."""
    bot: BotLevel | None = None
    champion: bool = False
    """Won the war of which this is the rematch. It is a title, and gives no advantage."""
    team: Annotated[int | None, Field(exclude_if=lambda team: team is None)] = None
    """The team chosen at the waiting table. Once the war starts, the seat's index determines its team."""
    salt: str | None = None
    """The latest salt that this player contributed to the dice, starting with the setup's."""
    last_act: tuple[str, StepNumber, int] | None = None
    """The salt, step number and private step index of the latest action, which identify a retried request."""
    earlier_acts: list[tuple[str, StepNumber, int]] = []
    """The preceding actions in the same form, newest first, for a retry that arrives after a later action."""
    away: bool = False
    """A bot plays the seat, from the next time that the turn clock starts."""
    resigned_on: TurnNumber | None = None
    turns_reported: int = 0
    turns_missed: int = 0
    turns_by_bot: int = 0
    bonuses_paid: dict[Bonus, Timestamp] = {}
    """For each bonus, the time of the latest win that this war has paid."""

    # These are not stored while they are empty, so they add no bytes to an ordinary turn's writes.
    present_at: Timestamp | None = Field(default=None, exclude_if=not_)
    """At a waiting table, when the player last acted on it. None for a program or a bot, which is always ready."""
    vacation_until: Timestamp | None = Field(default=None, exclude_if=not_)
    """A copy of the end of the player's vacation, at a table that honors it."""
    consecutive_missed_turns: int = Field(default=0, exclude_if=not_)
    takeover_invitation: str | None = Field(default=None, exclude_if=not_)
    former_occupants: list[FormerOccupant] = Field(default=[], exclude_if=not_)
    """Oldest first. The turn counts of the seat itself start at the latest takeover."""
    relay: Relay | None = Field(default=None, exclude_if=not_)
    """Set while the seat is shared, has an invitation to share it, or has turns that a former member played."""
    former_members: list[str] = Field(default=[], exclude_if=not_)
    """The ids of the players who shared the seat after the war started, and no longer do."""
    played_draft: PlayedDraft | None = None
    """The latest draft that was played at a deadline."""

    @property
    def names_by_player(self) -> dict[str, str]:
        if self.relay:
            return {member.player: member.name for member in self.relay.members}
        return {self.player: self.name} if self.player else {}

    @property
    def players(self) -> list[str]:
        """The ids of the accounts on the seat."""
        return list(self.names_by_player)

    @property
    def is_shared(self) -> bool:
        return self.relay is not None and len(self.relay.members) > 1

    @property
    def was_taken_over(self) -> bool:
        return any(not former.has_left for former in self.former_occupants)

    def is_mover(self, player: str) -> bool:
        return player == (self.relay.mover if self.relay else self.player)

    def to_former_occupant(self, turn: TurnNumber, now: Timestamp) -> FormerOccupant:
        return FormerOccupant(
            name=self.name,
            player=self.player,
            replaced_on=turn,
            replaced_at=now,
            turns_reported=self.turns_reported,
            turns_missed=self.turns_missed,
            turns_by_bot=self.turns_by_bot,
        )

    def get_name_in_turn(self, turn: TurnNumber) -> str:
        return next((former.name for former in self.former_occupants if turn <= former.replaced_on), self.name)

    @property
    def completed_turn_count(self) -> int:
        return self.turns_reported + self.turns_missed + self.turns_by_bot

    @property
    def recent_actions(self) -> list[tuple[str, StepNumber, int]]:
        return [self.last_act, *self.earlier_acts] if self.last_act else []

    def has_played_draft(self, turn: TurnNumber) -> bool:
        """Whether a draft was played for the wait that is still open in `turn`."""
        played = self.played_draft
        return played is not None and (played.turn, played.completed_turn_count) == (turn, self.completed_turn_count)


class Submission(Model):
    """A seat's submitted orders. Only the receipt is public before the turn resolves."""

    salt: str
    orders: JsonValue
    receipt: str
    at: Timestamp
    by_bot: bool = False
