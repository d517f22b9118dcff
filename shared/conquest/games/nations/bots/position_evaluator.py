"""Measures each nation's or alliance's position for the analysis. The computer's nations can win too."""

from copy import deepcopy
from math import log

from conquest.engine.dice import SeededDice
from conquest.engine.evaluation import Contender, PositionEvaluator, SampleCounts
from conquest.games.nations.rules import income, scoring, seats, turn_order
from conquest.games.nations.rules.computer.turn import play_turn
from conquest.games.nations.state import GameState


class NationsPositionEvaluator(PositionEvaluator[GameState]):
    sample_counts = SampleCounts(luck=4, screening=1, verification=6)
    judges_timeouts = False

    def count_turns_left(self, state: GameState) -> float:
        return max(0, state.max_round - state.round) + (1 + len(state.to_play)) / (2 + len(state.order))

    def is_judged(self, state: GameState) -> bool:
        return not state.choosing

    def is_measured(self, state: GameState) -> bool:
        return not state.scenario.has_space

    def list_contenders(self, state: GameState, turns_left: float) -> list[Contender]:
        scores = scoring.compute_scores(state)
        teams = sorted({tuple(state.get_team(nation)) for nation in state.list_free_nations()})
        teams.sort(key=lambda team: scores[team[0]].points)
        seats_by_team = _assign_seats(state, teams)
        return [_measure_team(state, team, seats_by_team[team], scores[team[0]].points) for team in teams]

    def simulate_replies(self, state: GameState, seat: int, seed: bytes) -> GameState:
        """The computer plays the other seats too. A round on the World map costs too much to repeat."""
        if state.scenario.has_space:
            return state
        state, dice, last_round = deepcopy(state), SeededDice(seed), state.round + 1
        while not state.outcome and state.round <= last_round and not state.choosing:
            awaited = seats.get_awaited_seat(state)
            if awaited == seat:
                break
            if awaited is not None:
                play_turn(state)
            state.log = []
            turn_order.run_computer_turns(state, dice)
        return state


def _assign_seats(state: GameState, teams: list[tuple[int, ...]]) -> dict[tuple[int, ...], list[int]]:
    """`teams` is weakest first. A seat with no free nation counts as playing an unseated one of median rank."""
    nations = {seat: seats.get_nation(state, seat) for seat, player in enumerate(state.players) if not player.resigned}
    seats_by_team = {team: [seat for seat, nation in nations.items() if nation in team] for team in teams}
    for seat, nation in nations.items():
        unseated = [team for team in teams if not seats_by_team[team]]
        if unseated and not state.outcome and not any(nation in team for team in teams):
            seats_by_team[unseated[(len(unseated) - 1) // 2]].append(seat)
    return seats_by_team


def _measure_team(state: GameState, team: tuple[int, ...], team_seats: list[int], points: int) -> Contender:
    lands = state.get_lands(*team)
    adjacent = state.map.get_adjacent(lands) - lands
    earnings = max(0, income.compute_income(state, team[0]))
    savings = sum(state.nations[nation].savings for nation in team)
    fort_count = sum(state.forts.get(land, 0) for land in lands)
    is_to_move = any(nation in state.to_play or state.is_to_move(nation) for nation in team)
    features = {
        "points": points / 5,
        "log_points": log(1 + points),
        "log_lands": log(1 + len(lands)),
        "log_income": log(3 + earnings),
        "log_savings": log(5 + savings),
        "log_forts": log(2 + fort_count),
        "log_open_land": log(1 + len(adjacent.difference(state.holders))),
        "is_to_move": is_to_move,
        "is_computer": not team_seats,
    }
    quantities = {"territory": len(lands), "income point": earnings, "fort": fort_count, "saved point": savings}
    return Contender(team_seats, points, features, quantities)


POSITION_EVALUATOR = NationsPositionEvaluator()
