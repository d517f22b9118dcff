"""Builds a phase's scenes from its events."""

from collections.abc import Iterator
from dataclasses import replace

from conquest.engine.narration.protocol import Scene
from conquest.engine.narration.scenes import Animation, ViewChange
from conquest.games.realms import events
from conquest.games.realms.definitions.geography import CROWN
from conquest.games.realms.definitions.pieces import RealmForce, get_force_realm
from conquest.games.realms.definitions.prices import CROWN_POINTS
from conquest.games.realms.narration.ledger import STEPS, build_event_line, get_step_number
from conquest.games.realms.narration.turn_data import TurnData
from conquest.games.realms.view import RealmsView


def build_scenes(turn_data: TurnData, before: RealmsView) -> list[Scene]:
    """`before` is the view at the start of the phase. Only events from the phase's resolution are played back."""
    first_index = next(index for index, event in enumerate(turn_data.events) if isinstance(event, events.SeasonClosed))
    animator = EventAnimator(before)
    return [
        Scene(STEPS[step - 1][0], build_event_line(event, turn_data), animation)
        for event in turn_data.events[first_index:]
        if (step := get_step_number(event))
        for animation in animator.animate_event(event)
    ]


class EventAnimator:
    """Converts events to animations in order. It tracks owners, which a cession's event does not record."""

    def __init__(self, before: RealmsView) -> None:
        self.seats_per_realm = before.seats_a_realm
        self.positions = {name: force.at for name, force in before.forces.items()}
        self.owners = {territory: land.owner for territory, land in before.lands.items()}

    def animate_event(self, event: events.Event) -> Iterator[Animation]:  # noqa: C901
        match event:
            case events.ScrollCast(fizzled=False):
                target = self.positions.get(event.scroll.target, event.scroll.target)
                yield Animation("build", event.realm, target=target, label=event.scroll.spell.title(), batch="spells")
            case events.SpecialOrderResolved(order=order):
                new_gateway = ViewChange("set", ["lands", order.territory, "gateway"], value=True)
                changes = [new_gateway] if order.type == "portal" else []
                yield Animation("build", event.realm, target=order.territory, label=order.type.title(), changes=changes)
            case events.SiteInvestigated():
                yield Animation("build", event.realm, target=event.territory, label="?", batch="investigations")
            case events.LandCeded(fizzled=False):
                yield self._transfer_land(event.order.territory, event.order.to)
            case events.LandMustered(owner=int(owner)):
                yield self._animate_muster(event, owner)
            case events.ForceDisbanded() | events.ForceDestroyed():
                changes = [ViewChange("remove", ["forces", event.force])]
                yield Animation("loss", get_force_realm(event.force), target=event.territory, changes=changes)
            case events.StrengthComputed():
                for force in [order.force for order in event.orders if order.type == "attack"]:
                    yield replace(
                        self._animate_march(force, event.territory),
                        effect="covert",
                        icon="attack",
                        batch=event.territory,
                    )
            case events.LandPillaged():
                changes = [ViewChange("set", ["lands", event.territory, "pillaged"], value=True)]
                yield Animation("loss", event.realms[0], target=event.territory, icon="heat", changes=changes)
            case events.ForceBlocked():
                yield replace(self._animate_march(event.order.force, event.at), effect="battle")
            case events.EntryContested():
                yield from self._animate_entry(event)
            case events.LandClaimed():
                yield self._transfer_land(event.territory, event.realm)
            case (
                events.RealmEliminated()
                | events.RealmPactChanged()
                | events.TreasureFound()
                | events.ScrollLearned()
                | events.TributePaid()
            ):
                yield Animation()

    def _animate_march(self, force: str, target: str) -> Animation:
        return Animation("march", get_force_realm(force), self.positions.get(force), target, label=force.upper())

    def _animate_muster(self, event: events.LandMustered, owner: int) -> Animation:
        territory = event.order.territory
        change, icon = ViewChange("add", ["lands", territory, "strongholds"], 1), "defense"
        if event.force:
            force = RealmForce(realm=owner, at=territory).model_dump(mode="json")
            change, icon = ViewChange("set", ["forces", event.force], force), "soldier"
        return Animation("build", owner, target=territory, label="+1", icon=icon, batch="musters", changes=[change])

    def _animate_entry(self, event: events.EntryContested) -> Iterator[Animation]:
        # On a large map, one clip for each unopposed entry would take most of a minute.
        batch = f"entry {event.territory}" if len(event.bids) > 1 else "unopposed entries"
        for bid in event.bids:
            for order in bid.orders:
                moves = bid.enters and order.type != "support"
                yield replace(
                    self._animate_march(order.force, event.territory),
                    effect="covert" if order.type == "support" else "march",
                    batch=batch,
                    changes=[ViewChange("set", ["forces", order.force, "at"], event.territory)] if moves else [],
                )

    def _transfer_land(self, territory: str, realm: int) -> Animation:
        loser, self.owners[territory] = self.owners[territory], realm
        value = CROWN_POINTS if territory == CROWN else 1
        points = {
            side * self.seats_per_realm + offset: difference
            for side, difference in ((realm, value), (loser, -value))
            if side is not None and loser != realm
            for offset in range(self.seats_per_realm)
        }
        changes = [ViewChange("set", ["lands", territory, "owner"], realm)]
        return Animation("capture", realm, target=territory, batch="claims", changes=changes, points=points)
