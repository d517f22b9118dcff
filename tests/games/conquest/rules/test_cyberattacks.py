from tests.games.conquest.builders import (
    build,
    buy,
    create_card,
    create_day,
    create_province,
    create_state,
    cyber,
    play_turn,
)


def create_duel(**details):
    return create_state(
        lima=create_province(0, hacker=1), quito=create_province(1, hacker=1), purse=(100, 100), **details
    )


def test_the_first_cyberattack_probes_and_a_second_that_turn_fizzles():
    after = play_turn(create_duel(), {0: [cyber(1), cyber(1)], 1: [buy("quito", "tank")]})
    assert (after.get_probes(0), after.fizzles) == ((1,), ["second_cyberattack"])
    assert "tank" in after.get_pieces("quito")


def test_a_breach_wipes_the_drawn_order_and_never_a_cyberattack():
    orders = {0: [cyber(1)], 1: [cyber(0), buy("quito", "tank"), buy("quito", "ship")]}
    after = play_turn(create_duel(probes={0: [1]}), orders, picks=[1])
    wipe = after.get_only_event("breached").wipe
    assert (wipe.draw, wipe.among, wipe.index, wipe.order) == (1, 2, 2, buy("quito", "ship"))
    assert (after.get_probes(0), after.get_probes(1), after["quito"].assets) == ((), (0,), {"tank": 1})


def test_a_breach_with_nothing_to_wipe_is_spent_without_a_draw():
    after = play_turn(create_duel(probes={0: [1]}), {0: [cyber(1)]})
    assert (after.get_probes(0), after.get_only_event("breached").wipe) == ((), None)


def test_two_breaches_under_a_card_wipe_two_different_orders():
    state = create_state(
        lima=create_province(0, hacker=1),
        quito=create_province(1, hacker=1),
        cusco=create_province(2),
        purse=(100, 100),
    )
    orders = {0: [cyber(2)], 1: [cyber(2)], 2: [buy("cusco", "tank"), buy("cusco", "ship")]}
    after = play_turn(state, orders, create_day(create_card("cyber")), picks=[0, 0])
    assert [(entry.wipe.index, entry.wipe.among) for entry in after.filter_events("breached")] == [(0, 2), (1, 1)]


def test_a_hacker_cannot_act_in_the_turn_of_recruitment():
    state = create_state(lima=create_province(0), quito=create_province(1), purse=(100, 100))
    assert play_turn(state, {0: [build("lima", "hacker"), cyber(1)]}).fizzles == ["no_hacker"]
