from tests.games.conquest.builders import (
    create_card,
    create_day,
    create_local_event,
    create_province,
    create_state,
    play_turn,
    politick,
)


def test_income_is_multiplied_exactly_and_rounded_half_up():
    assert play_turn(
        create_state(lima=create_province(0, yields=(25, 0))), day_inputs=create_day(heat={"lima": 1.14})
    ).get_purse(0) == (29, 0)


def test_the_ledger_itemises_every_factor():
    state = create_state(lima=create_province(0, politician=1, yields=(10, 4)), turn=8)
    weather = create_day(
        create_card("attack", 1), create_card("money", 0.5), create_local_event("lima", "money", 1.25), heat={"lima": 2}
    )
    earned = play_turn(state, {0: [politick("lima")]}, weather).get_only_event("earned")
    assert [(factor.cause, factor.value, factor.which) for factor in earned.money.factors] == [
        ("heat", 2, None),
        ("politick", 1.5, None),
        ("card", 0.5, 1),
        ("local", 1.25, 0),
        ("inflation", 1.52, None),
    ]
    assert (earned.money.paid, earned.energy.paid) == (29, 18)


def test_each_days_bonus_is_paid_and_grows_with_income():
    after = play_turn(
        create_state(lima=create_province(0), turn=8),
        day_inputs=create_day(bonuses={0: ["clues", "fake", "marco", "clues"]}),
    )
    assert (after.get_purse(0), after.get_pieces("lima")) == ((60, 15), {"soldier": 1})


def test_marco_sends_no_soldier_to_a_lost_capital():
    state = create_state(lima=create_province(0), quito=create_province(0), cusco=create_province(1))
    state.provinces["lima"].owner = 1
    after = play_turn(state, day_inputs=create_day(bonuses={0: ["marco"]}))
    assert (after.get_pieces("lima"), after.get_pieces("quito"), after.get_only_event("bonus").soldier_at) == (
        {},
        {},
        None,
    )
