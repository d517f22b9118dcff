import pytest

from conquest.engine.combat_odds import compute_odds
from conquest.games.conquest.choices.random_orders import list_offered_orders
from conquest.games.conquest.definitions.economy_constants import Purse
from conquest.games.conquest.game import GAME
from tests.games.conquest.builders import (
    assassinate,
    attack,
    build,
    buy,
    create_card,
    create_day,
    create_neutral,
    create_province,
    create_state,
    influence,
    missile,
    move,
    politick,
    spy,
)


def get_choices(state, *draft, day_inputs=None):
    return GAME.get_choices(state, 0, list(draft), day_inputs or create_day())


def find_offer(choices, province, name):
    return next(entry for entry in choices.provinces[province] if name == (entry.unit or entry.asset or entry.type))


def find_target(choices, province, type_, to):
    offers = choices.provinces[province] if province else choices.empire
    return next(
        entry for kind in offers if kind.type == type_ for entry in kind.targets if to in (entry.to, entry.seat)
    )


def test_it_counts_this_turns_income_and_the_remainder():
    state = create_state(
        lima=create_province(0, politician=1, yields=(10, 4)), quito=create_province(1, yields=(50, 50)), purse=(30, 16)
    )
    choices = get_choices(
        state, buy("lima", "tank"), politick("lima"), day_inputs=create_day(bonuses={0: ["fake"], 1: ["clues"]})
    )
    assert (choices.income, choices.spent, choices.left) == (Purse(15, 16), Purse(40, 20), Purse(5, 12))
    assert (choices.orders_left, choices.draft[0].cost, find_offer(choices, "lima", "soldier").most) == (
        3,
        Purse(40, 20),
        1,
    )
    assert find_offer(choices, "lima", "drone").unavailable == "There is not enough money."


def test_drafted_purchases_and_moves_enable_orders():
    state = create_state(
        cali=create_province(0, soldier=3),
        lima=create_province(0, soldier=1),
        suva=create_province(1),
        sea=[("lima", "suva")],
        purse=(99, 99),
    )
    assert "none to spare" in find_offer(get_choices(state), "lima", "attack").unavailable
    assert "a ship or a plane" in find_offer(get_choices(state, move("cali", "lima", 2)), "lima", "attack").unavailable
    assert attack("lima", "suva", 2) in list_offered_orders(
        get_choices(state, move("cali", "lima", 2), buy("lima", "ship"))
    )


def test_a_new_agent_cannot_act_but_a_new_scientist_unlocks_purchases():
    state = create_state(lima=create_province(0), quito=create_neutral(), cusco=create_province(1), purse=(500, 500))
    choices = get_choices(state, build("lima", "diplomat"), build("lima", "scientist"))
    assert find_offer(choices, "lima", "influence").unavailable == "The province has no diplomat."
    assert buy("lima", "plane") in list_offered_orders(choices)


def test_it_shows_one_of_two_on_probes_plots_and_pushes():
    state = create_state(
        lima=create_province(0, diplomat=2, hacker=1, assassin=1),
        quito=create_neutral(),
        cusco=create_province(1, spy=1, plots=[0]),
    )
    choices = get_choices(state, influence("lima", "quito"))
    aimed = [("lima", "influence", "quito"), ("lima", "assassinate", "cusco"), (None, "cyber", 1)]
    targets = [find_target(choices, *entry) for entry in aimed]
    assert [(entry.progress, entry.decisive) for entry in targets] == [(1, True), (1, True), (0, False)]
    assert find_target(get_choices(state, day_inputs=create_day(create_card("cyber"))), None, "cyber", 1).decisive


def test_a_missile_is_offered_at_a_province_without_assets_only_if_a_rival_owns_it():
    choices = get_choices(
        create_state(lima=create_province(0, missile=1), quito=create_neutral(), cusco=create_province(1))
    )
    assert find_target(choices, "lima", "missile", "quito").unavailable == "The target has no asset to hit."
    assert "unless its holder buys" in find_target(choices, "lima", "missile", "cusco").warning


def test_each_order_of_a_stale_draft_gets_its_own_verdict():
    state = create_state(lima=create_province(0, soldier=3), quito=create_province(1, soldier=1))
    draft = [buy("quito", "tank"), attack("lima", "quito", 5), attack("lima", "quito", 1), *[spy("quito")] * 3]
    choices = get_choices(state, *draft)
    lost, shrunk, empty_handed, *_, sixth = choices.draft
    assert lost.refusal == "You do not hold quito."
    assert (shrunk.count, shrunk.warning) == (2, "This will shrink from 5 to 2: one soldier must stay home.")
    assert empty_handed.warning.startswith("This will fizzle")
    assert "allows 5 orders" in sixth.refusal
    assert (choices.orders_left, list(list_offered_orders(choices))) == (0, [])


@pytest.mark.parametrize(
    ("order", "danger"),
    [
        (attack("lima", "quito", 1), "could attack"),
        (influence("lima", "quito"), "could win the province over"),
        (missile("lima", "cusco"), "missile could destroy"),
        (assassinate("lima", "cusco"), "could kill your assassin"),
    ],
)
def test_it_warns_of_what_a_rival_could_do_first_only_if_they_act_first(order, danger):
    def get_warning(initiative):
        state = create_state(
            lima=create_province(
                0, soldier=2, diplomat=1, missile=1, assassin=1, plots=[1] if order.type == "assassinate" else []
            ),
            quito=create_neutral(soldier=1, pushes=[1]),
            cusco=create_province(1, diplomat=1, plane=1, missile=1, assassin=1),
            initiative=initiative,
        )
        return get_choices(state, order).draft[0].warning

    assert danger in get_warning(initiative=1)
    assert get_warning(initiative=0) is None


def test_it_warns_of_a_breach():
    assert get_choices(create_state(lima=create_province(0), quito=create_province(1, hacker=1))).warnings == []
    assert (
        "breach"
        in get_choices(
            create_state(lima=create_province(0), quito=create_province(1, hacker=1), probes={1: [0]})
        ).warnings[0]
    )


def test_odds_stop_once_each_further_soldier_is_one_more_survivor():
    choices = get_choices(create_state(lima=create_province(0, soldier=301), quito=create_province(1, soldier=5)))
    shown = choices.odds[find_target(choices, "lima", "attack", "quito").forecast.odds]
    assert (len(shown.chance) < 30, shown.chance[-1]) == (True, 1)
    assert shown.survivors[-1] + 300 - len(shown.survivors) == pytest.approx(
        compute_odds(300, 5, 0).survivors, abs=0.01
    )


def test_an_enormous_garrison_can_be_attacked_but_gets_no_odds():
    choices = get_choices(
        create_state(lima=create_province(0, soldier=90_000), quito=create_province(1, soldier=90_000))
    )
    assert (find_target(choices, "lima", "attack", "quito").forecast.odds, choices.odds) == (None, [])
