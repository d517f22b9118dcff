from tests.games.conquest.builders import (
    attack,
    create_neutral,
    create_province,
    create_state,
    play_turn,
    politick,
    spy,
)


def test_a_province_is_politicked_once_and_only_with_a_politician():
    state = create_state(
        lima=create_province(0, politician=1, yields=(10, 3)), quito=create_province(0, yields=(10, 3))
    )
    after = play_turn(state, {0: [politick("lima"), politick("lima"), politick("quito")]})
    assert (after.get_purse(0), after.fizzles) == ((25, 8), ["already_politicked", "no_politician"])


def test_sabotage_does_not_stack_though_each_order_uses_a_spy():
    state = create_state(lima=create_province(0, soldier=2, spy=2), quito=create_province(1, soldier=1))
    after = play_turn(state, {0: [spy("quito")] * 3 + [attack("lima", "quito", 1)]}, rolls=[3, 4])
    assert (after.get_owner("quito"), after.fizzles) == (1, ["spies_busy"])


def test_sabotage_stays_on_a_province_that_changes_hands():
    state = create_state(
        lima=create_province(0, soldier=2, spy=1), quito=create_neutral(), cusco=create_province(1, soldier=2)
    )
    after = play_turn(
        state, {0: [spy("quito"), attack("lima", "quito", 1)], 1: [attack("cusco", "quito", 1)]}, rolls=[4, 4]
    )
    assert after.get_owner("quito") == 1
