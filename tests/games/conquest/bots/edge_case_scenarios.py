"""Valid scenarios that no real war would reach: islands, empty garrisons, huge armies and extreme weather."""

from random import Random

from conquest.games.conquest.definitions.pieces import AGENTS, ASSETS
from conquest.games.conquest.scenarios.models import Scenario

FACTORS = {"money": [0, 0.5, 100], "energy": [0, 1.5], "attack": [-100, -1, 2], "defense": [-2, 1, 100]}


def create_edge_case_scenario(seed, provinces=None, seats=None, soldiers=None, borders_per_province=None):
    rng = Random(seed)
    ids = [f"p{number}" for number in range(provinces or rng.randint(1, 14))]
    all_seats = range(seats or rng.randint(1, 5))
    soldiers = soldiers or rng.choice([1, 6, 40, 15_000])
    purse = rng.choice([0, 60, 900, 2**52])
    pairs = [rng.sample(ids, 2) for _ in range(len(ids) * (borders_per_province or rng.randint(0, 3)) * (len(ids) > 1))]

    def sample_items(items, share):
        return [item for item in items if rng.random() < share]

    def create_province():
        return {
            "owner": rng.choice([None, *all_seats]),
            "money": rng.randint(0, 14),
            "energy": rng.randint(0, 6),
            "units": {"soldier": rng.randint(0, soldiers)}
            | {agent: rng.randint(0, 3) for agent in sample_items(AGENTS, 0.2)},
            "assets": {asset: rng.randint(0, 2) for asset in sample_items(ASSETS, 0.2)},
            "influence": sample_items(all_seats, 0.1),
            "plots": sample_items(all_seats, 0.1),
        }

    def create_effect(others):
        name = rng.choice([*FACTORS, *others])
        return {"effect": name, "value": rng.choice(FACTORS.get(name, [None]))}

    turn = rng.choice([1, 7, 15, 60, 999_999])
    scenario = {
        "turn": turn,
        "last_turn": rng.choice([None, 1, turn, turn + 1, 1_000_000]),
        "initiative": rng.choice(all_seats),
        "classic": rng.random() < 0.2,
        "borders": pairs[: len(pairs) * 4 // 5],
        "sea_lanes": pairs[len(pairs) * 4 // 5 :],
        "generals": [
            {
                "capital": rng.choice([None, *ids]),
                "money": rng.randint(0, purse),
                "energy": rng.randint(0, purse),
                "probes": sample_items(all_seats, 0.2),
            }
            for _ in all_seats
        ],
        "provinces": {id_: create_province() for id_ in ids},
        "weather": {
            "first_turn_today": True,
            "heat": {id_: rng.choice([0, 1.5, 100]) for id_ in sample_items(ids, 0.1)},
            "cards": [create_effect(["diplomacy", "cyber", "assassination"]) for _ in range(rng.randint(0, 3))],
            "local": [
                {"province": id_} | create_effect(["lose_soldier", "lose_asset"]) for id_ in sample_items(ids, 0.3)
            ],
        },
        "bonuses": {seat: ["marco", "clues"] for seat in sample_items(all_seats, 0.3)},
    }
    return Scenario.model_validate(scenario)
