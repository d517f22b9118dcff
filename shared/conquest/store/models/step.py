"""The immutable records of a war: its steps and its map."""

from typing import Literal

from pydantic import JsonValue

from conquest.core.model import Model, UnvalidatedJson
from conquest.core.scalar_types import SeatIndex, StepNumber, Timestamp, TurnNumber
from conquest.engine.capabilities import Transcript
from conquest.engine.dice import Draw
from conquest.engine.map_models import Map, Week
from conquest.engine.news_inputs import Weather
from conquest.engine.protocol import Standing
from conquest.store import stored_names

StepKind = Literal["setup", "turn", "act", "resignation"]


class Proof(Model):
    """The data that verifies a step's dice. It is public as soon as they are rolled."""

    commitment: str
    secret: str
    salts: dict[SeatIndex, str]
    receipts: dict[SeatIndex, str] = {}
    draws: list[Draw] = []


class StoredStep(Model):
    """The setup, a turn resolution, one seat's actions or a resignation, with the resulting state."""

    model_config = stored_names.build_config(stored_names.STEP)

    number: StepNumber
    private_step_index: int = 0
    """From 1 for the private steps that follow step `number`. They are published only in the final record."""
    kind: StepKind
    turn: TurnNumber
    turn_first_step: StepNumber = StepNumber(0)
    ends_turn: bool = False
    """True if this is the last step of its turn."""
    at: Timestamp
    rules_version: int
    state: UnvalidatedJson
    events: UnvalidatedJson
    standings: list[Standing]
    proof: Proof | None = None
    transcript: Transcript | None = None
    weather: Weather | None = None
    """Includes the headlines, which the transcript omits so that its published file is immutable."""
    resigned: SeatIndex | None = None
    actor: SeatIndex | None = None
    action_orders: list[JsonValue] = []
    """The actor's orders, as one list for each action."""
    submitted_orders: dict[SeatIndex, JsonValue] = {}
    """The submitted orders that the resolution applied, unless the transcript holds them."""


class WarMap(Model):
    """The war's map, and the week's board from which it was generated."""

    map: Map
    week: Week
