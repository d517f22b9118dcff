"""Boards and wars for measuring the bots against the baseline bots."""

from random import Random

from conquest.engine.dice import SeededDice
from conquest.engine.news_inputs import Board, DayInputs, UnsuitableBoardError, Yield
from conquest.engine.protocol import SetupInput
from conquest.engine.self_play import play_game
from conquest.games.conquest.bots.advisor import ADVISOR
from conquest.games.conquest.definitions.options import ConquestOptions
from conquest.games.conquest.game import GAME
from conquest.games.conquest.state import GameState, General, Province
from tests.games.conquest.bots.baseline_bots import BASELINE_BOTS


def create_grid_board(width, height, rng, *, wraps):
    """A ring, if it wraps. About one border in eight is a sea lane."""
    cells = [(x, y) for x in range(width) for y in range(height)]
    pairs = [((x, y), ((x + 1) % width, y)) for x, y in cells if wraps or x + 1 < width]
    pairs += [((x, y), (x, y + 1)) for x, y in cells if y + 1 < height]
    borders = [("p{}-{}".format(*a), "p{}-{}".format(*b)) for a, b in pairs]
    yields = {f"p{x}-{y}": Yield(money=rng.randint(6, 14), energy=rng.randint(2, 6)) for x, y in cells}
    return Board(provinces=yields, borders=borders, sea_lanes=[pair for pair in borders if rng.random() < 0.125])


SHAPES = [(12, 1, True), (4, 3, False), (6, 2, True), (4, 4, True), (5, 4, False)]


def create_grid_state(number, seats=2):
    """`number` seeds the board and selects its shape from SHAPES."""
    rng, (width, height, wraps) = Random(number), SHAPES[number % len(SHAPES)]
    while True:
        board = create_grid_board(width * seats // 2, height, rng, wraps=wraps)
        try:
            return GAME.create_initial_state(
                ConquestOptions(), SetupInput(seats, SeededDice(rng.randbytes(32)), board=board)
            )
        except UnsuitableBoardError:
            continue


SMALL_BOARDS = {
    "corridor": ("ab bc cd de ef fg", ("ab", "gf")),
    "ring": ("ab bc cd de ef fg gh ha", ("abh", "edf")),
    "square": ("ab bc de ef gh hi ad dg be eh cf fi", ("abd", "ihf")),
    "islands": ("ab ac bd cd ef eg fh gh d~e b~g", ("abc", "hfg")),
    "hub": ("ab ac bd cd de df dg dh eg fh gi hi", ("abc", "igh")),
    "face to face": ("ab ac de df be cf", ("abc", "def")),
}
"""Small boards as (borders, starts). ~ marks a sea lane, and each start lists its capital first."""


def create_small_board_state(number):
    rng = Random(number)
    border_text, starts = list(SMALL_BOARDS.values())[number % len(SMALL_BOARDS)]
    yields, neutrals = (rng.randint(8, 12), rng.randint(3, 5)), rng.choice((1, 2, 2, 4))
    provinces = {id_: Province(None, *yields, {"soldier": neutrals}) for id_ in sorted(set(border_text) - set(" ~"))}
    for seat, start in enumerate(starts):
        provinces |= {id_: Province(seat, *yields, {"soldier": 1}) for id_ in start}
        provinces[start[0]].units = {"soldier": 4, "diplomat": 1, "spy": 1}
    borders = tuple((pair[0], pair[-1]) for pair in border_text.split())
    lanes = tuple((pair[0], pair[-1]) for pair in border_text.split() if "~" in pair)
    return GameState([General(start[0], 100, 40) for start in starts], provinces, borders, lanes)


def play_war(
    initial_state, players, number, last_turn=15, get_day=lambda turn: DayInputs(), advise=ADVISOR.choose_orders
):
    """Returns every step of a war. `players` names a bot level or a baseline bot for each seat."""

    def choose_orders(state, seat, day, seed):
        if players[seat] in BASELINE_BOTS:
            return BASELINE_BOTS[players[seat]](state, seat, Random(seed))
        return advise(state, seat, players[seat], day, seed, last_turn)

    return list(play_game(GAME, initial_state, choose_orders, str(number).encode(), last_turn, get_day))


def get_winners(steps):
    return [standing.seat for standing in GAME.get_standings(steps[-1].step.state) if standing.rank == 1]
