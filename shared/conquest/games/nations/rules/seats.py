"""Assigns nations to seats, and handles votes and resignations. The computer plays all other nations."""

from statistics import median

from conquest.games.nations.rules import offers, scoring
from conquest.games.nations.rules.order_handler import require
from conquest.games.nations.state import GameState


def get_awaited_seat(state: GameState) -> int | None:
    if state.outcome:
        return None
    if state.choosing:
        return state.choosing[0]
    if state.turns and state.is_to_move(state.turn.nation):
        return state.find_seat(state.turn.nation)
    return None


def get_nation(state: GameState, seat: int) -> int | None:
    """The seat's nation, or the nation that it coalesced into."""
    nation = state.players[seat].nation
    return None if nation is None else state.get_successor(nation)


def list_available_nations(state: GameState, seat: int) -> list[int]:
    """Initially any free nation. After the seat's nation falls, only those of at most the median size."""
    player, nation = state.players[seat], get_nation(state, seat)
    if player.resigned or state.round < state.scenario.selection_round:
        return []
    if nation is None and state.choosing and not state.is_choosing(seat):
        return []
    if nation is not None and state.nations[nation].status == "free":
        return []
    taken = {get_nation(state, other) for other, other_player in enumerate(state.players) if not other_player.resigned}
    taken |= {other_player.next_nation for other_player in state.players}
    sizes = {other: state.count_earth_lands(other) for other in state.list_free_nations()}
    limit = median(sizes.values()) if sizes and nation is not None else len(state.map)
    return [other for other, size in sizes.items() if size <= limit and other not in taken]


def choose_nation(state: GameState, seat: int, nation: int) -> None:
    require(nation in list_available_nations(state, seat), "nation_not_open", "You cannot take that nation now.")
    if state.is_choosing(seat):
        _assign_nation(state, seat, nation)
        finish_selection(state)
    else:
        state.players[seat].next_nation = nation
        state.choosing = [other for other in state.choosing if other != seat]


def finish_selection(state: GameState) -> None:
    state.choosing.pop(0)
    _skip_seats_without_options(state)


def start_selection(state: GameState) -> None:
    """Called at the start of each round. A seat is awaited once per fall, and can still choose later."""
    for seat in state.choosing_order:
        player = state.players[seat]
        requested, player.next_nation = player.next_nation, None
        if requested is not None and state.nations[requested].status == "free":
            _assign_nation(state, seat, requested)
        nation = get_nation(state, seat)
        status = "absent" if nation is None else state.nations[nation].status
        if state.round >= state.scenario.selection_round:
            if status not in ("free", player.asked_when) and not player.resigned:
                state.choosing.append(seat)
            player.asked_when = status
    _skip_seats_without_options(state)


def vote_to_end(state: GameState, seat: int) -> None:
    """Voting again withdraws the vote."""
    player = state.players[seat]
    player.would_end = not player.would_end
    state.log_event("would_end" if player.would_end else "would_go_on", player.nation, amount=seat)
    _end_if_agreed(state)


def resign_seat(state: GameState, seat: int) -> None:
    player = state.players[seat]
    player.resigned, player.next_nation = True, None
    state.log_event("resigned", player.nation, amount=seat)
    state.choosing = [other for other in state.choosing if other != seat]
    _skip_seats_without_options(state)
    for offer in list(state.offers):
        offers.answer_for_computer_nations(state, offer)
    _end_if_agreed(state)


def _assign_nation(state: GameState, seat: int, nation: int) -> None:
    previous_nation = state.players[seat].nation
    state.players[seat].nation, state.players[seat].asked_when = nation, "free"
    state.players[seat].digest = []
    state.log_event("picked", nation, amount=seat)
    for offer in [offer for offer in state.offers if previous_nation in offer.awaiting]:
        offers.answer_for_computer_nations(state, offer)


def _skip_seats_without_options(state: GameState) -> None:
    while state.choosing and not list_available_nations(state, state.choosing[0]):
        state.choosing.pop(0)


def _end_if_agreed(state: GameState) -> None:
    if not state.outcome and all(player.resigned or player.would_end for player in state.players):
        scoring.end_game(state, "resigned" if all(player.resigned for player in state.players) else "agreed")
