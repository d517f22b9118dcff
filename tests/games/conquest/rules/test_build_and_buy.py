from tests.games.conquest.builders import build, buy, create_province, create_state, play_turn


def test_a_recruit_order_is_limited_by_the_purse_after_income():
    after = play_turn(
        create_state(lima=create_province(0, yields=(100, 7))),
        {0: [build("lima", "soldier", 5), build("lima", "soldier")]},
    )
    assert (after.get_pieces("lima"), after.get_purse(0), after.fizzles) == (
        {"soldier": 3},
        (85, 1),
        ["short_of_energy"],
    )


def test_a_scientist_unlocks_only_the_purchases_listed_after_it():
    state = create_state(lima=create_province(0), quito=create_province(0), purse=(500, 500))
    after = play_turn(state, {0: [buy("quito", "rocket"), build("lima", "scientist"), buy("quito", "plane")]})
    assert (after.get_pieces("quito"), after.fizzles) == ({"plane": 1}, ["no_scientist"])


def test_permanent_assets_and_specialists_do_not_stack_but_drones_do():
    state = create_state(lima=create_province(0, tank=1, hacker=1, drone=1), purse=(100, 100))
    after = play_turn(state, {0: [buy("lima", "tank"), build("lima", "hacker"), buy("lima", "drone")]})
    assert (after.get_pieces("lima"), after.get_purse(0)) == ({"tank": 1, "hacker": 1, "drone": 2}, (90, 95))
    assert after.fizzles == ["already_has_one"] * 2
