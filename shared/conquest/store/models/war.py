"""A war's head: the one small document that every change to the war rewrites."""

from collections.abc import Callable
from dataclasses import replace
from operator import not_
from typing import Any, ClassVar, Concatenate, Literal, ParamSpec, Self, Unpack

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex, Timestamp, TurnNumber
from conquest.engine.protocol import Standing
from conquest.store import stored_names
from conquest.store.flat_layout import FlatLayout
from conquest.store.models.affiliation import Affiliation
from conquest.store.models.interruptions import DeadlineRounding, Pause, Proposal, ReadyCheck, VacationDelay
from conquest.store.models.seat import FormerOccupant, Seat, Submission
from conquest.store.models.war_name import generate_war_name
from conquest.store.models.war_parts import (
    Claimant,
    Lobby,
    LobbyChanges,
    Outcome,
    Progress,
    Publication,
    Rematch,
    Schedule,
    TurnClock,
)
from conquest.store.models.war_settings import WarSettings

WAR_LAYOUT = FlatLayout(stored_names.WAR)

WarStatus = Literal["waiting", "starting", "live", "finished", "closed"]
PartFields = ParamSpec("PartFields")


class Secrets(Model):
    model_config = stored_names.build_config(stored_names.SECRETS)

    next_secret: str
    """The secret of the next roll. The first one seeds the setup."""
    root: str
    remaining_link_count: int
    """The number of times that `root` is hashed to give `next_secret`."""
    deck_secret: str
    """Seeds any deck and the bots' decisions. Revealed when the war ends."""


def _build_updater(
    part_name: str, _part_class: Callable[PartFields, object]
) -> Callable[Concatenate["War", PartFields], "War"]:
    """Returns a method that copies a war with changes to one part. mypy checks them against the part's constructor."""

    def update_part(war: "War", /, *_: PartFields.args, **changes: PartFields.kwargs) -> "War":
        return war.copy_with(**{part_name: replace(getattr(war, part_name), **changes)})

    return update_part


class War(Model):
    """Stored as one flat JSON object. A new field needs a default and an entry in `stored_names.WAR`."""

    model_config = stored_names.build_config(stored_names.WAR)

    id: str
    settings: WarSettings
    host: str | None
    seats: list[Seat]
    secrets: Secrets
    status: WarStatus = "waiting"
    uses_sample_board: bool = False
    standings: list[Standing] = []
    submissions: dict[SeatIndex, Submission] = Field(default={}, exclude=True)
    """The open turn's submissions by seat. They are stored in an attribute of their own."""

    version: int = 0
    """Public. Incremented by every write except a private step."""
    revision: int = 0
    """Never public. Incremented by every write except an order submission."""
    epoch: int = 1
    """Increases on a restore from backup, which rolls `version` back."""

    lobby: Lobby
    schedule: Schedule = Schedule()
    progress: Progress = Progress()
    clock: TurnClock = TurnClock()
    publication: Publication = Publication()
    outcome: Outcome = Outcome()
    rematch: Rematch = Rematch()

    # These are not stored until they are used, so they add no bytes to an ordinary turn's writes.
    ready_check: ReadyCheck | None = Field(default=None, exclude_if=not_)
    pause: Pause = Field(default=Pause(), exclude_if=lambda pause: not pause.count)
    vacation_delay: VacationDelay = Field(
        default=VacationDelay(), exclude_if=lambda delay: not (delay.total_seconds or delay.seconds_by_seat)
    )
    deadline_rounding: DeadlineRounding = Field(
        default=DeadlineRounding(), exclude_if=lambda rounding: not rounding.total_seconds
    )
    proposals: list[Proposal] = Field(default=[], exclude_if=not_)
    proposal_count: int = Field(default=0, exclude_if=not_)
    affiliation: Affiliation = Field(default=Affiliation(), exclude_if=lambda affiliation: not affiliation.club_id)
    prediction_counts: dict[SeatIndex, int] = Field(default={}, exclude_if=not_)
    """The number of spectators who predict that each seat wins."""

    with_schedule: ClassVar = _build_updater("schedule", Schedule)
    with_progress: ClassVar = _build_updater("progress", Progress)
    with_clock: ClassVar = _build_updater("clock", TurnClock)
    with_publication: ClassVar = _build_updater("publication", Publication)
    with_outcome: ClassVar = _build_updater("outcome", Outcome)
    with_rematch: ClassVar = _build_updater("rematch", Rematch)

    def with_lobby(self, **changes: Unpack[LobbyChanges]) -> Self:
        # `_build_updater` would make the required fields of `Lobby` required arguments.
        return self.copy_with(lobby=replace(self.lobby, **changes))

    @model_validator(mode="before")
    @classmethod
    def _nest_stored_fields(cls, data: Any) -> Any:
        """Stored JSON has no `lobby` key, and the constructor's arguments always do."""
        return WAR_LAYOUT.nest_fields(data) if isinstance(data, dict) and "lobby" not in data else data

    @model_serializer(mode="wrap")
    def _flatten_parts(self, serialize: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]  # noqa: ANN202
        # A return annotation would replace the model's JSON schema, from which the schema snapshot is built.
        return WAR_LAYOUT.flatten_fields(serialize(self))

    @property
    def name(self) -> str:
        return self.lobby.custom_name.text if self.lobby.custom_name else generate_war_name(self.id)

    @property
    def awaited_seats(self) -> list[SeatIndex]:
        done_seats = {*self.submissions, *self.clock.failed_bot_seats}
        return [seat for seat in self.clock.clocked_seats if seat not in done_seats]

    @property
    def living_seats(self) -> list[SeatIndex]:
        alive = sorted(standing.seat for standing in self.standings if standing.alive)
        return [seat for seat in alive if self.seats[seat].resigned_on is None]

    @property
    def living_human_seats(self) -> list[SeatIndex]:
        return [seat for seat in self.living_seats if self.seats[seat].bot is None]

    @property
    def is_paused(self) -> bool:
        return self.status == "live" and self.pause.resumes_at is not None

    @property
    def wait_started_at(self) -> Timestamp:
        """When the turn clock started, moved later by the time for which a pause or a vacation stops it."""
        return Timestamp(self.clock.started_at + self.pause.turn_seconds + self.vacation_delay.turn_seconds)

    @property
    def scheduled_end(self) -> Timestamp | None:
        """`schedule.ends_at` without the time that pauses and vacations have added."""
        added_seconds = (
            self.pause.total_seconds + self.vacation_delay.total_seconds + self.deadline_rounding.total_seconds
        )
        return None if self.schedule.ends_at is None else Timestamp(self.schedule.ends_at - added_seconds)

    @property
    def former_occupants(self) -> list[FormerOccupant]:
        return [former for seat in self.seats for former in seat.former_occupants]

    @property
    def players(self) -> list[str]:
        """The ids of the accounts on all seats."""
        return [player for seat in self.seats for player in seat.players]

    @property
    def former_players(self) -> list[str]:
        """The ids of the accounts that lost or left a seat after the war started."""
        occupants = [former.player for former in self.former_occupants if former.player]
        return [*occupants, *(player for seat in self.seats for player in seat.former_members)]

    @property
    def claimant(self) -> Claimant | None:
        """The handler that publishes the current version, or None if the stream's consumer does."""
        claimant, revision = self.publication.claim or (None, None)
        is_current = revision == self.revision and self.version == self.publication.last_full_publish_version
        return claimant if is_current else None

    def claim_next_write(self, claimant: Claimant | None) -> "War":
        return self.with_publication(claim=(claimant, self.revision + 1) if claimant else None)

    def assign_living_host(self) -> Self:
        """Returns a copy hosted by the first living person, unless the host is living or no person is."""
        players = [player for seat in self.living_human_seats if (player := self.seats[seat].player)]
        return self.copy_with(host=players[0]) if players and self.host not in players else self

    def enumerate_seats(self) -> list[tuple[SeatIndex, Seat]]:
        return [(SeatIndex(index), seat) for index, seat in enumerate(self.seats)]

    def find_seat(self, player: str) -> SeatIndex | None:
        return next((number for number, seat in self.enumerate_seats() if player in seat.players), None)

    def has_played(self, player: str) -> bool:
        return player in self.players or player in self.former_players

    def restore_occupants(self, turn: TurnNumber) -> Self:
        """Returns a copy whose seats have the names of their occupants in `turn`, for rendering that turn."""
        if not self.former_occupants:
            return self
        return self.copy_with(seats=[seat.copy_with(name=seat.get_name_in_turn(turn)) for seat in self.seats])

    def increment_render_revision(self) -> "War":
        return self.with_publication(render_revision=self.publication.render_revision + 1)

    def replace_seat(self, number: SeatIndex, seat: Seat) -> Self:
        return self.copy_with(seats=[*self.seats[:number], seat, *self.seats[number + 1 :]])


class WarSummary(Model):
    """The summary of a war that the lobby lists."""

    model_config = stored_names.build_config(stored_names.WAR_SUMMARY)

    id: str
    settings: WarSettings
    status: WarStatus
    names: list[str]
    since: Timestamp
    winners: list[SeatIndex]
    name: str = ""
    """Empty in a summary that release 0.1.0 stored."""
