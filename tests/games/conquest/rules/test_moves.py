from tests.games.conquest.builders import build, create_province, create_state, move, play_turn


def test_a_move_shrinks_to_leave_one_soldier_and_needs_no_ship():
    state = create_state(lima=create_province(0, soldier=4, spy=1), suva=create_province(0), sea=[("lima", "suva")])
    after = play_turn(state, {0: [move("lima", "suva", 9), move("lima", "suva", 1)]})
    assert (after.get_pieces("lima"), after.get_pieces("suva")) == ({"soldier": 1, "spy": 1}, {"soldier": 3})
    assert after.fizzles == ["no_soldier_to_spare"]


def test_new_recruits_may_move_twice():
    state = create_state(
        lima=create_province(0, soldier=1), quito=create_province(0, soldier=1), cusco=create_province(0), purse=(15, 6)
    )
    after = play_turn(state, {0: [move("lima", "quito", 3), move("quito", "cusco", 3), build("lima", "soldier", 3)]})
    assert after["cusco"].soldiers == 3
