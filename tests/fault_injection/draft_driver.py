"""Leaves some turns to a saved draft under fault injection, and checks that each is played exactly once."""

from dataclasses import dataclass

from conquest.core import clock
from conquest.store import steps
from tests.support.handler_harness import generate_salt

DRAFT_PROBABILITY = 0.08
TIMEOUT_PROBABILITY = 0.2


@dataclass
class PendingDraft:
    response: dict
    completed_turn_count: int
    last_step: tuple[int, int]


class DraftDriver:
    """A seat sends nothing else between saving a draft and the end of its wait."""

    def __init__(self, war_driver):
        self.war_driver, self.runtime = war_driver, war_driver.runtime
        self.pending = {}

    def is_waiting(self, war, seat):
        """If every awaited seat has a draft, sometimes advances the clock to the deadline."""
        self.check_played(war)
        is_all_drafted = war.awaited_seats and set(war.awaited_seats) <= set(self.pending)
        if is_all_drafted and self.runtime.rng.random() < TIMEOUT_PROBABILITY:
            self.runtime.clock.advance(min(15 * clock.MINUTE, max(0, war.clock.deadline - clock.now())))
        return seat in self.pending

    def save_draft_at_random(self, war, seat, orders):
        """Returns whether `orders` were sent as a draft."""
        has_short_clock = war.settings.pace.turn_seconds <= 15 * clock.MINUTE
        if not has_short_clock or seat not in war.awaited_seats or self.runtime.rng.random() >= DRAFT_PROBABILITY:
            return False
        player, path = self.war_driver.players_by_seat[seat], f"/api/wars/{war.id}/draft"
        body = {"turn": war.progress.turn, "salt": generate_salt(), "orders": orders, "submit_at_deadline": True}
        response = player.request("PUT", path, body)
        if response.status == 200:
            self.runtime.counts["drafts_saved"] += 1
            last_step = war.progress.step, war.progress.private_step_index
            self.pending[seat] = PendingDraft(response.json, war.seats[seat].completed_turn_count, last_step)
        return True

    def check_played(self, war):
        for seat, draft in list(self.pending.items()):
            if war.status != "live" or war.seats[seat].completed_turn_count > draft.completed_turn_count:
                self._check_draft(war, seat, self.pending.pop(seat))

    def _check_draft(self, war, seat, draft):
        later_steps = [
            step for step in steps.iterate_steps(war) if (step.number, step.private_step_index) > draft.last_step
        ]
        actions = [step for step in later_steps if step.actor == seat]
        receipts = [
            step.proof.receipts[seat]
            for step in later_steps
            if step.proof and seat in step.proof.receipts and step.proof.salts[seat] == draft.response["salt"]
        ]
        assert len(actions) <= 1
        assert len(receipts) <= 1
        # Another seat's step can make the draft illegal, or end the war before the deadline.
        if all(step.kind == "turn" or step.actor == seat for step in later_steps[:1]) and later_steps:
            assert actions or receipts == [draft.response["receipt"]], f"Seat {seat} of {war.id} lost its draft"
        self.war_driver.acts.update([seat] * len(actions))
        self.war_driver.reports |= dict.fromkeys(receipts, (draft.response["turn"], seat))
        self.runtime.counts["drafts_played"] += bool(actions or receipts)
