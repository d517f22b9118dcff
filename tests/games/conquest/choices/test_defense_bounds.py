import random
from dataclasses import replace

import pytest

from conquest.engine.combat_odds import compute_odds
from conquest.engine.dice import SeededDice
from conquest.games.conquest.choices.random_orders import list_offered_orders
from conquest.games.conquest.definitions.pieces import ASSETS
from conquest.games.conquest.game import GAME
from tests.games.conquest.builders import (
    attack,
    build,
    buy,
    create_day,
    create_neutral,
    create_province,
    create_state,
    move,
    play_turn,
    politick,
)
from tests.games.conquest.random_wars import create_random_day

ALL_BONUSES = ["clues", "fake", "marco"]
ATTACK = attack("lima", "quito", 5)


def get_worst_case(state, order=ATTACK):
    """Returns the worst case of seat 0's `order`, and its chance for the whole column."""
    choices = GAME.get_choices(state, 0, [order], create_day())
    worst_case = choices.draft[0].forecast.worst_case
    return worst_case, worst_case and choices.odds[worst_case.odds].chance[order.count - 1]


def count_defenders(state, defense):
    after = play_turn(state, {0: [ATTACK], 1: defense}, create_day(bonuses={1: ALL_BONUSES}), rolls=[1] * 100)
    return after.get_only_event("assaulted").defenders


def test_recruits_and_bonuses_raise_the_bound_and_leave_todays_odds_unchanged():
    state = create_state(lima=create_province(0, soldier=6), quito=create_province(1, soldier=1, yields=(30, 20)))
    worst_case, chance = get_worst_case(state)
    assert worst_case.defenders == count_defenders(state, [build("quito", "soldier", 5)] * 5) == 12
    assert chance == round(compute_odds(5, 12, 0).chance, 4)
    choices = GAME.get_choices(state, 0, [ATTACK], create_day())
    forecast = choices.draft[0].forecast
    assert (forecast.defenders, choices.odds[forecast.odds].chance[4]) == (1, round(compute_odds(5, 1, 0).chance, 4))


@pytest.mark.parametrize("day_fields", [{"max_bonus_days": 2}, {"bonuses": {1: ALL_BONUSES * 2}}])
def test_the_bound_includes_the_bonuses_of_every_unpaid_day(day_fields):
    state = create_state(lima=create_province(0, soldier=6), quito=create_province(1, soldier=1, yields=(30, 20)))
    orders = {0: [ATTACK], 1: [build("quito", "soldier", 5)] * 5}
    after = play_turn(state, orders, create_day(bonuses={1: ALL_BONUSES * 2}), rolls=[1] * 100)
    choices = GAME.get_choices(state, 0, [ATTACK], create_day().copy_with(**day_fields))
    assert choices.draft[0].forecast.worst_case.defenders == after.get_only_event("assaulted").defenders == 17


def test_relayed_moves_and_recruits_share_the_order_limit():
    state = create_state(
        lima=create_province(0, soldier=6),
        quito=create_province(1, soldier=1),
        cusco=create_province(1),
        suva=create_province(1, soldier=20),
        purse=(80, 99),
    )
    defense = [move("suva", "cusco", 19), move("cusco", "quito", 19), *[build("quito", "soldier", 5)] * 3]
    assert get_worst_case(state)[0].defenders == count_defenders(state, defense) == 35


def test_politicking_pays_for_more_recruits():
    state = create_state(
        lima=create_province(0, soldier=6), quito=create_province(1, soldier=1, politician=1, yields=(40, 40))
    )
    defense = [politick("quito"), *[build("quito", "soldier", 5)] * 4]
    assert get_worst_case(state)[0].defenders == count_defenders(state, defense) == 18


def test_an_empty_province_can_be_reinforced_and_then_the_modifiers_apply():
    worst_case, chance = get_worst_case(
        create_state(lima=create_province(0, soldier=6, tank=1), quito=create_province(1))
    )
    assert (worst_case.defenders, chance) == (5, round(compute_odds(5, 5, 1).chance, 4))


def test_a_neutral_garrison_grows_only_if_an_earlier_seat_can_capture_it():
    state = create_state(
        lima=create_province(0, soldier=6), quito=create_neutral(soldier=1), cusco=create_province(1, soldier=9)
    )
    assert get_worst_case(state)[0] is None
    assert get_worst_case(replace(state, initiative=1))[0].defenders == 13


def test_sabotage_and_a_missile_lower_the_edge():
    state = create_state(
        lima=create_province(0, soldier=6, tank=1),
        quito=create_neutral(soldier=3),
        cusco=create_province(1, spy=1, missile=1),
    )
    assert get_worst_case(state)[1] == round(compute_odds(5, 3, -1).chance, 4)


def create_random_position(rng):
    def create_random_province(owner):
        kinds = [*ASSETS, "spy", "politician", "scientist", "diplomat"] if owner is not None else ASSETS
        pieces = {kind: 1 for kind in kinds if rng.random() < 0.15}
        if soldiers := rng.choice([0, 1, 2, 5, 9, 14]):
            pieces["soldier"] = soldiers
        return create_province(owner, yields=(rng.randint(0, 30), rng.randint(0, 15)), **pieces)

    owners = [0, 1, 2, *rng.choices([0, 1, 1, 2, None], k=4)]
    rng.shuffle(owners)
    wealth = rng.choice([0, 40, 150, 400])
    provinces = {f"p{index}": create_random_province(owner) for index, owner in enumerate(owners)}
    state = create_state(purse=(wealth, wealth // 2), initiative=rng.randrange(3), turn=rng.choice([1, 9]), **provinces)
    shortcuts = rng.sample([("p0", "p2"), ("p1", "p4"), ("p2", "p5"), ("p0", "p6"), ("p3", "p6")], 3)
    return replace(state, borders=(*state.borders, *shortcuts), sea_lanes=(shortcuts[0],))


def create_hostile_orders(state, seat, assault, conditions, rng):
    """Builds a legal draft from the offered orders, weighted towards those that hinder `assault`."""

    def get_weight(order):
        target = getattr(order, "target", None) or getattr(order, "province", None)
        if order.type == "build":
            return (30 if target == assault.target else 5) if order.unit == "soldier" else order.unit == "scientist"
        if order.type == "buy":
            return 30 if target == assault.target and order.asset in ("satellite_defensive", "rocket") else 0.5
        if order.type in ("spy", "missile"):
            return 40 * (target == assault.source)
        return 20 if target == assault.target else 5 * (order.type in ("move", "politick"))

    draft = []
    while weighted := [
        (candidate, get_weight(candidate) + 0.01)
        for candidate in list_offered_orders(GAME.get_choices(state, seat, draft, conditions))
    ]:
        draft += rng.choices(*zip(*weighted, strict=True))
    return draft


@pytest.mark.parametrize("seed", range(4))
def test_no_legal_defense_exceeds_the_bound(seed):
    rng, checked_count, attained_count = random.Random(seed), 0, 0
    while checked_count < 40:
        state = create_random_position(rng)
        conditions = create_random_day(state, rng).copy_with(bonuses={1: ALL_BONUSES, 2: ALL_BONUSES})
        candidates = [
            entry for entry in list_offered_orders(GAME.get_choices(state, 0, [], conditions)) if entry.type == "attack"
        ]
        if not candidates:
            continue
        draft = [replace(entry, count=rng.randint(1, entry.count)) for entry in rng.choices(candidates, k=2)]
        choices = GAME.get_choices(state, 0, draft, conditions.copy_with(bonuses={}))
        orders = {seat: create_hostile_orders(state, seat, rng.choice(draft), conditions, rng) for seat in (1, 2)}
        step = GAME.resolve_turn(state, {0: draft, **orders}, conditions, SeededDice(rng.randbytes(32)))
        for assault in (entry for entry in step.events if entry.type == "assaulted" and entry.seat == 0):
            if (forecast := choices.draft[assault.index].forecast) is None:
                continue
            bound = forecast.worst_case or forecast
            chances = choices.odds[bound.odds].chance
            stated_chance = chances[min(assault.column, len(chances)) - 1]
            assert assault.defenders <= bound.defenders
            assert round(compute_odds(assault.column, assault.defenders, assault.edge).chance, 4) >= stated_chance
            checked_count += 1
            attained_count += forecast.defenders < assault.defenders == bound.defenders
    assert attained_count > 0


def test_a_satellite_is_paid_for_with_fewer_recruits():
    state = create_state(
        lima=create_province(0, soldier=60), quito=create_province(1, soldier=40, scientist=1), purse=(65, 35)
    )
    order = attack("lima", "quito", 59)
    worst_case, chance = get_worst_case(state, order)
    after = play_turn(state, {1: [buy("quito", "satellite_defensive")]}, create_day(bonuses={1: ALL_BONUSES}))
    assert after.get_pieces("quito") == {"soldier": 41, "scientist": 1, "satellite_defensive": 1}
    assert (worst_case.defenders, chance) == (
        58,
        round(min(compute_odds(59, 41, -1).chance, compute_odds(59, 58, 0).chance), 4),
    )
