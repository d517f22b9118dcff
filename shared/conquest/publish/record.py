"""A war's record: the input of `conquest verify`. It names seats, never players. See docs/fairness.md."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, JsonValue

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex
from conquest.engine.dice import SALT_BYTES, SECRET_BYTES, Draw
from conquest.engine.map_models import Week
from conquest.engine.protocol import Standing
from conquest.games.registry import GameName
from conquest.publish import paths
from conquest.publish.models import PublicWar
from conquest.store.models.step import StepKind
from conquest.store.models.war import War
from conquest.store.models.war_parts import EndReason
from conquest.store.models.war_settings import MAX_TURN_COUNT

Hash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Secret = Annotated[str, Field(pattern=f"^[0-9a-f]{{{2 * SECRET_BYTES}}}$")]
Salt = Annotated[str, Field(pattern=f"^[0-9a-f]{{{2 * SALT_BYTES}}}$")]
NonNegativeInt = Annotated[int, Field(strict=True, ge=0)]
Section = TypeVar("Section", bound=Model)


class DeckSecret(Model):
    """The secret that seeds any deck and the bots' decisions. It is revealed when the war ends."""

    commitment: Hash
    secret: Secret


class RecordSetup(Model):
    rules_version: NonNegativeInt
    commitment: Hash
    secret: Secret
    salts: dict[SeatIndex, Salt]
    seats: NonNegativeInt
    options: dict[str, JsonValue]
    week: Week | None


class RecordTurn(Model):
    """A turn of a game that has a scenario format."""

    turn: NonNegativeInt
    rules_version: NonNegativeInt
    commitment: Hash
    secret: Secret
    salts: dict[SeatIndex, Salt]
    receipts: dict[SeatIndex, Hash]
    scenario: dict[str, JsonValue]
    result: dict[str, JsonValue]


class RecordResignation(Model):
    turn: NonNegativeInt
    """The turn that was open."""
    resigned: NonNegativeInt


class RecordStep(Model):
    """A step of a game with no scenario format. `commitment` and `secret` are set only if it consumed a secret."""

    kind: StepKind
    turn: NonNegativeInt
    rules_version: NonNegativeInt
    actor: NonNegativeInt | None = None
    resigned: NonNegativeInt | None = None
    moves: list[JsonValue] = []
    reported: dict[SeatIndex, JsonValue] = {}
    commitment: Hash | None = None
    secret: Secret | None = None
    salts: dict[SeatIndex, Salt] = {}
    receipts: dict[SeatIndex, Hash] = {}
    draws: list[Draw] = []
    events: JsonValue
    standings: list[Standing]


class WarRecord(Model):
    """It has either `turns` and `resignations`, or `steps`."""

    format: Literal[1]
    game: GameName
    war: str
    setup: RecordSetup
    turns: Annotated[list[RecordTurn], Field(max_length=MAX_TURN_COUNT)]
    resignations: list[RecordResignation]
    steps: list[RecordStep]
    turns_resolved: NonNegativeInt
    ending: EndReason | None
    """None until the war ends, as is `sealed`."""
    sealed: DeckSecret | None
    standings: list[Standing]
    checksums: list[Hash]

    def compute_input_checksums(self) -> list[str]:
        """Returns checksums of the inputs that a replay cannot derive: the setup and ending, then each scenario."""
        return [
            self.compute_frame_checksum(len(self.steps)),
            *(_compute_checksum(turn.scenario) for turn in self.turns),
        ]

    def compute_frame_checksum(self, step_count: int) -> str:
        frame = self.model_dump(mode="json", include={"war", "setup", "ending", "sealed", "resignations"})
        del frame["setup"]["rules_version"]
        return _compute_checksum([frame, step_count])


def get_week_path(war_id: str, epoch: int) -> str:
    """The week is published at setup, so that the setup can be verified while the war is live."""
    return f"{paths.get_war_page_path(war_id)}e{epoch}/week.json"


def build_record(
    war: War | PublicWar, week: Week | None, sealed: DeckSecret | None, steps: Iterable[Mapping[str, Any]]
) -> WarRecord:
    return WarRecord.model_validate_json(serialize_record(war, week, sealed, steps))


def serialize_record(
    war: War | PublicWar, week: Week | None, sealed: DeckSecret | None, steps: Iterable[Mapping[str, Any]]
) -> str:
    """Each of `steps` is one flat mapping, by stored name, of the fields of a step, its proof and its transcript.

    `steps` is consumed one at a time and only its JSON is retained, which takes a ninth of the memory.
    """
    if isinstance(war, War):
        settings, turn_number, end_reason = war.settings, war.progress.turn, war.outcome.reason
    else:
        settings, turn_number, end_reason = war.terms, war.turn, war.ending
    remaining = iter(steps)
    setup = _extract_section(
        RecordSetup, {**next(remaining), "seats": len(war.seats), "options": settings.options, "week": week}
    )
    turns, moves, checksums, resignations = [], [], [], []
    for step in remaining:
        if step.get("scenario"):
            turn = _extract_section(RecordTurn, step)
            turns.append(turn.model_dump_json())
            checksums.append(_compute_checksum(turn.scenario))
        else:
            moves.append(_extract_section(RecordStep, step).model_dump_json())
            if step["kind"] == "resignation":
                resignations.append(_extract_section(RecordResignation, step))
    if len(moves) == len(resignations):
        moves = []
    else:
        resignations = []
    record = WarRecord(
        format=1,
        game=settings.game,
        war=war.id,
        setup=setup,
        turns=[],
        resignations=resignations,
        steps=[],
        turns_resolved=turn_number - 1,
        ending=end_reason,
        sealed=sealed,
        standings=war.standings,
        checksums=[],
    )
    record = record.copy_with(checksums=[record.compute_frame_checksum(len(moves)), *checksums])
    frame = record.model_dump_json(exclude={"turns", "steps"}).removesuffix("}")
    return f'{frame},"turns":[{",".join(turns)}],"steps":[{",".join(moves)}]}}'


def _extract_section(model: type[Section], fields: Mapping[str, Any]) -> Section:
    return model.model_validate({name: fields[name] for name in model.model_fields if name in fields})


def _compute_checksum(value: object) -> str:
    # Some JSON tools rewrite 2.0 as 2, which must not change the checksum.
    normalized = json.loads(json.dumps(value), parse_int=float)
    return hashlib.sha256(json.dumps(normalized, sort_keys=True, separators=(",", ":")).encode()).hexdigest()
