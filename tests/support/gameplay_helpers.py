"""Playing any game through the real handlers, and verifying its record."""

from conquest.engine.news_inputs import DayInputs
from conquest.games.registry import get_bot_advisor, get_game
from conquest.publish.record import WarRecord
from conquest.store import steps, wars
from conquest_infra.verification.verifier import check_record
from tests.support.handler_harness import generate_salt


def play_move(stack, war_id, players, choose_orders=None):
    """Sends one action or submission for an awaited player. `choose_orders` defaults to the game's bot."""
    war = wars.load_war(war_id)
    game, clients = get_game(war.settings.game), {war.find_seat(player.id): player for player in players}
    seat = next(seat for seat in (*war.clock.active_seats, *war.awaited_seats) if seat in clients)
    choose_orders = choose_orders or get_bot_advisor(game.name).choose_orders
    orders = choose_orders(
        game.state_codec.load(steps.load_latest_step(war).state),
        seat,
        "easy",
        DayInputs(),
        generate_salt().encode(),
        None,
    )
    route = "acts" if seat in war.clock.active_seats else "orders"
    clients[seat].post_action(
        war_id, route, turn=war.progress.turn, salt=generate_salt(), orders=game.orders_codec.dump(orders)
    ).assert_ok()
    stack.run_until_idle()


def play_until_turn(stack, war_id, players, turn, choose_orders=None):
    while wars.load_war(war_id).progress.turn < turn:
        play_move(stack, war_id, players, choose_orders)


def verify_record(stack, war_id):
    record = WarRecord.model_validate_json(stack.read_file(f"/wars/{war_id}/record.json"))
    assert check_record(record).caveats == []
    return record
