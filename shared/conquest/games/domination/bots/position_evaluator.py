"""Measures each general's position for the analysis, with the bots' values and combat estimates."""

from math import log

from conquest.engine.evaluation import Contender, PositionEvaluator, SampleCounts
from conquest.games.domination.bots.evaluation import CARD_VALUE, INCOME_TURN_COUNT
from conquest.games.domination.bots.odds_estimates import estimate_combat, estimate_rival_attackers
from conquest.games.domination.definitions.geography import NEIGHBORS
from conquest.games.domination.state import GameState


class DominationPositionEvaluator(PositionEvaluator[GameState]):
    sample_counts = SampleCounts(luck=6, screening=4, verification=16)
    harmful_quantities = frozenset({"exposed state"})

    def count_turns_left(self, state: GameState) -> float:
        return state.last_round - state.round + len(_list_seats_to_move(state)) / max(1, len(state.list_living_seats()))

    def list_contenders(self, state: GameState, turns_left: float) -> list[Contender]:
        incomes = {seat: state.compute_income(seat) for seat in sorted(state.list_living_seats())}
        exposures, seats_to_move = _estimate_exposures(state, incomes), _list_seats_to_move(state)
        contenders = []
        for seat, income in incomes.items():
            states, is_mover = state.list_states(seat), seat == state.mover
            battalions = state.count_battalions(seat) + state.reserve * is_mover
            card_count = len(state.hands[seat]) + (is_mover and state.card_earned)
            # The mover's income is already in its reserve or on the map.
            strength = battalions + CARD_VALUE * card_count + income * (seat in seats_to_move and not is_mover)
            front_spare = sum(
                state.battalions[code] - 1
                for code in states
                if any(state.owners[neighbor] != seat for neighbor in NEIGHBORS[code])
            )
            can_attack = seat in seats_to_move and not (is_mover and state.stage == "attack")
            features = {
                "states": len(states) / 10,
                "log_states": log(1 + len(states)),
                "log_strength": log(1 + strength),
                "log_power": log(1 + strength + INCOME_TURN_COUNT * income),
                "log_income": log(income),
                "log_front": log(front_spare + income),
                "safety": -exposures[seat] / 10,
                "pending_attack": can_attack * (front_spare + income) ** 0.5 / 5,
            }
            quantities = {
                "state": len(states),
                "battalion": battalions,
                "card": card_count,
                "reinforcement": income,
                "exposed state": exposures[seat],
            }
            contenders.append(Contender([seat], len(states), features, quantities))
        return contenders


def _list_seats_to_move(state: GameState) -> list[int]:
    living = state.list_living_seats()
    return living[living.index(state.mover) :] if state.mover in living else []


def _estimate_exposures(state: GameState, incomes: dict[int, int]) -> dict[int, float]:
    """Returns, by seat, the sum over its states of the chance that the strongest adjacent rival could take each."""
    exposures = dict.fromkeys(incomes, 0.0)
    for code, owner in state.owners.items():
        threats = [
            estimate_rival_attackers(state.battalions[neighbor], incomes[rival])
            for neighbor in NEIGHBORS[code]
            if (rival := state.owners[neighbor]) is not None and rival != owner
        ]
        if owner is not None and threats:
            exposures[owner] += estimate_combat(max(threats), state.battalions[code]).chance
    return exposures


POSITION_EVALUATOR = DominationPositionEvaluator()
