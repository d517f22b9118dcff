"""Alliances, subjects, gifts and offers."""

import pytest

from conquest.engine.dice import SeededDice
from conquest.engine.narration.text import to_plain_text
from conquest.engine.news_inputs import DayInputs
from conquest.games.nations.bots.advisor import ADVISOR
from conquest.games.nations.definitions.state_models import Alliance, Invasion, Station
from conquest.games.nations.game import GAME
from conquest.games.nations.narration.event_text import EventFormatter
from conquest.games.nations.rules import income, upkeep
from tests.games.nations.builders import build_position


def add_alliance(game, names, since=4):
    game.state.alliances.append(Alliance(game.get_ids(names), since))
    return game


def build_neighbor_position(irish=3, scots=3, **overrides):
    return build_position(
        f"x - i1..{irish} - s1..{scots} - rome", irish=f"i1..{irish}", scots=f"s1..{scots}", romans="rome", **overrides
    )


def test_incomes_of_ten_and_fifteen_can_ally_only_if_the_smaller_has_saved():
    game = build_neighbor_position(30, 20).begin_turn("irish")
    assert game.get_price("offer", kind="alliance", nation="scots") == "unequal"
    game.get_nation("scots").savings = 1
    assert game.make_offer("alliance", "scots").state.turn.over
    assert game.end_turn().get_nation("scots").savings == 1 + 7


def test_a_founder_must_have_spent_nothing():
    assert (
        build_neighbor_position()
        .begin_turn("irish")
        .take_lands("x")
        .get_price("offer", kind="alliance", nation="scots")
        == "already_spent"
    )


def test_allies_divide_their_joint_income_after_the_dice():
    game = add_alliance(build_neighbor_position(30, 30), "irish scots").set_forts(i1=3)
    assert game.begin_turn("irish", dice=-2).pool == 11


def test_allied_borders_are_added_before_the_three_tenths():
    game = (
        add_alliance(build_neighbor_position(), "irish scots").set_border("irish", "i1..3").set_border("scots", "s1..3")
    )
    assert income.sum_entries(income.list_main_income(game.state, 0, game.state.get_lands(0, 1))) == 3 + 1


def test_unspent_points_pass_whole_to_the_next_ally_and_halved_from_the_last():
    game = (
        add_alliance(build_neighbor_position(), "irish scots")
        .begin_turn("irish", pool=7)
        .end_turn()
        .begin_turn("scots")
    )
    assert game.pool == 2 + 7
    assert game.end_turn().get_nation("irish").savings == 4


def test_allies_attack_from_and_build_in_each_others_land_and_cannot_attack_each_other():
    game = add_alliance(build_neighbor_position(), "irish scots").begin_turn("irish")
    assert [game.get_price("take", "rome"), game.get_price("fort", "s2"), game.get_price("take", "s2")] == [
        5,
        5,
        "friendly",
    ]


@pytest.mark.parametrize(("members", "bills"), [(2, [5, 2, 3, 4]), (3, [4, 1, 2, 3]), (4, [3, 1, 2, 2])])
def test_allies_each_pay_a_share_of_a_station_a_silo_and_occupations_at_home_and_abroad(members, bills):
    nations = {name: f"{name}1" for name in "abcd"}
    game = build_position("gaul - a1 - b1 - c1 - d1 - utica", Africa="utica", **nations, gauls="gaul", punics="utica")
    add_alliance(game.give_lands("a", "gaul utica"), " ".join("abcd"[:members]))
    game.state.silos, game.state.stations = [game["a1"]], [Station(1, game["b"])]
    assert [bill.amount for bill in upkeep.list_bills(game.state, game["a"])] == bills


@pytest.mark.parametrize(("version", "expected"), [(2, "alliance_full"), (3, 0)])
def test_an_alliance_admits_a_fifth_member_from_version_3(version, expected):
    game = build_position("a1 - b1 - c1 - d1 - e1", version=version, **{name: f"{name}1" for name in "abcde"})
    assert add_alliance(game, "a b c d").begin_turn("a").get_price("offer", kind="alliance", nation="e") == expected


def test_five_allies_coalesce_into_a_nation_whose_border_pays_sixty_percent():
    game = build_position("a1 - b1 - c1 - d1 - e1", **{name: f"{name}1" for name in "abcde"})
    add_alliance(game, "a b c d").begin_turn("a").make_offer("alliance", "e").end_turn()
    assert game.state.get_team(0) == game.get_ids("a b c d e")
    game.state.round, game.state.invasion = 14, Invasion(began_in=13)
    game.begin_turn("a", pool=5).make_offer("coalesce", "b").end_turn()
    assert (game.get_nation("a").made_of, game.begin_turn("a").pool) == (5, 3 + 3)


@pytest.mark.parametrize(
    ("kind", "level", "attacked_in", "expected"),
    [
        ("alliance", "normal", 2, "alliance from the irish. “You attacked us too recently.”"),
        ("alliance", "hard", 0, "alliance from the irish. “Allies share their score, and yours is lower than ours.”"),
        ("vassal", "easy", 0, "vassalage from the irish. “We serve only a nation three times our size.”"),
        (
            "satellite",
            "hard",
            0,
            "satellite status from the irish. “No free nation gives up two thirds of its points.”",
        ),
    ],
)
@pytest.mark.parametrize("is_seated", [False, True])
def test_the_computer_and_a_bot_say_why_they_decline(kind, level, attacked_in, expected, is_seated):
    game = build_neighbor_position(3, 4, options={"computer_level": "normal" if is_seated else level})
    game.get_nation("scots").attacked_in[game["irish"]] = attacked_in
    game.set_seats(*["irish", "scots"][: 1 + is_seated]).begin_turn("irish").make_offer(kind, "scots")
    events = game.state.log
    if is_seated:
        orders = ADVISOR.choose_orders(game.state, 1, level, DayInputs(), b"", None)
        events = GAME.apply_action(game.state, 1, orders, SeededDice(b"")).events
    text = to_plain_text(EventFormatter(game.state.map_data).format_events(events[-1:]))
    assert text == f"The scots decline an offer of {expected}"


def test_a_war_set_up_under_version_2_stores_no_decline_reason():
    game = build_neighbor_position(version=2).begin_turn("irish").make_offer("satellite", "scots")
    assert GAME.events_codec.dump(game.state.log)[-1] == {
        "kind": "declined",
        "nation": 1,
        "other": 0,
        "place": None,
        "amount": 0,
        "detail": "satellite",
    }


def test_an_ally_whose_capital_falls_is_occupied_at_once_and_may_rejoin_without_the_test():
    game = build_position("i1..20 - a - s - rome", irish="i1..20", scots="s a", romans="rome")
    add_alliance(game, "irish scots").begin_turn("romans", pool=5).take_lands("s")
    assert (game.get_nation("scots").status, game.get_holder("a"), game.state.alliances) == ("occupied", "irish", [])
    game.apply_order("release", nation="scots").end_turn().begin_turn("scots").make_offer("alliance", "irish")
    assert game.state.get_team(0) == [0, 1]


def test_leaving_is_a_first_order_and_spares_the_old_allies_that_turn():
    game = add_alliance(build_neighbor_position(), "irish scots").begin_turn("scots").apply_order("leave_alliance")
    assert (game.state.alliances, game.get_price("take", "i3")) == ([], "friendly")
    assert game.end_turn().begin_turn("scots").get_price("take", "i3") == 1


def add_tie(game, tie):
    game.get_nation("scots").master, game.get_nation("scots").tie = game["irish"], tie
    return game


def test_a_vassal_keeps_half_and_its_master_gets_the_rest_whole():
    game = add_tie(build_neighbor_position(10, 5), "vassal").set_border("irish", "i1..10")
    assert game.begin_turn("scots").pool == 1
    assert game.end_turn().begin_turn("irish").pool == 8 + 2


@pytest.mark.parametrize(("tie", "expected"), [("satellite", 3), ("dependency", 10)])
def test_what_other_subjects_keep_of_ten(tie, expected):
    game = add_tie(build_neighbor_position(3, 20), tie).begin_turn("scots")
    assert (game.pool, game.get_nation("irish").savings) == (expected, 10 - expected)


def test_with_no_link_only_the_latest_tribute_is_kept_and_is_paid_when_they_link():
    game = add_tie(build_position("i - gap - s1..8", irish="i", scots="s1..8"), "vassal")
    game.begin_turn("scots", pool=0).end_turn().begin_turn("scots", pool=0).end_turn()
    assert game.begin_turn("irish").pool == 1
    assert game.take_lands("gap").end_turn().begin_turn("irish").pool == 1 + 2


def test_a_subjects_land_joins_up_its_masters_who_may_fortify_it():
    game = add_tie(build_position("i - s - a - j", irish="i j", scots="s a"), "vassal").begin_turn("irish")
    assert (game.pools, game.get_price("fort", "a"), game.get_price("take", "a")) == ([1], 5, "friendly")


def test_a_tie_ends_with_the_turn():
    game = add_tie(build_neighbor_position(), "vassal").begin_turn("scots").apply_order("end_tie", nation="irish")
    assert game.get_price("take", "i3") == "friendly"
    assert game.end_turn().get_nation("scots").master is None


def test_a_gift_is_halved_unless_it_goes_to_a_master():
    game = add_tie(build_neighbor_position(), "vassal").begin_turn("scots", pool=10)
    before = game.get_nation("irish").savings
    game.apply_order("give", nation="irish", points=5).apply_order("give", nation="romans", points=5)
    assert (game.get_nation("irish").savings - before, game.get_nation("romans").savings) == (5, 2)


def test_given_land_is_left_out_of_one_income():
    game = build_neighbor_position(3, 2).begin_turn("irish")
    assert game.get_price("offer", "i1", kind="land", nation="scots") == "own_capital"
    assert game.get_price("offer", "i2", kind="land", nation="scots") == "not_linked"
    game.make_offer("land", "scots", "i3").end_turn()
    assert (game.begin_turn("scots").pool, game.end_turn().begin_turn("scots").pool) == (1, 2)


def test_the_computer_refuses_a_recent_attacker_and_serves_only_a_neighbour_three_times_its_size():
    game = build_neighbor_position()
    game.get_nation("scots").attacked_in[game["irish"]] = 1
    assert game.begin_turn("irish").make_offer("alliance", "scots").make_offer("vassal", "scots").state.list_friends(
        0
    ) == [0]
    assert (
        build_neighbor_position(9, 3).begin_turn("irish").make_offer("vassal", "scots").get_nation("scots").tie
        == "vassal"
    )
    assert game.get_price("offer", kind="alliance", nation="aliens") == "aliens_refuse"


def test_a_seat_answers_off_turn_and_the_alliance_takes_its_founders_next_turn():
    game = (
        build_neighbor_position()
        .set_seats("irish", "scots")
        .begin_turn("irish", pool=0)
        .make_offer("alliance", "scots")
        .end_turn()
    )
    game.apply_order("answer", by="scots", offer=1, accept=True)
    assert game.state.alliances == []
    assert (game.begin_turn("irish").state.get_team(0), game.state.turn.over) == ([0, 1], True)


def test_an_accepted_offer_is_checked_again():
    game = (
        build_neighbor_position()
        .set_seats("irish", "scots")
        .begin_turn("irish")
        .make_offer("land", "scots", "i3")
        .end_turn()
    )
    game.apply_order("answer", by="scots", offer=1, accept=True).give_lands("romans", "i3").begin_turn("irish")
    assert (game.get_holder("i3"), game.state.offers) == ("romans", [])


def test_an_unanswered_offer_lapses_after_two_rounds():
    game = (
        build_neighbor_position()
        .set_seats("irish", "scots")
        .begin_turn("irish")
        .make_offer("alliance", "scots")
        .end_turn()
    )
    assert [len(game.advance_round().state.offers) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize(("nations", "bonus"), [(2, 8), (3, 10), (5, 12)])
def test_a_coalesced_border_of_twenty(nations, bonus):
    game = build_neighbor_position(20).set_border("irish", "i1..20")
    game.get_nation("irish").made_of = nations
    assert game.begin_turn("irish").pool == 10 + bonus


def test_a_coalesced_pair_counts_as_two_in_an_alliance():
    game = add_alliance(build_neighbor_position(), "irish scots").give_lands("irish", "rome")
    game.get_nation("irish").made_of = 2
    assert [bill.amount for bill in upkeep.list_bills(game.state, 0)] == [2]


def test_an_old_alliance_coalesces_against_the_aliens_and_outlives_a_capital():
    game = add_alliance(build_position("i - s - rome", round=14, irish="i", scots="s", romans="rome"), "irish scots")
    assert (
        game.set_seats("irish").begin_turn("irish", pool=5).get_price("offer", kind="coalesce", nation="scots")
        == "too_early"
    )
    game.state.invasion = Invasion(began_in=13)
    game.make_offer("coalesce", "scots")
    assert (game.pool, game.get_land_names("irish"), game.state.get_border(0)) == (
        0,
        {"i", "s"},
        set(game.get_ids("i s")),
    )
    game.end_turn().begin_turn("romans", pool=5).take_lands("s")
    assert (game.state.list_own_capitals(0), game["s"] in game.state.capitals) == ([game["i"]], False)
