"""CPU time for one decision of each Conquest bot.

python -m benchmarks.bot_cost
"""

from statistics import median

from benchmarks.timing import measure_cpu_ms
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.bots.advisor import ADVISOR
from tests.games.conquest.bots.bot_matches import create_grid_state, play_war
from tests.games.conquest.bots.edge_case_scenarios import create_edge_case_scenario


def sample_played_states(seats, turns):
    steps = [
        step
        for number in (1, 3)
        for step in play_war(create_grid_state(number, seats), ["easy"] * seats, number, turns)
    ]
    return [(step.before, DayInputs()) for step in steps[:: len(steps) // 6]]


def build_extreme_states(provinces, soldiers, borders_per_province):
    scenarios = [create_edge_case_scenario(seed, provinces, 5, soldiers, borders_per_province) for seed in range(6)]
    return [(scenario.to_state(), scenario.to_day()) for scenario in scenarios]


def measure_decision_ms(level, state, day):
    return measure_cpu_ms(ADVISOR.choose_orders, state, state.get_living_seats()[0], level, day, b"seed", None)


def main():
    cases = {
        "2 generals": sample_played_states(2, 15),
        "5 generals, to turn 60": sample_played_states(5, 60),
        "5 generals, 120,000 soldiers": build_extreme_states(30, 8000, 3),
        "300 provinces": build_extreme_states(300, 100, 3),
        "2,000 provinces, 20,000 borders": build_extreme_states(2000, 100, 10),
    }
    for name, states in cases.items():
        for level in ("easy", "normal", "hard"):
            times = [measure_decision_ms(level, *case) for case in states]
            print(f"{name:32} {level:7} median {median(times):6.1f} ms, worst {max(times):6.1f} ms")


if __name__ == "__main__":
    main()
