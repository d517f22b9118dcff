"""Values states for one general, in battalions, using only public information."""

from collections.abc import Sequence
from random import Random

from conquest.games.domination.bots.levels import LevelConfig
from conquest.games.domination.bots.odds_estimates import estimate_combat, estimate_rival_attackers
from conquest.games.domination.definitions.geography import NEIGHBORS, REGION_BY_STATE, REGIONS, STATES, StateRegion
from conquest.games.domination.state import GameState

STATE_VALUE = 1.2
FINAL_ROUND_STATE_VALUE = 6.0
CARD_VALUE = 3.0
ELIMINATION_VALUE = 5.0
PARTIAL_REGION_SHARE = 0.75
"""The maximum fraction of a region's value that counts while the region is incomplete."""
HALF_VALUE_COST = 7.0
"""The cost to complete a region, in battalions, at which PARTIAL_REGION_SHARE is halved."""
HELD_RISK_SHARE, NEW_RISK_SHARE, PARTIAL_RISK_SHARE = 0.7, 0.3, 0.25
"""The fraction of a region's value lost with one state, for a held, newly won or incomplete region."""
MIN_RIVAL_WEIGHT = 0.45
"""The minimum weight of a rival's loss, relative to an equal own gain."""
MAX_STATES_TO_ELIMINATE = 6
INCOME_TURN_COUNT = 3
"""The turns of income that count toward a general's power."""


class Evaluator:
    def __init__(self, game_state: GameState, seat: int, config: LevelConfig, rng: Random) -> None:
        self.game_state, self.seat, self.config = game_state, seat, config
        self.own_states = game_state.list_states(seat)
        self.hostile_neighbors = {
            state: [neighbor for neighbor in NEIGHBORS[state] if game_state.owners[neighbor] != seat]
            for state in STATES
        }
        self.front = [state for state in self.own_states if self.hostile_neighbors[state]]
        self.incomes = {general: game_state.compute_income(general) for general in game_state.list_living_seats()}
        self.rival_weights = self._compute_rival_weights()
        self.rounds_left = game_state.last_round - game_state.round
        self.bonus_turns = min(config.bonus_turns, self.rounds_left)
        self.holders = {
            region.name: general
            for general in game_state.list_living_seats()
            for region in game_state.list_regions(general)
        }
        self.region_costs = {region.name: self._estimate_cost(region.states) for region in REGIONS}
        self.card_value = 0 if game_state.card_earned or not self.rounds_left else CARD_VALUE
        bonuses = self._compute_elimination_bonuses() if config.seeks_eliminations else {}
        base_value = STATE_VALUE if self.rounds_left > 1 else FINAL_ROUND_STATE_VALUE
        self.state_values = {
            state: base_value * (1 + self.rival_weights[owner]) + bonuses.get(owner, 0) + rng.gauss(0, config.noise)
            for state, owner in game_state.owners.items()
            if owner != seat
        }

    def estimate_capture_value(self, target: str, taken: Sequence[str]) -> float:
        """Returns the value of conquering `target` after the states in `taken`."""
        region = REGION_BY_STATE[target]
        inside = [state for state in taken if REGION_BY_STATE[state] is region]
        cost = self.region_costs[region.name] - self._estimate_cost(inside)
        gain = (
            self.state_values[target]
            + self._estimate_region_value(region, cost - self._estimate_cost([target]))
            - self._estimate_region_value(region, cost)
        )
        if not inside and region.name in self.holders:
            gain += region.bonus * self.bonus_turns * self.rival_weights[self.holders[region.name]] / 2
        return gain if taken else gain + self.card_value

    def estimate_risk(self, state: str, garrison: int, taken: Sequence[str] = ()) -> float:
        """Returns the expected loss in `state`, held by `garrison` battalions, before the next turn."""
        owners, battalions = self.game_state.owners, self.game_state.battalions
        threats = [
            estimate_rival_attackers(battalions[neighbor], self.incomes[rival])
            for neighbor in self.hostile_neighbors[state]
            if (rival := owners[neighbor]) is not None and neighbor not in taken
        ]
        if not threats:
            return 0
        region = REGION_BY_STATE[state]
        cost = self.region_costs[region.name] - self._estimate_cost(
            [code for code in taken if REGION_BY_STATE[code] is region]
        )
        if self.region_costs[region.name] <= 0:
            share = HELD_RISK_SHARE
        else:
            share = NEW_RISK_SHARE if cost <= 0 else PARTIAL_RISK_SHARE
        stake = STATE_VALUE + share * self._estimate_region_value(region, cost)
        return self.config.risk_weight * stake * estimate_combat(max(threats), garrison).chance

    def _estimate_cost(self, states: Sequence[str]) -> int:
        """Estimates the battalions needed to conquer and garrison those of `states` that the seat does not own."""
        owners, battalions = self.game_state.owners, self.game_state.battalions
        return sum(battalions[state] + 1 for state in states if owners[state] != self.seat)

    def _estimate_region_value(self, region: StateRegion, cost: int) -> float:
        share = 1 if cost <= 0 else PARTIAL_REGION_SHARE * HALF_VALUE_COST / (HALF_VALUE_COST + cost)
        return region.bonus * self.bonus_turns * share

    def _compute_rival_weights(self) -> dict[int | None, float]:
        """Returns the weight of each rival's loss: 1 with two generals, and otherwise highest for the strongest."""
        powers = {
            general: (self.game_state.count_battalions(general) + INCOME_TURN_COUNT * income) ** 2
            for general, income in self.incomes.items()
        }
        own_power = powers.pop(self.seat)
        # A general with a large lead can afford equal losses against any rival.
        floor = max(MIN_RIVAL_WEIGHT, min(1, own_power / sum(powers.values())))
        return {None: 0} | {
            rival: floor + (1 - floor) * power / sum(powers.values()) for rival, power in powers.items()
        }

    def _compute_elimination_bonuses(self) -> dict[int | None, float]:
        """Returns the bonus per state for each rival that could be eliminated this turn."""
        game_state = self.game_state
        bonuses: dict[int | None, float] = {}
        for rival in self.incomes.keys() - {self.seat}:
            states = game_state.list_states(rival)
            adjacent = {
                neighbor
                for state in states
                for neighbor in NEIGHBORS[state]
                if game_state.owners[neighbor] == self.seat
            }
            force = game_state.reserve + sum(game_state.battalions[neighbor] - 1 for neighbor in adjacent)
            if len(states) <= MAX_STATES_TO_ELIMINATE and force >= self._estimate_cost(states):
                bonuses[rival] = (ELIMINATION_VALUE + CARD_VALUE * len(game_state.hands[rival])) / len(states)
        return bonuses
