"""Selects the starts and Gateways for one Realm count, by simulated annealing on how much the starts differ."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from conquest.engine.graph import compute_distances
from conquest.games.realms.definitions.geography import OUTPUTS, STARTING_KINDS
from conquest.games.realms.definitions.pieces import Resources

ITERATION_COUNT = 800
CANDIDATE_COUNT = 48
RESTART_COUNT = 2
GATEWAY_DISTANCE = 2
MIN_RIVAL_DISTANCE = 3
MIN_CROWN_DISTANCE = 3
SHARE_TOLERANCE = 0.08
CROWN_INDEX = 0
STRENGTH_WEIGHTS = np.array([0.4613, 0.4512, -0.0267, 0.0449, -0.0089, -0.3339])
"""One weight per measure in `_compute_costs`: a least-squares fit to the relative scores of easy bots."""

Sites = NDArray[np.intp]
"""The last axis has the cell indexes of one start's home, its two other territories and its Gateway."""
Values = NDArray[np.floating]


class StartSelector:
    def __init__(self, neighbors: list[list[int]], outputs: list[Resources]) -> None:
        cells = range(len(neighbors))
        rows = [compute_distances([cell], neighbors.__getitem__) for cell in cells]
        self.distances = np.array([[row[cell] for cell in cells] for row in rows], dtype=np.int8)
        self.adjacency = (self.distances == 1).astype(np.float32)
        self.incomes = np.array([_compute_income(output) for output in outputs], dtype=np.float32)
        self.all_sites: Sites = np.array(
            [
                (home, *pair, gateway)
                for home in cells
                for pair in combinations(neighbors[home], 2)
                for gateway in np.flatnonzero(self.distances[[home, *pair]].min(axis=0) == GATEWAY_DISTANCE)
                if len(neighbors[home]) > 2 and gateway != CROWN_INDEX
            ]
        )

    def select_sites(self, realm_count: int, seed: int, saved_sites: list[list[int]]) -> list[list[int]]:
        """Returns the sites of the lowest cost. `saved_sites` is a candidate if it is valid on this graph."""
        # Unlike Generator, RandomState has the same stream in every NumPy version.
        rng = np.random.RandomState([seed, realm_count])
        results = [self._anneal_sites(realm_count, rng) for _ in range(RESTART_COUNT)]
        valid_sites = {(home, frozenset(pair), gateway) for home, *pair, gateway in self.all_sites.tolist()}
        if sum((home, frozenset(pair), gateway) in valid_sites for home, *pair, gateway in saved_sites) == realm_count:
            results.insert(0, np.array(saved_sites))
        sites: list[list[int]] = results[self._compute_costs(np.array(results)).argmin()].tolist()
        return sites

    def _anneal_sites(self, realm_count: int, rng: np.random.RandomState) -> Sites:
        """Each iteration resamples one start. Candidate 0 is the current start, and most others are near it."""
        sites = self.all_sites[rng.randint(len(self.all_sites), size=realm_count)]
        for iteration in range(ITERATION_COUNT):
            temperature = 1.5 * 0.06 ** (iteration / ITERATION_COUNT)
            index, max_distance = iteration % realm_count, rng.choice([0, 1, 1, 2, len(self.distances)])
            nearby = self.all_sites[self.distances[sites[index, 0]][self.all_sites[:, 0]] <= max_distance]
            conflict_counts = self._count_conflicts(nearby, np.delete(sites, index, axis=0))
            nearby = nearby[conflict_counts == conflict_counts.min()]
            candidates = np.repeat(sites[None], CANDIDATE_COUNT, axis=0)
            candidates[1:, index] = nearby[rng.randint(len(nearby), size=CANDIDATE_COUNT - 1)]
            noisy_costs = self._compute_costs(candidates) - temperature * rng.gumbel(size=CANDIDATE_COUNT)
            sites = candidates[noisy_costs.argmin()]
        return sites

    def _count_conflicts(self, sites: Sites, rival_sites: Sites) -> NDArray[np.intp]:
        """Return, for each of `sites`, how many of its cells are too near to a cell of `rival_sites`."""
        to_rival = self.distances[rival_sites[:, :3].ravel()].min(axis=0)
        to_gateway = self.distances[rival_sites[:, 3]].min(axis=0)
        is_blocked = (to_rival < MIN_RIVAL_DISTANCE) | (to_gateway <= GATEWAY_DISTANCE)
        return np.asarray(is_blocked[sites[:, :3]].sum(axis=1) + (to_rival[sites[:, 3]] <= GATEWAY_DISTANCE))

    def _compute_costs(self, sites: Sites) -> Values:
        """Returns one cost per candidate. `sites` has the shape (candidate, start, 4)."""
        candidate_count, realm_count, _ = sites.shape
        gateways, territories = sites[..., 3], sites[..., :3].reshape(candidate_count, -1)
        overland = self.distances[sites[..., :3]].min(axis=2)
        distances = np.minimum(overland, GATEWAY_DISTANCE + 1 + self.distances[gateways].min(axis=1, keepdims=True))
        incomes = np.repeat(self.incomes[None], candidate_count, axis=0)
        np.put_along_axis(incomes, gateways, _compute_income(OUTPUTS["G"]), axis=1)
        np.put_along_axis(incomes, territories, 0, axis=1)
        # A territory belongs to the share of the nearest start. Ties split it equally.
        shares = (distances == distances.min(axis=1, keepdims=True)).astype(np.float32)
        shares /= shares.sum(axis=1, keepdims=True)

        is_rival = ~np.eye(realm_count, dtype=bool)
        border_counts = (shares @ self.adjacency) @ shares.transpose(0, 2, 1) * is_rival
        to_territories = np.take_along_axis(distances, territories[:, None], axis=2)
        to_rivals = to_territories.reshape(candidate_count, realm_count, realm_count, 3).min(axis=3)[:, is_rival]
        to_rival_gateways = np.take_along_axis(overland, gateways[:, None], axis=2)[:, is_rival]
        to_crown = distances[..., CROWN_INDEX]
        violation_counts = (
            np.maximum(0, MIN_RIVAL_DISTANCE - to_rivals).sum(axis=1)
            + np.maximum(0, GATEWAY_DISTANCE + 1 - to_rival_gateways).sum(axis=1)
            + np.maximum(0, MIN_CROWN_DISTANCE - to_crown).sum(axis=1)
            + np.maximum(0, to_crown - to_crown.min(axis=1, keepdims=True) - 1).sum(axis=1)
        )

        def sum_incomes(weights: Values | NDArray[np.bool]) -> Values:
            return np.asarray((weights.astype(np.float32) @ incomes[..., None])[..., 0])

        start_income = sum(_compute_income(OUTPUTS[kind]) for kind in STARTING_KINDS)
        share_deviations = _compute_deviations(np.stack([shares.sum(axis=2), sum_incomes(shares) + start_income]))
        # A rival counts in full if its share has at least two borders with this start's share.
        rival_counts = np.minimum(1, border_counts / 2).sum(axis=2)
        measures = [
            _compute_uncontested_shares(distances, 0.6),
            _compute_uncontested_shares(overland, 1.5),
            rival_counts,
            overland[..., CROWN_INDEX],
            (overland <= 3).sum(axis=2),
            (0.6**to_rival_gateways).reshape(candidate_count, realm_count, -1).sum(axis=2),
        ]
        strengths = np.stack(measures, axis=2) @ STRENGTH_WEIGHTS
        opening_deviations = _compute_deviations(np.stack([(distances == 1).sum(axis=2), sum_incomes(distances == 1)]))
        return np.asarray(
            4 * violation_counts
            + 12 * np.maximum(0, share_deviations - SHARE_TOLERANCE).sum(axis=(0, 2))
            + 5 * np.abs(strengths - strengths.mean(axis=1, keepdims=True)).sum(axis=1)
            + _compute_deviations(measures[1]).sum(axis=1)
            + 0.3 * opening_deviations.sum(axis=(0, 2))
        )


def _compute_uncontested_shares(distances: NDArray[np.int8], decay_distance: float) -> Values:
    """Returns each start's share of the land, where 1 is an equal share, discounted by the claims of its rivals.

    The claims on a territory sum to 1 and decay exponentially with distance. Squaring them discounts contested land.
    """
    claims = np.exp(distances * np.float32(-1 / decay_distance))
    claims /= claims.sum(axis=1, keepdims=True)
    return np.asarray((claims**2).mean(axis=2) * distances.shape[1])


def _compute_income(output: Resources) -> float:
    """A Bean counts as half a Coin, as in the analysis."""
    return output.coins + output.beans / 2


def _compute_deviations(values: Values) -> Values:
    """Returns each value's relative distance from the mean of the last axis."""
    return np.asarray(np.abs(values / np.maximum(0.01, values.mean(axis=-1, keepdims=True)) - 1))
