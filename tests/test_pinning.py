"""Tests get a fixed start time and seeded dice; the product by default gets neither."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from conquest.core import clock, entropy
from conquest.games.registry import get_game
from conquest.wars import dice_secrets
from tests.support.http_client import HttpPlayer
from tests.support.local_server import run_local_server
from tests.support.pinning import START_TIME, pin_entropy


def test_the_clock_is_pinned_without_a_fixture():
    assert clock.now() == START_TIME


def test_each_wars_secrets_are_independent_of_thread_order():
    def draw_secrets(war_id):
        return dice_secrets.generate_secrets(get_game("conquest"), war_id)

    war_ids = [f"war-{index}" for index in range(50)]
    pin_entropy("seed")
    expected = list(map(draw_secrets, war_ids))
    pin_entropy("seed")
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(draw_secrets, reversed(war_ids))) == expected[::-1]
    assert len(set(expected)) == len(war_ids)


def test_a_recomputed_turn_gets_the_same_next_secret():
    game = get_game("conquest")
    spent = dice_secrets.generate_secrets(game, "war")
    assert dice_secrets.advance_secrets(spent, game) == dice_secrets.advance_secrets(spent, game) != spent


def test_the_default_entropy_source_ignores_the_test_variables():
    command = [
        sys.executable,
        "-c",
        "from conquest.core import entropy; print(entropy.draw_hex(32, 'next_secret', 'war'))",
    ]
    environment = {"TEST_SEED": "1", "TEST_PROCESS_SEED": "1"}
    outputs = {subprocess.check_output(command, env=environment, text=True).strip() for _ in range(2)}
    assert len(outputs | {entropy.draw_hex(32, "next_secret", "war")}) == 3


def play_one_turn():
    pin_entropy("seed")
    with run_local_server() as site:
        assert clock.to_local_date(site.now()) == clock.to_local_date(START_TIME)
        ada = HttpPlayer(site, "Ada")
        war = ada.start_war(bots=["easy"])
        ada.submit_orders(war)
        pointer = ada.read_war_file(war)
        return war, pointer["turn"], pointer["commitment"], pointer["view"]


def test_two_servers_with_one_seed_play_the_same_war():
    assert play_one_turn() == play_one_turn()
