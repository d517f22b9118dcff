"""Evaluates the map for one Realm: territory values, threat counts and distances to targets."""

from collections import defaultdict

from conquest.engine.graph import compute_distances
from conquest.games.realms.definitions.discoveries import SpellEffect
from conquest.games.realms.definitions.geography import CROWN
from conquest.games.realms.definitions.pieces import Resources, Spell
from conquest.games.realms.definitions.prices import CROWN_POINTS
from conquest.games.realms.state import GameState

POINT_VALUE = 10.0
"""The value of one victory point. All other values are relative to it."""
COIN_VALUE = 0.06
PAYBACK_PHASES = 7
SITE_VALUE_PER_PHASE = 0.9
FORCE_VALUE_PER_PHASE = 3.5
GARRISON_LOSS_SHARE = 0.4
"""The share of its value that a Force adds to the capture of the territory where it stands."""


class Evaluator:
    def __init__(self, state: GameState, realm: int, phases_left: int) -> None:
        self.state, self.realm, self.phases_left = state, realm, phases_left
        self.adjacency = state.get_adjacency()
        self.own_territories = state.list_territories(realm)
        self.force_value = FORCE_VALUE_PER_PHASE * min(phases_left, PAYBACK_PHASES)
        self.garrisons: defaultdict[str, list[str]] = defaultdict(list)
        self.threat_counts: defaultdict[str, int] = defaultdict(int)
        """The number of hostile Forces adjacent to each territory."""
        for name, force in state.forces.items():
            self.garrisons[force.at].append(name)
            if state.is_hostile(realm, force.realm):
                for territory in self.adjacency[force.at]:
                    self.threat_counts[territory] += 1
        self.off_limits = state.find_off_limits(realm)
        self.allies = [other for other in state.list_active_realms() if state.is_allied(realm, other)]
        self.rumors = set(state.get_rumors()) - self.off_limits if phases_left else set()
        self.site_value = SITE_VALUE_PER_PHASE * min(phases_left, PAYBACK_PHASES)
        learned = state.discovery.get_learned_effects() if state.discovery else {}
        self.spells_by_effect: dict[SpellEffect, Spell] = {effect: spell for spell, effect in learned.items()}
        self.targets = [
            territory
            for territory, land in state.lands.items()
            if (land.owner is None or state.is_hostile(realm, land.owner)) and territory not in self.off_limits
        ]
        self.territory_values = {territory: self._estimate_territory_value(territory) for territory in state.lands}
        self.distances = self._compute_target_distances()

    def get_strength(self, territory: str) -> int:
        return len(self.garrisons[territory]) + self.state.lands[territory].strongholds

    def list_exposed_territories(self) -> list[str]:
        """Returns the Realm's territories that border more hostile Forces than they have Strength."""
        return [name for name in self.own_territories if self.threat_counts[name] > self.get_strength(name)]

    def count_foreign_forces(self, territory: str) -> int:
        return sum(self.state.forces[force].realm != self.realm for force in self.garrisons[territory])

    def estimate_capture_value(self, territory: str) -> float:
        """Returns the value of capturing `territory`, including the owner's Forces in it."""
        land, forces = self.state.lands[territory], self.state.forces
        owner_force_count = sum(forces[force].realm == land.owner for force in self.garrisons[territory])
        return self.territory_values[territory] + GARRISON_LOSS_SHARE * owner_force_count * self.force_value

    def estimate_output_value(self, output: Resources) -> float:
        return (output.coins + output.beans) * min(self.phases_left, PAYBACK_PHASES) * COIN_VALUE

    def _estimate_territory_value(self, territory: str) -> float:
        land, phases = self.state.lands[territory], min(self.phases_left, PAYBACK_PHASES)
        income = self.estimate_output_value(land.output)
        points = CROWN_POINTS if territory == CROWN else 1
        treasure = phases * (territory == CROWN and self.state.treasure)
        return POINT_VALUE * points + income + treasure + land.strongholds * phases

    def _compute_target_distances(self) -> dict[str, int]:
        """Returns each territory's distance to the nearest target that one or two Forces could capture."""
        weak_targets = [territory for territory in self.targets if self.get_strength(territory) < 2]
        return dict.fromkeys(self.state.lands, 0) | compute_distances(
            weak_targets or self.targets, self.adjacency.__getitem__
        )
