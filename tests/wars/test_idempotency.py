"""A salt or a chat key identifies one request: an identical retry succeeds and a different body is rejected."""

import pytest

from conquest.engine.news_inputs import DayInputs
from conquest.games.registry import get_bot_advisor, get_game
from conquest.store import steps, wars
from tests.support.handler_harness import generate_salt


def get_first_act(war_id, players):
    war = wars.load_war(war_id)
    game, seat = get_game(war.settings.game), war.clock.active_seats[0]
    orders = get_bot_advisor(game.name).choose_orders(
        game.state_codec.load(steps.load_latest_step(war).state), seat, "easy", DayInputs(), b"seed", None
    )
    return players[seat], {"turn": war.progress.turn, "salt": generate_salt(), "orders": game.orders_codec.dump(orders)}


@pytest.mark.parametrize("game", ["cube", "domination", "nations", "realms"])
def test_an_act_salt_is_rejected_with_different_orders_or_turn(stack, ada, ben, game):
    war_id = stack.start_war(ada, ben, game=game)
    if game == "domination":
        stack.advance_time(24 * 3600)
    player, body = get_first_act(war_id, [ada, ben])
    response = player.post_action(war_id, "acts", **body).assert_ok()
    revision = wars.load_war(war_id).revision

    for change in ({"orders": []}, {"turn": body["turn"] + 1}):
        reply = player.post_action(war_id, "acts", **body | change)
        assert (reply.status, reply.code) == (409, "salt_reused")
    assert player.post_action(war_id, "acts", **body).assert_ok() == response
    assert wars.load_war(war_id).revision == revision


def test_a_retry_that_arrives_after_a_later_act_is_not_applied_again(stack, ada, ben):
    war_id = stack.start_war(ada, ben, game="realms")
    player, body = get_first_act(war_id, [ada, ben])
    player.post_action(war_id, "acts", **body).assert_ok()
    player.post_action(war_id, "acts", **body | {"salt": generate_salt(), "orders": []}).assert_ok()
    revision = wars.load_war(war_id).revision

    player.post_action(war_id, "acts", **body).assert_ok()
    assert player.post_action(war_id, "acts", **body | {"orders": []}).code == "salt_reused"
    assert wars.load_war(war_id).revision == revision


def test_a_report_salt_is_rejected_in_the_next_turn(stack, ada, ben):
    war_id, salt = stack.start_war(ada, ben), generate_salt()
    receipt = ada.submit_orders(war_id, salt=salt).assert_ok()
    stack.play_turn(war_id, ben)

    response = ada.submit_orders(war_id, salt=salt, turn=2)
    assert (response.status, response.code) == (409, "salt_reused")
    assert ada.submit_orders(war_id, salt=salt, turn=1).assert_ok() == receipt
    assert ada.get_seat(war_id)["report"] is None


def test_a_chat_key_is_rejected_with_different_text(stack, ada, ben):
    war_id, key = stack.start_war(ada, ben), generate_salt()
    response = ada.post_action(war_id, "talk", text="Hello @ben", key=key).assert_ok()

    reply = ada.post_action(war_id, "talk", text="Goodbye", key=key)
    assert (reply.status, reply.code) == (409, "key_reused")
    assert ada.post_action(war_id, "talk", text="Hello @ben", key=key).assert_ok() == response
