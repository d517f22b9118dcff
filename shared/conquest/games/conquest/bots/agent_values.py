"""Estimates the value of a general's agents from their expected future use."""

from conquest.games.conquest.bots.turn_forecast import TurnForecast
from conquest.games.conquest.bots.valuation import Valuation
from conquest.games.conquest.definitions.pieces import Unit
from conquest.games.conquest.state import GameState

# The values of an empire's first agent of each kind, in soldiers at a `battle_scale` of 1.
SPY_VALUE = 0.91
HACKER_VALUE = 0.76
SCIENTIST_VALUE = 0.38
AGENT_VALUES: dict[Unit, float] = {"spy": SPY_VALUE, "hacker": HACKER_VALUE, "scientist": SCIENTIST_VALUE}
SECOND_SPY_VALUE = 0.3
PROBE_VALUE = 0.61
"""Half of one breach, not scaled by `agent_use_factor`. With a higher value, bots would never spend a probe."""

ASSASSIN_SHARE, PLOT_SHARE = 0.8, 0.1
"""Shares of the best victim's value. Their sum is below 1, or bots would never spend an assassin."""
CARD_MULTIPLIER = 1.6
"""A card makes one attempt count as two, and may still be in play next turn."""

POLITICIAN_SHARE = 0.6
"""A share of its province's future income."""

# Shares of the value of a neutral province that borders a diplomat.
NEUTRAL_SHARE = 0.089
PUSHED_NEUTRAL_SHARE = 0.14
"""Added after one push."""
SECOND_DIPLOMAT_SHARE = 0.086
"""Added if two diplomats border it, because they flip it in one turn."""
NEUTRAL_SOLDIER_VALUE = 1.7
"""Weighs the garrison against the province. It is above 1, because a flip also avoids the losses of an assault."""


def evaluate_agents(
    forecast: TurnForecast, valuation: Valuation, state: GameState, seat: int, agent_provinces: list[str]
) -> float:
    """Returns a value in money. `agent_provinces` lists the provinces of `seat` that contain agents."""
    value = 0.0
    agent_counts: dict[Unit, int] = {}
    diplomat_counts: dict[str, int] = {}
    for id_ in agent_provinces:
        for unit, count in state.provinces[id_].units.items():
            if unit == "politician":
                value += POLITICIAN_SHARE * valuation.agent_use_factor * valuation.future_income[seat][id_]
            elif unit == "diplomat":
                diplomat_counts[id_] = count
            elif unit != "soldier":
                agent_counts[unit] = agent_counts.get(unit, 0) + count
    if diplomat_counts:
        value += _evaluate_diplomats(forecast, valuation, state, seat, diplomat_counts)
    if agent_counts:
        probe = PROBE_VALUE if "hacker" in agent_counts and state.generals[seat].probes else 0
        soldiers = _evaluate_empire_agents(forecast, state, seat, agent_counts) * valuation.agent_use_factor + probe
        value += soldiers * valuation.battle_scale * valuation.soldier
    return value


def _get_agent_value(unit: Unit) -> float:
    return AGENT_VALUES.get(unit, 0)


def _evaluate_empire_agents(
    forecast: TurnForecast, state: GameState, seat: int, agent_counts: dict[Unit, int]
) -> float:
    soldiers = sum(map(_get_agent_value, agent_counts)) + SECOND_SPY_VALUE * (agent_counts.get("spy", 0) > 1)
    if "hacker" in agent_counts and "cyber" in forecast.cards:
        soldiers += HACKER_VALUE * (CARD_MULTIPLIER - 1)
    if "assassin" in agent_counts and (
        targets := [state.provinces[id_] for id_ in forecast.empires[seat].assassin_targets]
    ):
        victim = max([_get_agent_value(unit) for target in targets for unit in target.units], default=0)
        is_ready = "assassination" in forecast.cards or any(seat in target.plots for target in targets)
        soldiers += (ASSASSIN_SHARE + PLOT_SHARE * is_ready) * victim / (len(forecast.empires) - 1)
    return soldiers


def _evaluate_diplomats(
    forecast: TurnForecast, valuation: Valuation, state: GameState, seat: int, diplomat_counts: dict[str, int]
) -> float:
    """Counts each neutral province once, however many diplomats border it, if they can flip it by the last turn."""
    bordering_counts: dict[str, int] = {}
    for id_, count in diplomat_counts.items():
        for other in forecast.neighbors[id_]:
            if state.provinces[other].owner is None:
                bordering_counts[other] = bordering_counts.get(other, 0) + count
    value, card_multiplier = 0.0, CARD_MULTIPLIER if "diplomacy" in forecast.cards else 1
    for id_, count in bordering_counts.items():
        neutral = state.provinces[id_]
        if valuation.horizon * count + (seat in neutral.influence) + ("diplomacy" in forecast.cards) < 2:
            continue
        share = (NEUTRAL_SHARE + SECOND_DIPLOMAT_SHARE * (count > 1)) * card_multiplier
        value += (share + PUSHED_NEUTRAL_SHARE * (seat in neutral.influence)) * (
            valuation.province[seat][id_] + NEUTRAL_SOLDIER_VALUE * neutral.soldiers * valuation.soldier
        )
    return value
