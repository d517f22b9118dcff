"""What one move costs in Lambda invocations, and the responses and updates that make further requests unnecessary."""

import pytest

from conquest.publish import websocket
from conquest.store import accounts, alerts, wars
from conquest.store.models.alerts import AlertPreferences, Contact
from conquest.wars import previews
from tests.support import handler_harness
from tests.support.gameplay_helpers import play_move, play_until_turn
from tests.support.handler_harness import generate_salt
from tests.support.relay_helpers import share_seat

PACE = {"kind": "blitz", "turns": None, "turn_minutes": 1440}
GAMES = ["domination", "cube", "nations"]


@pytest.fixture
def invoked(monkeypatch):
    """The name of each handler that is invoked."""
    names, invoke = [], handler_harness.invoke_handler
    monkeypatch.setattr(
        handler_harness, "invoke_handler", lambda name, event: names.append(name) or invoke(name, event)
    )
    return names


def start_playing(stack, ada, ben, game):
    """Returns the war's id, the player who has the move, and the other player."""
    war_id = stack.start_war(ada, ben, game=game, pace=PACE, practice=True)
    play_until_turn(stack, war_id, [ada, ben], 2)
    return (war_id, ada, ben) if wars.load_war(war_id).awaited_seats == [0] else (war_id, ben, ada)


def send_suggestion(player, war_id, query="", salt=None):
    orders = player.post_action(war_id, "suggestion").assert_ok()["orders"]
    body = {"turn": wars.load_war(war_id).progress.turn, "salt": salt or generate_salt(), "orders": orders}
    return player.post(f"/api/wars/{war_id}/acts{query}", body).assert_ok(), body


def list_seat_updates(messages):
    return [message["seat_update"] for message in messages if "seat_update" in message]


@pytest.mark.parametrize(
    ("game", "has_alerts", "expected_max_count"),
    [("domination", True, 3), ("cube", True, 3), ("nations", False, 3), ("nations", True, 4)],
)
def test_no_move_of_two_turns_exceeds_its_invocation_count(
    stack, ada, ben, invoked, game, has_alerts, expected_max_count
):
    """In Nations the computer's nations move after a seat's turn, and their step has a stream record of its own."""
    war_id, _, _ = start_playing(stack, ada, ben, game)
    if has_alerts:
        alerts.save_contact(ada.id, Contact(preferences=AlertPreferences(mail=True)))
    for player in (ada, ben):
        stack.watch_topic(war_id, player)
    counts = []
    while wars.load_war(war_id).progress.turn < 4:
        invoked.clear()
        play_move(stack, war_id, [ada, ben])
        counts.append(len(invoked))
        assert has_alerts or "notifier" not in invoked
    assert max(counts) == expected_max_count


@pytest.mark.parametrize("game", [*GAMES, "realms"])
def test_an_actions_response_equals_what_the_page_would_request_next(stack, ada, ben, game):
    war_id, mover, _ = start_playing(stack, ada, ben, game)
    if game == "realms":
        mover = ada
    response, _ = send_suggestion(mover, war_id)

    assert response["preview"] == mover.post_action(war_id, "choices", orders=[]).assert_ok()
    assert response["seat"] == mover.get_seat(war_id)
    position = mover.get(f"/api/wars/{war_id}/view?after={response['after']}").assert_ok()
    assert (response["step"], response["view"]) == (position["step"], position["view"])
    assert [step for step in response["log"] if step["number"] > response["after"]] == position["log"]
    assert response["wars"] is None


def test_a_retry_after_later_steps_claims_no_step_for_its_log(stack, ada, ben):
    war_id, mover, _ = start_playing(stack, ada, ben, "cube")
    first, body = send_suggestion(mover, war_id)
    play_move(stack, war_id, [ada, ben])
    retry = mover.post_action(war_id, "acts", **body).assert_ok()
    assert retry["log"] == first["log"]
    assert retry["after"] == retry["step"] == first["step"] + 1


def test_the_action_that_ends_a_turn_lists_the_players_wars_on_request(stack, ada, ben):
    war_id, mover, _ = start_playing(stack, ada, ben, "cube")
    response, _ = send_suggestion(mover, war_id, "?with_wars=true")
    assert response["wars"] == mover.get("/api/me/wars?finished=false").assert_ok()["wars"] != []


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_gets_its_own_view_and_choices_before_the_war_file(stack, ada, ben, cy, game):
    war_id, mover, other = start_playing(stack, ada, ben, game)
    step = wars.load_war(war_id).progress.step
    messages, *spectator_messages = (stack.watch_topic(war_id, client) for client in (other, cy, None))
    send_suggestion(mover, war_id)
    stack.run_until_idle()

    updates, position = list_seat_updates(messages), other.get(f"/api/wars/{war_id}/view?after={step}").assert_ok()
    assert [entry for update in updates for entry in update["log"]] == position["log"]
    assert updates[0]["after"] == step
    assert updates[-1]["view"] == position["view"]
    assert updates[-1]["preview"] == other.post_action(war_id, "choices", orders=[]).assert_ok()
    kinds = [key for message in messages for key in ("seat_update", "pointer") if key in message]
    assert kinds == ["seat_update", "pointer"] * len(updates)
    assert list(map(list_seat_updates, spectator_messages)) == [[], []]


@pytest.mark.parametrize(("page_count", "expected_count"), [(1, 0), (2, 1)])
def test_the_mover_gets_an_update_only_if_a_second_page_is_open(stack, ada, ben, page_count, expected_count):
    war_id, mover, _ = start_playing(stack, ada, ben, "cube")
    pages = [stack.watch_topic(war_id, mover) for _ in range(page_count)]
    send_suggestion(mover, war_id)
    stack.run_until_idle()
    assert [len(list_seat_updates(messages)) for messages in pages] == [expected_count] * page_count


@pytest.mark.parametrize("reason", ["signed out", "banned"])
def test_a_socket_that_outlives_its_session_gets_no_private_data(stack, ada, ben, reason):
    war_id, mover, other = start_playing(stack, ada, ben, "domination")
    messages = stack.watch_topic(war_id, other)
    if reason == "banned":
        account = accounts.find_account(other.id)
        accounts.save_account(account, account.copy_with(status="banned"))
    else:
        other.post("/api/sign-out").assert_ok()
    send_suggestion(mover, war_id)
    stack.run_until_idle()
    assert list_seat_updates(messages) == []
    assert any("pointer" in message for message in messages)


def test_a_member_who_is_removed_from_a_shared_seat_gets_no_further_update(stack, ada, ben, cy):
    war_id, mover, other = start_playing(stack, ada, ben, "domination")
    share_seat(stack, war_id, other, cy)
    messages = stack.watch_topic(war_id, cy)
    send_suggestion(mover, war_id)
    stack.run_until_idle()
    assert len(list_seat_updates(messages)) == 1

    other.request("DELETE", f"/api/wars/{war_id}/relay/members/{cy.id}").assert_ok()
    stack.run_until_idle()
    messages.clear()
    send_suggestion(mover, war_id)
    stack.run_until_idle()
    assert list_seat_updates(messages) == []
    assert any("pointer" in message for message in messages)


def test_an_update_too_large_for_a_frame_is_omitted(stack, ada, ben, monkeypatch):
    war_id, mover, other = start_playing(stack, ada, ben, "cube")
    messages = stack.watch_topic(war_id, other)
    monkeypatch.setattr(websocket, "MAX_FRAME_BYTES", 100)
    send_suggestion(mover, war_id)
    stack.run_until_idle()
    assert [set(message) for message in messages[1:] if "talk" not in message] == [{"war", "version"}]


def test_a_turn_of_submissions_sends_no_seat_update(stack, ada, ben):
    war_id = stack.start_war(ada, ben)
    messages = stack.watch_topic(war_id, ada)
    stack.play_turn(war_id, ada, ben)
    assert list_seat_updates(messages) == []


def test_a_secret_action_costs_two_invocations(stack, ada, ben, invoked):
    war_id = stack.start_war(ada, ben, game="realms", pace=PACE)
    invoked.clear()
    ada.post_action(war_id, "acts", turn=1, salt=generate_salt(), orders=[]).assert_ok()
    stack.run_until_idle()
    assert invoked == ["api", "resolver"]


def test_only_the_actor_is_told_the_salt_of_a_secret_action(stack, ada, ben):
    war_id = stack.start_war(ada, ben, game="realms", pace=PACE)
    actor_messages, recipient_messages = stack.watch_topic(war_id, ada), stack.watch_topic(war_id, ben)
    salt = generate_salt()
    orders = [{"type": "gift", "to": 1, "coins": 1, "beans": 0, "riel": 0}]
    ada.post_action(war_id, "acts", turn=1, salt=salt, orders=orders).assert_ok()
    assert actor_messages[1:] == [{"war": war_id, "private": 1, "salt": salt}]
    assert recipient_messages[1:] == [{"war": war_id, "private": 1}]


def test_a_move_is_accepted_and_published_although_its_choices_fail(stack, ada, ben, monkeypatch):
    war_id, mover, other = start_playing(stack, ada, ben, "cube")
    messages = stack.watch_topic(war_id, other)
    monkeypatch.setattr(previews, "compute_choices", lambda *_: 1 / 0)
    response, _ = send_suggestion(mover, war_id)
    stack.run_until_idle()

    assert [update["preview"] for update in (response, *list_seat_updates(messages))] == [None, None]
    assert stack.read_war_file(war_id)["step"] == response["step"]
    assert stack.isolated_failures == ["preview", "preview"]
    stack.isolated_failures.clear()


def test_a_bot_moves_although_publishing_fails(stack, ada, monkeypatch):
    war_id = stack.start_war(ada, bots=["easy"], game="cube", pace=PACE, practice=True)
    play_until_turn(stack, war_id, [ada], 2)
    response, _ = send_suggestion(ada, war_id)
    monkeypatch.setattr("conquest.wars.publishing.publish_war", lambda *_: 1 / 0)
    assert handler_harness.invoke_handler("resolver", {"Records": stack.take_stream_records()})["batchItemFailures"]
    assert wars.load_war(war_id).progress.step == response["step"] + 1


def test_a_move_is_published_although_the_next_step_fails(stack, ada, monkeypatch):
    war_id = stack.start_war(ada, bots=["easy"], game="cube", pace=PACE, practice=True)
    play_until_turn(stack, war_id, [ada], 2)
    response, _ = send_suggestion(ada, war_id)
    monkeypatch.setattr("conquest.wars.resolver._play_bot", lambda *_: 1 / 0)
    assert handler_harness.invoke_handler("resolver", {"Records": stack.take_stream_records()})["batchItemFailures"]
    assert stack.read_war_file(war_id)["step"] == response["step"]
