"""Values the map at the end of the seat's turn, in battalions, using only public information."""

from conquest.games.domination.bots.duel.state_masks import (
    NEIGHBOR_MASKS,
    REGION_MASKS,
    STATE_BITS,
    build_mask,
    find_neighbors,
)
from conquest.games.domination.bots.duel.weights import interpolate_weights
from conquest.games.domination.definitions.geography import REGIONS
from conquest.games.domination.state import GameState, compute_base_reinforcements

VICTORY_VALUE = 1000.0
MIN_OWN_STACK_SIZE = 3
MIN_RIVAL_STACK_SIZE = 5
RIVAL_STACK_RANGE = 3
"""The number of consecutive conquests by a rival stack that the evaluation anticipates."""
FULL_THREAT_SPARE_COUNT = 12
"""A rival stack with fewer spare battalions is a proportionally smaller threat."""


class DuelEvaluator:
    """An `own_mask` argument is the seat's states, including those that a plan conquers."""

    def __init__(self, game_state: GameState, seat: int) -> None:
        (rival,) = (general for general in game_state.list_living_seats() if general != seat)
        own_states, rival_states = game_state.list_states(seat), game_state.list_states(rival)
        self.battalions = battalions = game_state.battalions
        self.own_mask, self.rival_mask = build_mask(own_states), build_mask(rival_states)
        self.front = [state for state in own_states if NEIGHBOR_MASKS[state] & ~self.own_mask]
        self.weights = interpolate_weights(game_state.count_battalions(rival) - len(rival_states))
        self._own_stacks = [state for state in self.front if battalions[state] >= MIN_OWN_STACK_SIZE]
        self._rival_stacks = [state for state in rival_states if battalions[state] >= MIN_RIVAL_STACK_SIZE]
        self._map_values: dict[int, float] = {}

    def evaluate_position(self, own_mask: int, source: str) -> float:
        """Returns the value of the map, less the cost of taking the targets of stacks other than that in `source`."""
        if (value := self._map_values.get(own_mask)) is None:
            value = self._map_values[own_mask] = self._evaluate_map(own_mask)
        for state in self._own_stacks:
            if state != source and (exit_count := (NEIGHBOR_MASKS[state] & ~own_mask).bit_count()) < 2:
                weight = self.weights.single_exit_battalion if exit_count else self.weights.stranded_battalion
                value += weight * (self.battalions[state] - 1)
        return value

    def evaluate_spare_battalions(self, state: str, spare_count: float, own_mask: int) -> float:
        """Returns the positional value of `spare_count` battalions that end the turn in `state`."""
        is_idle = not NEIGHBOR_MASKS[state] & self.rival_mask & ~own_mask
        return spare_count * self.weights.idle_battalion * is_idle

    def _evaluate_map(self, own_mask: int) -> float:
        weights, rival_mask = self.weights, self.rival_mask & ~own_mask
        if not rival_mask:
            return VICTORY_VALUE
        own_neighbors, rival_neighbors = find_neighbors(own_mask), find_neighbors(rival_mask)
        rival_second_neighbors = find_neighbors(rival_neighbors)
        value = (
            self._evaluate_rival_stacks(own_mask)
            + weights.state * own_mask.bit_count()
            + weights.rival_income * compute_base_reinforcements(rival_mask.bit_count())
            + weights.front_state * (own_mask & rival_neighbors).bit_count()
            + weights.near_front_state * (own_mask & rival_second_neighbors).bit_count()
            + weights.rival_front_state * (rival_mask & own_neighbors).bit_count()
            + weights.isolated_rival_state * (rival_mask & ~rival_neighbors).bit_count()
        )
        for region in REGIONS:
            region_mask, state_count = REGION_MASKS[region.name], len(region.states)
            own_count = (own_mask & region_mask).bit_count()
            weight = weights.region_share * (own_count / state_count) ** 2
            if own_count == state_count:
                if region_mask & rival_neighbors:
                    weight += weights.front_region
                else:
                    weight += weights.near_front_region if region_mask & rival_second_neighbors else weights.rear_region
            elif own_count:
                weight += weights.one_state_region * (own_count == 1)
            else:
                weight += weights.rival_income * (region_mask & rival_mask == region_mask)
                weight += weights.unreachable_region * (not region_mask & own_neighbors)
            value += weight * region.bonus
        return value

    def _evaluate_rival_stacks(self, own_mask: int) -> float:
        value = 0.0
        for state in self._rival_stacks:
            if STATE_BITS[state] & own_mask:
                continue
            spare_count, targets = self.battalions[state] - 1, NEIGHBOR_MASKS[state] & own_mask
            if not targets:
                value += self.weights.blocked_rival_battalion * spare_count
                continue
            for _ in range(RIVAL_STACK_RANGE - 1):
                targets |= find_neighbors(targets) & own_mask
            value += self.weights.reachable_state * targets.bit_count() * min(1, spare_count / FULL_THREAT_SPARE_COUNT)
        return value
