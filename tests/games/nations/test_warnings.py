"""Forfeit warnings, the alien threat, and hints."""

import pytest

from conquest.games.nations.definitions.state_models import Invasion
from conquest.games.nations.events import Event
from conquest.games.nations.game import GAME
from conquest.games.nations.rules import invasion, scoring
from tests.games.nations.builders import build_position
from tests.games.nations.test_choices import get_choices
from tests.games.nations.test_diplomacy import add_alliance
from tests.games.nations.test_properties import play_rich_game

MIDDLE_SEA = {"scenario": "middle-sea"}
ORDER_TYPE_BY_HINT_TEXT = {
    "Retake": "take",
    "put your secondary capital": "place_capital",
    "may put it elsewhere": "place_capital",
    "a full capital before": "revamp",
    "Take it, and": "take",
    "Tap a price": "take",
    "take the cheapest": "take",
    "afford a spaceport": "spaceport",
    "ICBM": "bombard",
    "to damage it": "damage",
    "on the Moon, is empty": "take",
    "Freed as a satellite": "release",
    "if you asked": "offer",
    "would ally": "offer",
    "A fort there": "fort",
    "a fort would": "fort",
    "Extend your border": "extend",
    "yours to keep": "take",
    "is a port": "take",
    "Every territory scores": "take",
}


def get_warnings(game, seat=0):
    return {action.label: action.warning for action in get_choices(game, seat=seat).deeds if action.warning}


def create_invasion(alien_lands=""):
    game = build_position("rome - r2 - gaul - a1..20", romans="rome r2", gauls="gaul", round=30).set_seats("romans")
    game.open_moon("rome").state.invasion = Invasion(began_in=25, waves=1, strength=60)
    game.get_nation("aliens").status = "free"
    invasion.add_ship(game.state, 1)
    return game.give_lands("aliens", alien_lands)


def test_surrender_and_a_losing_vote_say_that_they_forfeit():
    game = build_position("gaul - r1..3", gauls="gaul", romans="r1..3").set_seats("gauls").begin_turn("gauls")
    warnings = get_warnings(game)
    assert warnings.keys() == {"Surrender to the romans", "Vote to end the game now"}
    assert all(text.startswith("This forfeits the game") for text in warnings.values())
    assert "ranked #2" in warnings["Vote to end the game now"]


def test_a_vote_is_a_risk_while_another_seat_has_not_voted_and_none_for_the_leader():
    game = build_position("gaul - r1..3", gauls="gaul", romans="r1..3").set_seats("gauls", "romans").begin_turn("gauls")
    assert get_warnings(game)["Vote to end the game now"].startswith("This can forfeit")
    assert get_warnings(game, seat=1) == {}


@pytest.mark.parametrize(("is_secondary", "expected"), [(True, {"rome"}), (False, set())])
def test_a_strike_that_ends_the_nation_says_so(is_secondary, expected):
    game = build_position("rome - r2 - r3 - gaul", romans="rome r2 r3", gauls="gaul").set_seats("romans")
    game.state.silos = [game["r2"]]
    game.state.secondary = {game["rome"]} if is_secondary else set()
    strikes = get_choices(game.begin_turn("romans", dice=5, pool=100)).salvos
    assert {game.state.map[land].name for strike in strikes for land in strike.warnings} == expected


def test_ending_the_turn_with_no_site_for_a_capital_says_that_it_forfeits():
    game = build_position("hun - rome - gaul - g2", romans="rome", gauls="gaul g2", huns="hun").set_seats("romans")
    game.give_lands("romans", "gaul").give_lands("huns", "rome").begin_turn("romans", dice=5)
    assert get_warnings(game)["End the turn"].startswith("This forfeits the game")
    assert game.end_turn().get_nation("romans").status == "occupied"


def test_giving_a_rival_the_winning_territory_says_so():
    game = build_position("gaul - g2 - r1..3", gauls="gaul g2", romans="r1..3", options=MIDDLE_SEA).set_seats("gauls")
    assert "more than half the map" in get_warnings(game.begin_turn("gauls"))["Offer g2 to the romans"]


def test_leaving_a_winning_alliance_says_so():
    game = build_position("gaul - r1..3", gauls="gaul", romans="r1..3", options=MIDDLE_SEA).set_seats("gauls")
    assert (
        "forfeits a win" in get_warnings(add_alliance(game, "gauls romans").begin_turn("gauls"))["Leave the alliance"]
    )


def test_the_view_reports_the_aliens_arrival_and_their_approach_to_victory():
    game = create_invasion("a1..2")
    assert scoring.get_winning_size(game.state) == 13
    assert not GAME.get_view(game.state, None).alien_threat.is_urgent
    game.state.round = 26
    arrival = GAME.get_view(game.state, None).alien_threat
    assert (arrival.is_urgent, arrival.text.startswith("The Hozzlerns have arrived.")) == (True, True)
    threat = GAME.get_view(create_invasion("a1..9").state, None).alien_threat
    assert threat.is_urgent
    assert threat.text.startswith("The Hozzlerns are close to winning. They hold 9 of the 13 territories")


def test_the_aliens_arrival_opens_the_digest():
    game = create_invasion()
    game.state.players[0].digest = [Event("wave", game["aliens"], amount=3, detail="60")]
    assert [line.grave for line in get_choices(game).digest] == [True]


@pytest.mark.parametrize(
    ("has_silo", "pool", "expected"), [(True, 40, "fire an ICBM"), (False, 40, "damage it"), (True, 0, "End the turn")]
)
def test_the_hint_on_ships_names_an_attack_that_the_nation_can_make(has_silo, pool, expected):
    game = create_invasion()
    game.state.silos = [game["r2"]] * has_silo
    game.get_nation("romans").savings = 10
    assert expected in get_choices(game.begin_turn("romans", pool=pool)).hint.text


@pytest.mark.parametrize(("scenario", "round_", "step_count"), [("middle-sea", 4, 150), ("world", 22, 30)])
def test_every_hint_advises_an_order_that_the_seat_can_afford(scenario, round_, step_count):
    checked_count = 0
    for played in play_rich_game(scenario, round_, 3, step_count):
        state = played.step.state
        for seat in GAME.get_awaited_seats(state):
            choices = GAME.get_choices(state, seat, [], None)
            orders, hint = [action.order for action in choices.deeds if action.affordable], choices.hint
            for text, order_type in ORDER_TYPE_BY_HINT_TEXT.items():
                if text in hint.text:
                    matching = [order for order in orders if order.type == order_type]
                    sites = {getattr(order, "territory", None) for order in matching}
                    is_located = hint.place in sites or hint.place is None or order_type == "place_capital"
                    assert hint.order in matching if hint.order else matching and is_located, hint
                    checked_count += 1
    assert checked_count > 3
