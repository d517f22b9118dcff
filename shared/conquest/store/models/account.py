"""The stored account: one small document, so that authentication takes one read."""

from typing import Literal

from pydantic import Field

from conquest.core.model import Model
from conquest.core.scalar_types import Timestamp
from conquest.games.registry import GameName
from conquest.store import stored_names
from conquest.store.models.prediction import PredictionTotals
from conquest.store.models.tournament import TournamentFormat

DELETED_PLAYER_NAME = "Departed General"
"""Replaces the name of a deleted account on its seats and chat messages."""
NEW_PLAYER_RATING = 1000

AccountStatus = Literal["active", "banned", "leaving"]
CredentialKind = Literal["device", "api"]
CodePurpose = Literal["device", "recovery", "mail", "confirmation"]
WarOutcome = Literal["won", "lost", "resigned", "unfinished"]


class Credential(Model):
    """A signed-in browser, or a personal API token."""

    model_config = stored_names.build_config(stored_names.CREDENTIAL)

    id: str
    kind: CredentialKind
    digest: str
    created_at: Timestamp
    label: str = ""


class OneTimeCode(Model):
    digest: str
    expires_at: Timestamp | None
    provisional: bool = False
    """True for a recovery code that was displayed, but that the player has not confirmed by signing out or in."""


class Mailbox(Model):
    """An address that its owner has confirmed."""

    address: str
    stopped: bool = False
    """Mail to it bounced, or was reported as spam."""


class Skill(Model):
    mu: float
    sigma: float

    @property
    def rating(self) -> int:
        """A conservative estimate of skill, scaled so that a new player has NEW_PLAYER_RATING."""
        return round(NEW_PLAYER_RATING + 40 * (self.mu - 3 * self.sigma))


class SeasonEntry(Model):
    """A player's totals in one season of one game."""

    game: GameName
    season: str
    credits: int = 0
    wars: int = 0
    wins: int = 0
    rating: int = 0


class PlayerWarResult(Model):
    war: str
    game: GameName
    ended_at: Timestamp
    outcome: WarOutcome
    rank: int
    seats: int
    bots: int
    credits: int
    held_up: bool = False
    """The player stalled the last turn, and so was ranked last for credit regardless of `outcome`."""


class CareerRecord(Model):
    """A player's totals and latest results, for public wars only."""

    outcomes: dict[WarOutcome, int] = {}
    turns_reported: int = 0
    turns_missed: int = 0
    turns_by_bot: int = 0
    latest: list[PlayerWarResult] = []


class Vacation(Model):
    starts_at: Timestamp
    ends_at: Timestamp


class Honour(Model):
    """A tournament that the player won. It holds no name, because the profile that lists it is a public file."""

    tournament_id: str
    club_id: str
    game: GameName
    format: TournamentFormat
    entrant_count: int
    at: Timestamp


class Account(Model):
    model_config = stored_names.build_config(stored_names.ACCOUNT)

    id: str
    name: str
    name_keys: list[str]
    """The name's keys for confusable matching. No two accounts share one."""
    joined_at: Timestamp
    version: int = 0
    status: AccountStatus = "active"

    credentials: list[Credential] = []
    codes: dict[CodePurpose, OneTimeCode] = {}
    mailbox: Mailbox | None = None
    unconfirmed_address: str | None = None

    record: CareerRecord = CareerRecord()
    skills: dict[GameName, Skill] = {}
    entries: list[SeasonEntry] = []
    honours: list[Honour] = []
    """Latest first."""
    prediction_totals: PredictionTotals = Field(
        default=PredictionTotals(), exclude_if=lambda totals: not totals.settled_count
    )

    vacation: Vacation | None = None
    """The current or latest one."""
    vacation_days_used: dict[str, int] = {}
    """By season."""

    def get_vacation_end(self, now: Timestamp) -> Timestamp | None:
        return self.vacation.ends_at if self.vacation and now < self.vacation.ends_at else None

    def find_season_entry(self, game: str, season: str) -> SeasonEntry | None:
        return next((entry for entry in self.entries if (entry.game, entry.season) == (game, season)), None)

    def list_credentials(self, kind: CredentialKind) -> list[Credential]:
        return [credential for credential in self.credentials if credential.kind == kind]
