"""Plays Conquest turns through the real handlers, with bot orders so that dice are rolled."""

from conquest.core import entropy
from conquest.engine.news_inputs import DayInputs
from conquest.games.conquest.game import GAME
from conquest.games.registry import get_bot_advisor
from conquest.store import steps, wars


def play_bot_turns(stack, war_id, players, turns=1):
    """Submits an easy bot's orders for each awaited seat. `players` is in seat order."""
    for _ in range(turns):
        war = wars.load_war(war_id)
        state = GAME.state_codec.load(steps.load_latest_step(war).state)
        for seat in war.awaited_seats:
            orders = get_bot_advisor("conquest").choose_orders(
                state, seat, "easy", DayInputs(), entropy.draw_bytes(32, "bot_seed"), None
            )
            players[seat].submit_orders(war_id, GAME.orders_codec.dump(orders), turn=war.progress.turn).assert_ok()
        stack.run_until_idle()
