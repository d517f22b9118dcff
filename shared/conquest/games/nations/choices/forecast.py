"""Forecasts the next turn's funds and risks, assuming that the current turn ends now."""

from collections.abc import Iterator
from itertools import product

from conquest.games.nations.choices.models import Forecast
from conquest.games.nations.definitions.costs import ceil_divide
from conquest.games.nations.definitions.scenarios import GRACE_ROUNDS
from conquest.games.nations.rules import capitals, funds, income, invasion, subjects, upkeep
from conquest.games.nations.state import GameState

DICE_OUTCOMES = [white - black for white, black in product(range(1, 7), repeat=2)]


def build_forecast(state: GameState, nation: int) -> Forecast | None:
    if state.round == invasion.get_last_round(state):
        return None
    nation_state, member_count, main = state.nations[nation], len(state.get_team(nation)), state.turn.purses[0]
    earned = income.sum_entries(income.list_main_income(state, nation, main.lands))
    earned -= income.compute_anti_bonus(state, nation, nation_state.turns_free + 1)
    carried_over, owed = funds.compute_carryover(state, nation, main.points), upkeep.compute_upkeep(state, nation)
    saved = nation_state.savings + (carried_over if member_count == 1 else 0)
    outcomes = [ceil_divide(earned + roll, member_count) + saved for roll in DICE_OUTCOMES]
    remaining = ceil_divide(earned, member_count) + saved - owed
    tribute = subjects.compute_tribute(max(0, remaining), nation_state.tie)
    return Forecast(
        income=ceil_divide(earned, member_count),
        saved=saved,
        passed_on=0 if member_count == 1 else carried_over,
        upkeep=owed,
        tribute=tribute,
        is_owed_tribute=any(state.nations[subject].tie != "dependency" for subject in state.list_subjects(nation)),
        funds=remaining - tribute,
        warnings=[*_iter_loss_warnings(state, nation), *_iter_shortfall_warnings(state, nation, outcomes, owed)],
    )


def _iter_shortfall_warnings(state: GameState, nation: int, outcomes: list[int], owed: int) -> Iterator[str]:
    unpaid_count, debt_count = sum(funds < owed for funds in outcomes), sum(funds < 0 for funds in outcomes)
    if owed and unpaid_count:
        yield f"{_format_risk(unpaid_count)} miss next turn's upkeep of {owed}. What is unpaid revolts or is scrapped."
    if debt_count and state.round >= GRACE_ROUNDS:
        yield f"{_format_risk(debt_count)} be in debt next turn, which {_describe_debt_penalty(state, nation)}."


def _describe_debt_penalty(state: GameState, nation: int) -> str:
    if capitals.is_seized(state, nation) or state.nations[nation].capital in state.secondary:
        return "would end your nation"
    return "costs land" if len(state.get_lands(nation)) > 1 else "lets a neighbour occupy you"


def _iter_loss_warnings(state: GameState, nation: int) -> Iterator[str]:
    if capitals.is_seized(state, nation):
        yield "Retake your capital this turn, or be left with a secondary."
    elif state.nations[nation].capital in state.secondary:
        yield "Your capital is a secondary: lose it and you are out."
    if any(station.owner == nation for station in state.stations) and not state.has_spaceport(nation):
        yield "Without a spaceport, your station is lost when this turn ends."


def _format_risk(outcome_count: int) -> str:
    return (
        "You will" if outcome_count == len(DICE_OUTCOMES) else f"{outcome_count / len(DICE_OUTCOMES):.0%} risk: you may"
    )
