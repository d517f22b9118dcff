from tests.games.conquest.builders import (
    create_card,
    create_day,
    create_neutral,
    create_province,
    create_state,
    influence,
    play_turn,
)

PUSH = influence("lima", "quito")


def test_one_diplomat_pushes_once_and_a_rivals_push_is_no_help():
    state = create_state(
        lima=create_province(0, diplomat=1), quito=create_neutral(pushes=[1]), cusco=create_province(1)
    )
    after = play_turn(state, {0: [PUSH, PUSH]})
    assert (after.get_owner("quito"), after["quito"].influence, after.fizzles) == (None, (0, 1), ["diplomats_busy"])


def test_a_second_push_brings_the_garrison_and_assets_but_not_this_turns_income():
    state = create_state(
        lima=create_province(0, diplomat=1),
        quito=create_neutral(soldier=2, tank=1, pushes=[0, 1], yields=(9, 9)),
        cusco=create_province(1),
    )
    after = play_turn(state, {0: [PUSH]})
    assert (after.get_owner("quito"), after.get_pieces("quito")) == (0, {"soldier": 2, "tank": 1})
    assert (after["quito"].influence, after.get_purse(0)) == ((), (0, 0))


def test_a_push_at_a_province_that_has_flipped_leaves_its_diplomat_free():
    state = create_state(
        cali=create_neutral(),
        lima=create_province(0, diplomat=1),
        quito=create_neutral(),
        cusco=create_province(1, diplomat=1),
        initiative=1,
    )
    after = play_turn(
        state,
        {0: [PUSH, influence("lima", "cali")], 1: [influence("cusco", "quito")]},
        create_day(create_card("diplomacy")),
    )
    assert (after.get_owner("quito"), after.get_owner("cali"), after.fizzles) == (1, 0, ["no_longer_neutral"])
