"""A seat's choices, forecast, digest and hints."""

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import DayInputs
from conquest.games.nations.game import GAME
from conquest.games.nations.orders import END
from conquest.games.nations.rules import subjects
from tests.games.nations.builders import FixedDice, build_position


def get_choices(game, *draft, seat=0):
    return GAME.get_choices(game.state, seat, list(draft), DayInputs())


def get_descriptions(game):
    return {action.label: action.why for action in get_choices(game).deeds}


def test_each_territory_in_reach_has_its_price_and_the_reason():
    game = build_position("a - rome ~ sand - utica", Africa="sand utica", romans="rome", punics="utica sand").set_forts(
        sand=2
    )
    takes = [
        action
        for action in get_choices(game.set_seats("romans").begin_turn("romans")).deeds
        if action.order.type == "take"
    ]
    assert [(action.label, action.price, action.why, action.affordable) for action in takes] == [
        ("Take a", 1, "Land beside a capital you hold", True),
        ("Take sand", 30, "Fort, at the foreign price: 2 × 15. A port", False),
    ]


def test_a_draft_preview_does_not_modify_the_state():
    game = build_position("rome - a - b", romans="rome").set_seats("romans").begin_turn("romans", dice=2)
    after = get_choices(game, game.build_order("take", "a"))
    assert (after.accounts[0].left, after.board.holders[game["a"]], after.drafted[0].label) == (2, 0, "Take a")
    assert (game.pool, game.get_holder("a")) == (3, None)


def test_the_accounts_add_up_to_the_pool():
    game = (
        build_position("r1..20 ~ gaul", romans="r1..20", gauls="gaul").give_lands("romans", "gaul").set_seats("romans")
    )
    game.get_nation("romans").savings, game.get_nation("romans").turns_free = 4, 10
    (account,) = get_choices(game.begin_turn("romans", dice=-1), game.build_order("fort", "r2")).accounts
    assert sum(line.amount for line in account.lines) == account.left == 11 + 2 + 2 - 2 - 1 + 4 - 5 - 5


def test_upkeep_that_will_not_be_met_is_warned_of_before_the_turn_ends():
    game = (
        build_position("gaul - rome - hun", romans="rome", gauls="gaul", huns="hun")
        .set_seats("romans")
        .begin_turn("romans", pool=10)
    )
    single, both = (
        get_choices(game, game.build_order("take", "gaul")),
        get_choices(game, *(game.build_order("take", name) for name in ("gaul", "hun"))),
    )
    assert single.forecast.warnings[0].startswith("72% risk: you may miss next turn's upkeep of 5.")
    assert both.forecast.warnings[0].startswith("You will miss next turn's upkeep of 10.")


def test_an_offer_reaches_the_other_seats_inbox_and_asks_it_to_act():
    game = build_position("rome - gaul", romans="rome", gauls="gaul").set_seats("romans", "gauls").begin_turn("romans")
    game.make_offer("alliance", "gauls")
    (message,) = get_choices(game, seat=1).inbox
    assert (message.text, [action.label for action in message.answers]) == (
        "The romans offer the gauls an alliance, with land, income and score shared.",
        ["Accept", "Decline"],
    )
    assert (GAME.get_awaited_seats(game.state), GAME.get_active_seats(game.state)) == ([0], [0, 1])


def test_a_turn_lost_to_the_clock_is_grave_news():
    game = build_position("rome - a - b - gaul, hun - x", romans="rome", gauls="gaul", huns="hun").set_seats("romans")
    game.state = GAME.resolve_turn(game.begin_turn("romans").state, {}, DayInputs(), FixedDice(0)).state
    assert [entry.grave for entry in get_choices(game).digest if "clock" in entry.text] == [True]


def test_the_digest_tells_a_seat_what_was_done_to_it_until_its_turn_ends():
    game = build_position("rome - a - b - gaul, hun - x", romans="rome a b", gauls="gaul", huns="hun").set_seats(
        "romans"
    )
    game.state.to_play = game.get_ids("gauls huns romans")
    game.state = GAME.resolve_turn(game.state, {}, DayInputs(), FixedDice(0)).state
    assert [entry.text for entry in get_choices(game).digest] == ["The gauls take b from the romans."]
    assert get_choices(game).lost == game.get_ids("b")
    game.state = GAME.apply_action(game.state, 0, [END], SeededDice(b"")).state
    assert get_choices(game).digest == []


def test_the_hint_puts_a_seized_capital_first():
    game = (
        build_position("x - a - rome - gaul", romans="rome a", gauls="gaul")
        .give_lands("gauls", "rome")
        .set_seats("romans")
    )
    assert get_choices(game.begin_turn("romans", pool=3)).hint.text == "Retake rome now, or lose it for good."


def test_each_order_says_what_it_would_bring():
    links = "gaul - rome - r1..3 - hun - h, rome - goth - g1..2"
    game = build_position(links, romans="rome r1..3", gauls="gaul", huns="hun h", goths="goth g1..2")
    game.state.secondary.add(game["goth"])
    descriptions = get_descriptions(game.set_border("romans", "r1..2").set_seats("romans").begin_turn("romans"))
    assert descriptions["Take gaul"] == "Capital. It adds 5 a turn to your upkeep"
    assert descriptions["Take hun"] == "Capital. The huns have a turn to retake it"
    assert descriptions["Take goth"] == "Secondary capital. You get 3 territories"
    assert descriptions["Build a fort in r3"] == "Building a fort. The huns would pay 5 to take it, not 1"
    assert descriptions["Extend your border to r3"] == "Once a turn. Your border grows to 4, and earns 1 more a turn"


@pytest.mark.parametrize(("size", "change"), [(3, "rises by 5"), (79, "falls by 3")])
def test_freeing_a_nation_is_weighed_against_what_its_border_earns(size, change):
    game = (
        build_position(f"r1..{size} - gaul", romans=f"r1..{size}", gauls="gaul")
        .give_lands("romans", "gaul")
        .set_seats("romans")
    )
    assert get_descriptions(game.begin_turn("romans", dice=5))["Free the gauls"].endswith(change)


def test_the_computers_answer_is_known_before_the_offer_is_made():
    game = build_position("gaul - r1..5 - hun - h", romans="r1..5", gauls="gaul", huns="hun h").set_seats("romans")
    descriptions = get_descriptions(game.begin_turn("romans"))
    assert descriptions["Ask the gauls to be your vassal"].endswith("They would accept")
    assert descriptions["Ask the huns to be your vassal"] == "They would serve only a neighbour with 6 territories"
    assert descriptions["Offer the huns an alliance"].endswith(
        "earn 3, so the huns need 3 in income and savings, and have 1"
    )


def test_debt_is_warned_of_as_the_end_of_a_nation_with_a_secondary_capital():
    game = build_position("rome - a", romans="rome a").set_seats("romans")
    game.state.secondary.add(game["rome"])
    assert get_choices(game.begin_turn("romans")).forecast.warnings[-1].endswith("which would end your nation.")


def test_a_vassals_forecast_is_what_it_then_gets():
    game = build_position("r1..12 - gaul", romans="r1..12", gauls="gaul").set_seats("romans")
    subjects.create_tie(game.state, game["gauls"], game["romans"], "vassal")
    assert get_choices(game.begin_turn("romans")).forecast.funds == game.end_turn().begin_turn("romans").pool == 3


def test_a_masters_forecast_says_that_tribute_is_to_come():
    game = build_position("rome - gaul", romans="rome", gauls="gaul").set_seats("romans").begin_turn("romans")
    assert not get_choices(game).forecast.is_owed_tribute
    subjects.create_tie(game.state, game["romans"], game["gauls"], "vassal")
    assert get_choices(game).forecast.is_owed_tribute


def test_the_last_turn_has_no_forecast_and_the_hint_says_to_spend():
    game = build_position("rome - a", romans="rome", round=15, options={"scenario": "middle-sea"}).set_seats("romans")
    last = get_choices(game.begin_turn("romans", pool=2))
    assert (last.forecast, last.hint.text.split(".")[0]) == (None, "This is your last turn")


def test_the_digest_tells_of_a_neighbour_that_collapses_into_a_seats_hands():
    game = build_position("a - rome - gaul", romans="rome a", gauls="gaul").set_seats("romans")
    game.state.to_play = game.get_ids("gauls")
    game.state = GAME.resolve_turn(game.state, {}, DayInputs(), FixedDice(-5)).state
    assert "The romans occupy the gauls, from gaul." in [
        entry.text for entry in get_choices(game).digest if entry.grave
    ]


def test_a_vassal_that_breaks_free_is_grave_news():
    game = build_position("a - rome - gaul - g1..5", romans="rome a", gauls="gaul g1..5").set_seats("romans")
    subjects.create_tie(game.state, game["romans"], game["gauls"], "vassal")
    game.state.to_play = game.get_ids("gauls")
    game.state = GAME.resolve_turn(game.state, {}, DayInputs(), FixedDice(0)).state
    assert "The gauls end their tie with the romans." in [
        entry.text for entry in get_choices(game).digest if entry.grave
    ]


def test_the_hint_counts_the_territories_that_would_win():
    game = build_position("r1..4 - e1..7", romans="r1..4", round=3, options={"scenario": "middle-sea"}).set_seats(
        "romans"
    )
    assert get_choices(game.begin_turn("romans", pool=2)).hint.text == "You need 3 more territories to win."
