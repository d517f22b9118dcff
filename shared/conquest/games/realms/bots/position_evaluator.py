"""Measures each Realm's position for the analysis, with the bots' evaluation."""

from math import ceil, log

from conquest.engine.evaluation import Contender, PositionEvaluator, SampleCounts
from conquest.games.realms.bots.evaluation import POINT_VALUE, Evaluator
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.pieces import NO_RESOURCES
from conquest.games.realms.rules.scoring import compute_score
from conquest.games.realms.state import GameState

MAX_DISTANCE = 3


class RealmsPositionEvaluator(PositionEvaluator[GameState]):
    sample_counts = SampleCounts(luck=8, screening=3, verification=10)

    def count_turns_left(self, state: GameState) -> float:
        return state.last_phase - state.phase + 1

    def list_contenders(self, state: GameState, turns_left: float) -> list[Contender]:
        return [_measure_realm(Evaluator(state, realm, ceil(turns_left))) for realm in state.list_active_realms()]


def _measure_realm(evaluator: Evaluator) -> Contender:
    state, index = evaluator.state, evaluator.realm
    realm, points, output = state.realms[index], compute_score(state, index), state.sum_output(index)
    funds = realm.treasury + (realm.harvest or NO_RESOURCES)
    locations = [state.forces[force].at for force in state.list_forces(index)]
    land_value = sum(evaluator.territory_values[territory] for territory in evaluator.own_territories)
    open_targets = {
        target
        for location in locations
        for target in evaluator.adjacency[location]
        if target in evaluator.targets and not evaluator.get_strength(target)
    }
    features = {
        "points": points / 3,
        "value": (land_value + evaluator.force_value * len(locations)) / POINT_VALUE / 5,
        "forces": len(locations),
        "strongholds": state.count_strongholds(index),
        "log_output": log(10 + output.coins + output.beans),
        "log_funds": log(prices.COINS_PER_FORCE + funds.coins + funds.beans / 2),
        "open_targets": min(len(open_targets), len(locations)),
        "proximity": -sum(min(evaluator.distances[at], MAX_DISTANCE) for at in locations) / max(1, len(locations)),
        "safety": -len(evaluator.list_exposed_territories()),
    }
    quantities = {
        "point": points,
        "Force": len(locations),
        "Stronghold": state.count_strongholds(index),
        "Coin": funds.coins,
        "open target": min(len(open_targets), len(locations)),
    }
    return Contender(realm.seats, points, features, quantities)


POSITION_EVALUATOR = RealmsPositionEvaluator()
