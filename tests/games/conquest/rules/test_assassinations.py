import pytest

from tests.games.conquest.builders import assassinate, create_card, create_day, create_province, create_state, play_turn

KILL = assassinate("lima", "quito")


def test_one_assassin_makes_one_attempt_which_starts_a_plot():
    after = play_turn(
        create_state(lima=create_province(0, assassin=1), quito=create_province(1, spy=1)), {0: [KILL, KILL]}
    )
    assert (after["quito"].plots, after.get_pieces("quito"), after.fizzles) == ((0,), {"spy": 1}, ["assassins_busy"])


def test_two_assassins_kill_in_one_turn_and_only_the_second_is_spent():
    after = play_turn(
        create_state(lima=create_province(0, assassin=2), quito=create_province(1, spy=1)), {0: [KILL, KILL, KILL]}
    )
    assert (after.get_pieces("lima"), after.get_pieces("quito"), after["quito"].plots) == ({"assassin": 1}, {}, ())
    assert after.fizzles == ["assassins_busy"]


@pytest.mark.parametrize(("named", "victim"), [("diplomat", "diplomat"), ("spy", "hacker"), (None, "hacker")])
def test_the_named_agent_dies_or_else_the_most_valuable(named, victim):
    state = create_state(lima=create_province(0, assassin=1), quito=create_province(1, diplomat=1, hacker=1, plots=[0]))
    assert play_turn(state, {0: [assassinate("lima", "quito", named)]}).get_only_event("assassinated").victim == victim


def test_with_only_soldiers_there_even_a_card_only_starts_the_plot():
    after = play_turn(
        create_state(lima=create_province(0, assassin=1), quito=create_province(1, soldier=3)),
        {0: [KILL]},
        create_day(create_card("assassination")),
    )
    assert (after.get_pieces("lima"), after["quito"].plots) == ({"assassin": 1}, (0,))
    assert after.get_only_event("infiltrated").found_nobody


def test_an_assassin_killed_by_the_initiative_makes_no_attempt():
    state = create_state(
        lima=create_province(0, assassin=1, plots=[1]),
        quito=create_province(1, assassin=1, spy=1, plots=[0]),
        initiative=1,
    )
    after = play_turn(state, {0: [KILL], 1: [assassinate("quito", "lima")]})
    assert (after.get_pieces("quito"), after.fizzles) == ({"spy": 1}, ["no_assassin"])
