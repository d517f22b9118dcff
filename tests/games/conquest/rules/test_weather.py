from tests.games.conquest.builders import (
    create_day,
    create_local_event,
    create_neutral,
    create_province,
    create_state,
    play_turn,
)


def test_unrest_can_leave_a_province_empty_but_still_held_and_paying():
    state = create_state(lima=create_province(0, soldier=1, yields=(10, 4)), quito=create_province(1, soldier=1))
    after = play_turn(state, day_inputs=create_day(create_local_event("lima", "lose_soldier")))
    assert (after.get_owner("lima"), after.get_pieces("lima"), after.get_purse(0)) == (0, {}, (10, 4))


def test_each_storm_wrecks_one_piece_of_the_best_asset_even_in_a_neutral_province():
    state = create_state(lima=create_province(0, soldier=1), quito=create_neutral(rocket=1, ship=1, tank=1))
    after = play_turn(state, day_inputs=create_day(*[create_local_event("quito", "lose_asset")] * 2))
    assert after.get_pieces("quito") == {"tank": 1}
    assert [entry.lost for entry in after.filter_events("local_event")] == ["rocket", "ship"]


def test_losses_fall_only_on_the_days_first_turn_but_the_ledger_still_names_them():
    after = play_turn(
        create_state(lima=create_province(0, soldier=2)),
        day_inputs=create_day(create_local_event("lima", "lose_soldier"), first_turn=False),
    )
    assert after.get_pieces("lima") == {"soldier": 2}
    assert after.get_only_event("local_event").already_struck


def test_news_from_a_city_off_this_board_is_ignored():
    after = play_turn(
        create_state(lima=create_province(0, soldier=2)),
        day_inputs=create_day(create_local_event("oslo", "lose_soldier"), create_local_event("lima", "defense", 1)),
    )
    assert (after.get_only_event("local_event").province, after.get_only_event("local_event").local) == ("lima", 0)
