"""Bot seats reuse the computer player. They also choose a nation, answer offers and vote."""

from copy import deepcopy

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import BotAdvisor, BotLevel
from conquest.games.nations.orders import BareOrder, NationOrder, Order
from conquest.games.nations.rules import scoring, seats
from conquest.games.nations.rules.computer.nation_selection import evaluate_nation
from conquest.games.nations.rules.computer.turn import play_turn
from conquest.games.nations.rules.offers import get_computer_answer
from conquest.games.nations.state import GameState

MIDDLE_SEA_WIN_COUNTS = {"Hittites": 39, "Bulgars": 29, "Carthaginians": 16, "Egyptians": 13, "Franks": 10}
"""The five nations with most wins in 120 games between normal computer nations."""


class NationsAdvisor:
    def choose_orders(
        self, state: GameState, seat: int, level: BotLevel, day: DayInputs, seed: bytes, last_turn: int | None
    ) -> list[Order]:
        if answers := _answer_offers(state, seat, level):
            return answers
        if seats.get_awaited_seat(state) != seat:
            return []
        if _should_vote_to_end(state, seat):
            return [BareOrder(type="vote_to_end")]
        if state.choosing:
            return [NationOrder(type="choose", nation=_choose_nation(state, seat, level, seed))]
        return play_turn(deepcopy(state), level)


def _choose_nation(state: GameState, seat: int, level: BotLevel, seed: bytes) -> int:
    """Hard takes the best available nation, normal one of the best three, and easy one of the worse half."""
    nations = sorted(seats.list_available_nations(state, seat), key=lambda nation: -evaluate_nation(state, nation))
    if state.round == 1 and state.scenario.map == "middle-sea":
        nations.sort(key=lambda nation: -MIDDLE_SEA_WIN_COUNTS.get(state.get_name(nation), 0))
    candidates = {"easy": nations[len(nations) // 2 :], "normal": nations[:3], "hard": nations[:1]}[level]
    return candidates[int.from_bytes(seed) % len(candidates)]


def _answer_offers(state: GameState, seat: int, level: BotLevel) -> list[Order]:
    return [
        get_computer_answer(state, nation, offer, level)
        for offer in state.offers
        for nation in offer.awaiting
        if state.find_seat(nation) == seat
    ]


def _should_vote_to_end(state: GameState, seat: int) -> bool:
    """True if another seat has voted to end the game and would not win by it."""
    voters = [other for other, player in enumerate(state.players) if player.would_end]
    if not voters or seat in voters:
        return False
    ranks = scoring.compute_ranks(state)
    return any((nation := seats.get_nation(state, voter)) is not None and ranks[nation] > 1 for voter in voters)


ADVISOR: BotAdvisor[GameState, list[Order]] = NationsAdvisor()
