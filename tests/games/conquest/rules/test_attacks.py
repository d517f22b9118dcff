import pytest

from tests.games.conquest.builders import (
    attack,
    create_card,
    create_day,
    create_local_event,
    create_province,
    create_state,
    play_turn,
    spy,
)


def test_an_assault_rolls_on_with_fewer_dice_and_the_ledger_keeps_them_as_drawn():
    state = create_state(lima=create_province(0, soldier=4), quito=create_province(1, soldier=2))
    after = play_turn(state, {0: [attack("lima", "quito", 9)]}, rolls=[2, 6, 3, 3, 5, 1, 4, 3])
    rounds = [(combat_round.attack, combat_round.defense) for combat_round in after.get_only_event("assaulted").rounds]
    assert rounds == [([2, 6, 3], [3, 5]), ([1, 4], [3])]
    assert (after["lima"].soldiers, after.get_owner("quito"), after["quito"].soldiers) == (1, 0, 2)


def test_a_modified_top_die_is_not_sorted_again():
    state = create_state(lima=create_province(0, soldier=3), quito=create_province(1, soldier=2, spy=1))
    after = play_turn(state, {0: [attack("lima", "quito", 2)], 1: [spy("lima")]}, rolls=[4, 4, 3, 3, 1, 6])
    first = after.get_only_event("assaulted").rounds[0]
    assert (first.attackers_lost, first.defenders_lost) == (1, 1)


def test_every_modifier_is_named_and_the_rocket_fires_first():
    state = create_state(
        lima=create_province(0, soldier=2, spy=1, tank=1, drone=2, satellite_offensive=1, rocket=2),
        quito=create_province(1, soldier=1, satellite_defensive=1),
    )
    weather = create_day(
        create_card("attack", 1),
        create_card("defense", 2),
        create_local_event("lima", "attack", -1),
        create_local_event("lima", "defense", 1),
    )
    after = play_turn(state, {0: [spy("quito"), attack("lima", "quito", 1)]}, weather, rolls=[1, 6])
    assault = after.get_only_event("assaulted")
    assert [modifier.cause for modifier in assault.attack_modifiers] == [
        "tank",
        "drone",
        "satellite_offensive",
        "card",
        "local",
    ]
    assert [modifier.cause for modifier in assault.defense_modifiers] == ["card", "sabotage"]
    assert (assault.edge, assault.rocket_destroyed) == (2, "satellite_defensive")
    assert after["lima"].assets == {"tank": 1, "drone": 1, "satellite_offensive": 1, "rocket": 1}


def test_an_empty_province_falls_with_no_dice_drone_or_rocket_and_loses_its_agents_and_plots():
    state = create_state(
        lima=create_province(0, soldier=3, drone=1, rocket=1),
        quito=create_province(1, spy=2, tank=1, plots=[2]),
        cusco=create_province(2),
    )
    after = play_turn(state, {0: [attack("lima", "quito", 2)]})
    assert after["lima"].assets == {"drone": 1, "rocket": 1}
    assert (after.get_pieces("quito"), after["quito"].plots) == ({"soldier": 2, "tank": 1}, ())
    captured = after.get_only_event("captured")
    assert (captured.agents_lost, captured.assets, captured.capital_of) == ({"spy": 2}, {"tank": 1}, 1)


@pytest.mark.parametrize(
    ("assets", "target", "fizzles"),
    [
        ({}, "suva", ["no_ship"]),
        ({"ship": 1}, "suva", []),
        ({"plane": 1}, "suva", []),
        ({"ship": 1}, "apia", ["no_plane"]),
        ({"plane": 1}, "apia", []),
    ],
)
def test_a_strait_takes_a_ship_or_a_plane_and_two_borders_take_a_plane(assets, target, fizzles):
    state = create_state(
        lima=create_province(0, soldier=2, **assets),
        suva=create_province(1),
        apia=create_province(1),
        sea=[("suva", "lima")],
    )
    assert play_turn(state, {0: [attack("lima", target, 1)]}).fizzles == fizzles


def test_the_initiative_strikes_first_and_an_attack_from_the_province_it_took_fizzles():
    state = create_state(
        cali=create_province(0), lima=create_province(0, soldier=2), quito=create_province(1, soldier=3), initiative=1
    )
    after = play_turn(state, {0: [attack("lima", "quito", 1)], 1: [attack("quito", "lima", 2)]}, rolls=[6, 6, 1, 1])
    assert (after.get_owner("lima"), after.fizzles) == (1, ["source_lost"])
