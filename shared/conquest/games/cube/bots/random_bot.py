"""Chooses random legal Cube orders from the offered choices."""

from random import Random

from conquest.engine.news_inputs import DayInputs
from conquest.engine.protocol import RandomBot
from conquest.games.cube.choices.builder import build_choices
from conquest.games.cube.orders import ChooseHome, OfferCubeDraw, Order, PlacePiece, SelectPiece, SurrenderPieces
from conquest.games.cube.state import GameState

DRAW_OR_SURRENDER_PROBABILITY = 0.02
CONTINUE_PROBABILITY = 0.8


def choose_random_orders(state: GameState, seat: int, day: DayInputs, rng: Random) -> list[Order]:
    choices = build_choices(state, seat, [])
    if choices.homes:
        return [ChooseHome(face=rng.choice(choices.homes))]
    if choices.may_offer_draw and rng.random() < DRAW_OR_SURRENDER_PROBABILITY:
        return [OfferCubeDraw()]
    draft: list[Order] = (
        [SurrenderPieces()] if choices.may_surrender and rng.random() < DRAW_OR_SURRENDER_PROBABILITY else []
    )
    while choices.lacks or rng.random() < CONTINUE_PROBABILITY:
        if choices.places:
            draft.append(PlacePiece(space=rng.choice(choices.places), unit=rng.choice(state.options.allowed_units)))
        elif choices.may_select:
            draft.append(SelectPiece(space=rng.choice(sorted(state.list_spaces(seat)))))
        elif choices.piece and (
            option_groups := [group for group in (choices.piece.moves, choices.piece.strikes) if group]
        ):
            draft += rng.choice([option.orders for option in rng.choice(option_groups)])
        else:
            break
        choices = build_choices(state, seat, draft)
    return draft


RANDOM_BOT: RandomBot[GameState, list[Order]] = choose_random_orders
