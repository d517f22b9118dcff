import pytest

from tests.games.conquest.builders import (
    attack,
    create_neutral,
    create_province,
    create_state,
    influence,
    missile,
    play_turn,
)


def test_a_missile_lands_before_the_assault():
    state = create_state(
        lima=create_province(0, soldier=4, missile=1), quito=create_province(1, soldier=1, satellite_defensive=1)
    )
    after = play_turn(state, {0: [attack("lima", "quito", 3), missile("lima", "quito")]}, rolls=[4, 1, 1, 3])
    assert after.get_owner("quito") == 0


@pytest.mark.parametrize(("named", "left"), [("drone", "plane"), ("ship", "drone"), (None, "drone")])
def test_it_destroys_the_named_asset_or_else_the_most_valuable(named, left):
    state = create_state(
        lima=create_province(0, missile=1),
        cali=create_neutral(),
        cusco=create_neutral(),
        quito=create_province(1, plane=1, drone=1),
    )
    after = play_turn(state, {0: [missile("lima", "quito", named)]})
    assert (after.get_pieces("lima"), after.get_pieces("quito")) == ({}, {left: 1})


def test_it_is_kept_when_there_is_nothing_to_hit():
    after = play_turn(
        create_state(lima=create_province(0, missile=1), quito=create_province(1, soldier=1)),
        {0: [missile("lima", "quito")]},
    )
    assert (after.get_pieces("lima"), after.fizzles) == ({"missile": 1}, ["nothing_to_hit"])


def test_it_fizzles_when_diplomats_have_just_won_its_target():
    state = create_state(lima=create_province(0, missile=1, diplomat=1), quito=create_neutral(tank=1, pushes=[0]))
    assert play_turn(state, {0: [missile("lima", "quito"), influence("lima", "quito")]}).fizzles == ["target_is_own"]
