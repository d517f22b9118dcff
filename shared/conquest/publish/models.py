"""The schemas of a war's public files. A field that is not declared here is never published."""

from operator import not_
from typing import NamedTuple

from pydantic import Field

from conquest.core.model import Model, UnvalidatedJson
from conquest.core.scalar_types import SeatIndex, StepNumber, Timestamp, TurnNumber
from conquest.engine.dice import Draw
from conquest.engine.news_inputs import Weather
from conquest.engine.protocol import BotLevel, Standing
from conquest.publish.event_log import EventLog
from conquest.store.models.interruptions import ProposalKind
from conquest.store.models.step import StepKind
from conquest.store.models.war import WarStatus, WarSummary
from conquest.store.models.war_parts import EndReason
from conquest.store.models.war_settings import WarSettings

FORMAT = 1


class DailyNews(NamedTuple):
    weather: Weather
    is_sample: bool
    is_stale: bool


class PublicFormerOccupant(Model):
    name: str
    player: str | None
    last_turn: TurnNumber
    has_left: bool = Field(default=False, exclude_if=not_)
    """They were the captain of a shared seat, and left it to its other members."""


class PublicProposal(Model):
    id: int
    kind: ProposalKind
    proposer: SeatIndex
    seat: SeatIndex | None
    minutes: int | None
    text: str
    voters: list[SeatIndex]
    votes: dict[SeatIndex, bool]
    votes_needed: int
    expires_at: Timestamp


class PublicReadyCheck(Model):
    seats: list[SeatIndex]
    """The seats that have not confirmed."""
    deadline: Timestamp


class PublicRelayMember(Model):
    name: str
    player: str
    absent: bool
    """The move skips this member until they are back."""


class PublicRelay(Model):
    members: list[PublicRelayMember]
    mover: str
    """The id of the member who has the seat's move."""


class PublicSeat(Model):
    name: str
    side: int
    player: str | None
    bot: BotLevel | None
    host: bool
    champion: bool
    away: bool
    resigned: bool
    receipt: str | None
    """A salted hash of this turn's orders, or None if the seat has not submitted."""
    # These are omitted while they are empty.
    absent: bool = Field(default=False, exclude_if=not_)
    on_offer: bool = Field(default=False, exclude_if=not_)
    """The table has invited a newcomer to take the seat."""
    vacation_until: Timestamp | None = Field(default=None, exclude_if=not_)
    former_occupants: list[PublicFormerOccupant] = Field(default=[], exclude_if=not_)
    relay: PublicRelay | None = Field(default=None, exclude_if=not_)
    """The accounts that share the seat. `player` is their captain."""
    prediction_count: int = Field(default=0, exclude_if=not_)
    """The number of spectators who predict that the seat wins."""


class LatestDispatch(Model):
    turn: TurnNumber
    headline: str
    path: str


class PublicResult(Model):
    winners: list[SeatIndex]
    """The seats in first place. Empty after a call-off, or if a side with no seat won."""
    is_draw: bool
    verdict: str
    """Such as "Ada wins"."""
    reason: str
    summary: str
    """`verdict` and `reason` as one paragraph."""


class PublicWar(Model):
    """`wars/ID/war.json`. Of two copies, the one with the greater (epoch, version) is the later."""

    format: int = FORMAT
    id: str
    name: str = ""
    """Absent from the files of release 0.1.0."""
    epoch: int
    version: int
    terms: WarSettings
    status: WarStatus
    seats: list[PublicSeat]
    teams: list[list[SeatIndex]] = []
    """The occupied seats of each team, or empty without teams. The seats are sorted by team when the war starts."""
    seats_kept: int
    """The number of empty seats that are reserved for champions."""
    commitment: str | None
    """The commitment to the next roll's secret: the setup's while the table waits, then the open turn's."""
    sealed_commitment: str
    """The commitment to the deck secret, which the final record reveals."""
    turn: TurnNumber
    step: StepNumber
    steps: str
    """The directory of the step files. It changes when a war with hidden information ends and they are revealed."""
    preparing: bool = False
    """The war is finished, but its record, review and revealed steps are still being written."""
    awaited: list[SeatIndex]
    turn_opened_at: Timestamp
    deadline: Timestamp | None
    """When the open turn times out or, at a waiting table, when the table closes for inactivity."""
    started_at: Timestamp | None
    ends_at: Timestamp | None
    ended_at: Timestamp | None
    ending: EndReason | None
    result: PublicResult | None = None
    held_up_by: list[SeatIndex]
    """The seats that stalled the last turn for 72 hours, and so rank last for season credit."""
    standings: list[Standing]
    view: UnvalidatedJson
    weather: Weather | None
    invented_news: bool
    news_is_down: bool
    dispatch: LatestDispatch | None
    rematch_offered: bool
    """A rematch table is waiting for players."""
    rematch_started: bool = False
    # These are omitted while they are empty.
    ready_check: PublicReadyCheck | None = Field(default=None, exclude_if=not_)
    paused_until: Timestamp | None = Field(default=None, exclude_if=not_)
    """When the war resumes by itself. `deadline` and `ends_at` already include the whole pause."""
    proposals: list[PublicProposal] = Field(default=[], exclude_if=not_)


class SubmissionStatus(Model):
    """The only fields of `war.json` that have changed since the version `since`."""

    epoch: int
    since: int
    awaited: list[SeatIndex]
    receipts: list[str | None]
    """Indexed by seat."""


class PublicStep(Model):
    """`wars/ID/eEPOCH/steps/N.json`. It is immutable, so it contains no player name or headline."""

    format: int = FORMAT
    number: StepNumber
    kind: StepKind
    turn: TurnNumber
    turn_began: StepNumber
    closes: bool
    at: Timestamp
    rules_version: int
    view: UnvalidatedJson
    events: UnvalidatedJson
    log: EventLog | None = None
    """`events` as text. None in the files of earlier releases, and if narration failed."""
    standings: list[Standing]
    resigned: SeatIndex | None = None
    actor: SeatIndex | None = None
    commitment: str | None = None
    secret: str | None = None
    salts: dict[SeatIndex, str] = {}
    receipts: dict[SeatIndex, str] = {}
    draws: list[Draw] = []
    scenario: dict[str, UnvalidatedJson] | None = None
    result: dict[str, UnvalidatedJson] | None = None


class PublicLobby(Model):
    """`lobby.json`."""

    format: int = FORMAT
    version: int = 0
    waiting: list[WarSummary]
    live: list[WarSummary]
    finished: list[WarSummary]
