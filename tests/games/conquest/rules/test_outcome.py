from tests.games.conquest.builders import attack, create_neutral, create_province, create_state, play_turn


def test_an_eliminated_generals_schemes_go_and_their_purse_stays():
    state = create_state(
        lima=create_province(0, soldier=2, plots=[1, 2]),
        quito=create_province(1),
        cali=create_neutral(pushes=[1]),
        cusco=create_province(2),
        probes={0: [1, 2], 1: [0]},
        purse=(50, 5),
    )
    after = play_turn(state, {0: [attack("lima", "quito", 1)]})
    assert (after.get_probes(0), after.get_probes(1), after["lima"].plots, after["cali"].influence) == (
        (2,),
        (),
        (2,),
        (),
    )
    assert (after.get_purse(1), after.state.initiative, after.filter_events("won")) == ((50, 5), 2, [])


def test_the_last_general_standing_has_won_and_holds_the_initiative():
    after = play_turn(
        create_state(lima=create_province(0, soldier=2), quito=create_province(1)), {0: [attack("lima", "quito", 1)]}
    )
    assert (after.get_only_event("won").seat, after.state.find_winner(), after.state.initiative) == (0, 0, 0)
