"""Reads a recorded turn's orders and dice. It ignores other fields, so it supports every rules version."""

from collections.abc import Iterator

from pydantic import ConfigDict, JsonValue

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex
from conquest.engine.capabilities import Auditor, DrawComparison, Transcript
from conquest.engine.dice import Dice
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.scenarios.models import Scenario
from conquest.games.conquest.state import Elimination, GameState


class PartialModel(Model):
    model_config = ConfigDict(extra="ignore")


class RecordedSeed(PartialModel):
    seed: str


class RecordedInputs(PartialModel):
    orders: dict[SeatIndex, list[dict[str, JsonValue]]]
    dice: RecordedSeed


class RecordedRound(PartialModel):
    attack: list[int]
    defense: list[int]


class RecordedWipe(PartialModel):
    index: int


class RecordedEvent(PartialModel):
    type: str
    seat: int | None = None
    index: int | None = None
    rival: int | None = None
    rounds: list[RecordedRound] = []
    wipe: RecordedWipe | None = None


class RecordedResult(PartialModel):
    ledger: list[RecordedEvent]


class ConquestAuditor:
    def read_orders(self, transcript: Transcript) -> dict[SeatIndex, JsonValue]:
        return {
            seat: list(orders) for seat, orders in RecordedInputs.model_validate(transcript.scenario).orders.items()
        }

    def read_day(self, transcript: Transcript) -> DayInputs:
        return Scenario.model_validate(transcript.scenario, extra="ignore").to_day()

    def read_seed(self, transcript: Transcript) -> str:
        return RecordedInputs.model_validate(transcript.scenario).dice.seed

    def compare_draws(self, transcript: Transcript, dice: Dice) -> Iterator[DrawComparison]:
        wipe_candidates: dict[int | None, list[int]] = {
            seat: [index for index, order in enumerate(orders) if order.get("type") != "cyber"]
            for seat, orders in RecordedInputs.model_validate(transcript.scenario).orders.items()
        }
        for entry in RecordedResult.model_validate(transcript.result).ledger:
            label = f"attack:{entry.seat}:{entry.index}"
            for number, combat_round in enumerate(entry.rounds, start=1):
                for face in (*combat_round.attack, *combat_round.defense):
                    yield DrawComparison(f"a die in round {number} of {label}", face, dice.roll(label))
            if entry.type == "breached":
                candidates = wipe_candidates.get(entry.rival)
                expected = candidates.pop(dice.pick(f"cyber:{entry.seat}", len(candidates))) if candidates else None
                if entry.wipe or expected is not None:
                    yield DrawComparison(
                        f"the order wiped by cyber:{entry.seat}", entry.wipe.index if entry.wipe else None, expected
                    )

    def read_state(self, transcript: Transcript, previous_state: GameState, *, after: bool) -> GameState:
        changes = {**transcript.result, "resigned": {}} if after else {}
        state = Scenario.model_validate(transcript.scenario | changes | {"orders": {}}, extra="ignore").to_state()
        eliminated = tuple(seat for seat in previous_state.get_living_seats() if seat not in state.get_living_seats())
        state.fallen = (
            (*previous_state.fallen, Elimination(previous_state.turn, eliminated, resigned=False))
            if eliminated
            else previous_state.fallen
        )
        return state


AUDITOR: Auditor[GameState] = ConquestAuditor()
