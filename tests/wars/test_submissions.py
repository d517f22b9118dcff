"""Submitting orders: receipts, races and secrecy."""

import json
from contextlib import ExitStack

import pytest

from conquest.core.clock import DAY
from conquest.engine.dice import compute_commitment, compute_receipt
from conquest.store import wars
from conquest.store.base import TransactionConflictError
from conquest.wars.resolver import advance_war
from tests.support.handler_harness import generate_salt
from tests.support.races import inject_before


def build_recruit_orders(stack, war, seat, count=2):
    capital = stack.read_war_file(war)["view"]["generals"][seat]["capital"]
    return [{"type": "build", "province": capital, "unit": "soldier", "count": count}]


def test_the_turn_rolls_when_the_last_general_reports(stack, ada, ben):
    war = stack.start_war(ada, ben)
    commitment = stack.read_war_file(war)["commitment"]
    receipt = ada.submit_orders(war, build_recruit_orders(stack, war, 0)).assert_ok()["receipt"]
    stack.run_until_idle()
    assert [seat["receipt"] for seat in stack.read_war_file(war)["seats"]] == [receipt, None]

    stack.play_turn(war, ben)

    step = stack.read_step_file(war, 1)
    assert stack.read_war_file(war)["turn"] == 2
    assert compute_commitment(bytes.fromhex(step["secret"])) == commitment != stack.read_war_file(war)["commitment"]
    assert compute_receipt(bytes.fromhex(step["salts"]["0"]), step["scenario"]["orders"]["0"]) == receipt


def test_refused_orders_lock_nothing_in(stack, ada, ben):
    war = stack.start_war(ada, ben)
    illegal = ada.submit_orders(war, build_recruit_orders(stack, war, 1))
    malformed = ada.submit_orders(war, [{"type": "move", "count": "many"}])
    assert (illegal.status, malformed.status) == (409, 422)
    assert malformed.json["message"].startswith("orders.0")
    ada.submit_orders(war, build_recruit_orders(stack, war, 0)).assert_ok()


def test_a_repeated_submission_gets_the_same_receipt_even_after_the_turn_has_rolled(stack, ada, ben, cy):
    war = stack.start_war(ada, ben, cy)
    body = {"orders": build_recruit_orders(stack, war, 0), "turn": 1, "salt": generate_salt()}
    first = ada.submit_orders(war, **body).assert_ok()
    assert ada.submit_orders(war, **body).assert_ok() == first
    assert ada.submit_orders(war, turn=1).code == "already_reported"
    cy.post_action(war, "resign").assert_ok()
    stack.play_turn(war, ben)
    assert ada.submit_orders(war, **body).assert_ok() == first
    assert ada.get_seat(war)["report"] is None


def test_a_double_click_is_one_submission(stack, ada, ben):
    war = stack.start_war(ada, ben)
    body = {"turn": 1, "salt": generate_salt()}
    version = ada.get_seat(war)["version"]
    with inject_before(wars, "add_submission", by=lambda: ada.submit_orders(war, **body).assert_ok()):
        ada.submit_orders(war, **body).assert_ok()
    assert ada.get_seat(war)["version"] == version + 1


def test_different_orders_from_two_tabs_keep_the_first(stack, ada, ben):
    war = stack.start_war(ada, ben)
    orders = build_recruit_orders(stack, war, 0)
    with inject_before(wars, "add_submission", by=lambda: ada.submit_orders(war, orders).assert_ok()):
        assert ada.submit_orders(war).code == "already_reported"
    assert ada.get_seat(war)["report"]["orders"] == orders


def test_five_seats_that_all_read_before_any_writes_are_all_kept(stack):
    players = [stack.create_player(name) for name in ("Ada", "Ben", "Cy", "Dee", "Eve")]
    war = stack.start_war(*players)

    def submit_from_seat(seat):
        with ExitStack() as race:
            if seat < 4:
                race.enter_context(inject_before(wars, "add_submission", by=lambda: submit_from_seat(seat + 1)))
            players[seat].submit_orders(war, build_recruit_orders(stack, war, seat, count=seat + 1), turn=1).assert_ok()

    submit_from_seat(0)
    stack.run_until_idle()
    orders = stack.read_step_file(war, 1)["scenario"]["orders"]
    assert {seat: seat_orders[0]["count"] for seat, seat_orders in orders.items()} == {
        "0": 1,
        "1": 2,
        "2": 3,
        "3": 4,
        "4": 5,
    }


def test_orders_that_lose_the_race_with_the_timeout_are_refused_and_never_carried_over(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    with inject_before(wars, "add_submission", by=lambda: stack.advance_time(DAY)):
        assert ben.submit_orders(war, build_recruit_orders(stack, war, 1), turn=1).code == "wrong_turn"
    stack.run_until_idle()
    assert (stack.read_war_file(war)["turn"], stack.read_war_file(war)["awaited"]) == (2, [0, 1])
    assert list(stack.read_step_file(war, 1)["salts"]) == ["0"]


def test_orders_that_land_while_the_timeout_is_resolving_count_in_their_own_turn(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    stack.clock.advance(DAY)

    def submit_before_deadline():
        stack.clock.advance(-1)
        ben.submit_orders(war, build_recruit_orders(stack, war, 1), turn=1).assert_ok()
        stack.clock.advance(1)

    with inject_before(wars, "save_war", by=submit_before_deadline):
        advance_war(war)
    stack.run_until_idle()
    assert (stack.read_war_file(war)["turn"], stack.read_war_file(war)["awaited"]) == (2, [0, 1])
    assert list(stack.read_step_file(war, 1)["salts"]) == ["0", "1"]


def test_two_resolvers_roll_one_turn(stack, ada, ben):
    war = stack.start_war(ada, ben)
    ada.submit_orders(war).assert_ok()
    ben.submit_orders(war).assert_ok()
    winner = []
    with inject_before(wars, "save_war", by=lambda: winner.append(advance_war(war))):
        loser = advance_war(war)
    assert loser.progress.turn == 2
    assert loser.secrets == winner[0].secrets


def test_a_write_is_retried_after_a_transaction_conflict(stack, ada, ben):
    war = stack.start_war(ada, ben)

    def raise_conflict():
        raise TransactionConflictError

    with inject_before(wars, "add_submission", by=raise_conflict):
        ada.submit_orders(war).assert_ok()
    assert wars.load_war(war).awaited_seats == [1]


def test_nothing_sealed_reaches_a_rival_or_a_stranger(stack, ada, ben):
    war = stack.start_war(ada, ben)
    stack.play_turn(war, ada, ben)
    stranger = stack.create_guest()
    sockets = [stack.watch_topic(war, ben), stack.watch_topic(war)]
    salt = generate_salt()
    ada.submit_orders(war, build_recruit_orders(stack, war, 0, count=3), salt=salt).assert_ok()
    stack.advance_time(60)
    for reader in (ben, stranger):
        for path in (f"/api/wars/{war}/seat", "/api/me/wars", "/api/me"):
            reader.get(path)
        reader.post_action(war, "choices", orders=[])
        reader.submit_orders(war, turn=1)

    def dump_readable_text():
        return " ".join(
            [*stack.read_all_files().values(), *ben.response_bodies, *stranger.response_bodies, json.dumps(sockets)]
        )

    secrets = [salt, wars.load_war(war).secrets.next_secret, '"unit":"soldier","count":3']
    assert [secret for secret in secrets if secret in dump_readable_text()] == []
    stack.play_turn(war, ben)
    assert [secret for secret in secrets if secret in dump_readable_text()] == secrets


@pytest.mark.parametrize("turn", [-1, 0, 2, 10**30])
def test_orders_for_another_turn_are_refused(stack, ada, ben, turn):
    assert ada.submit_orders(stack.start_war(ada, ben), turn=turn).code == "wrong_turn"
