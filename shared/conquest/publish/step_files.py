"""One step as JSON: its position, events, event log and proof."""

from dataclasses import replace

from conquest.core.isolation import Isolator
from conquest.core.scalar_types import SeatIndex, StepNumber
from conquest.publish.event_log import build_event_log
from conquest.publish.models import PublicStep
from conquest.publish.narration_inputs import build_narration_context, build_narration_step
from conquest.store import steps
from conquest.store.models.step import StoredStep
from conquest.store.models.war import War


def build_step_file(war: War, step: StoredStep, seat: SeatIndex | None = None) -> PublicStep:
    """`step` as `seat` may see it. Only the result for `seat=None` may be published."""
    narration_step = build_narration_step(war, step, seat)
    view, log = narration_step.view(), None
    earlier_numbers = range(step.turn_first_step - 1, step.number) if step.ends_turn and step.kind != "setup" else ()
    # A storage error must propagate and be retried, because a step file is never rewritten.
    stored_steps = [steps.load_step(war, StepNumber(number)) for number in earlier_numbers]
    with Isolator(war.id).isolate("event_log"):
        earlier_steps = [build_narration_step(war, stored_step, seat) for stored_step in stored_steps]
        log = build_event_log(
            war.settings.game,
            build_narration_context(war),
            [*earlier_steps, replace(narration_step, view=lambda: view)],
        )
    return PublicStep.model_construct(
        number=step.number,
        kind=step.kind,
        turn=step.turn,
        turn_began=step.turn_first_step,
        closes=step.ends_turn,
        at=step.at,
        rules_version=step.rules_version,
        view=view,
        events=narration_step.events,
        log=log,
        standings=step.standings,
        resigned=step.resigned,
        actor=step.actor,
        **dict(step.proof or {}),
        **dict(step.transcript or {}),
    )
