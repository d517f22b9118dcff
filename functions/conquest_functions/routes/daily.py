"""Routes for the daily games. Every response is the player's complete view of both games."""

from datetime import date
from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import Field, StringConstraints

from conquest.core.model import Model
from conquest.daily import service
from conquest.daily.models import CLUE_COUNT, HEADLINE_COUNT
from conquest.daily.views import DailyGamesResponse
from conquest_functions.http.app import get_optional_player_id, require_player

router = APIGatewayHttpRouter()


class MarcoGuessRequest(Model):
    day: date
    city: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=100)]


class ClueGuessRequest(MarcoGuessRequest):
    clue: Annotated[int, Field(ge=0, lt=CLUE_COUNT, strict=True)]


class FakeGuessRequest(Model):
    day: date
    headline: Annotated[int, Field(ge=0, lt=HEADLINE_COUNT, strict=True)]


@router.get("/api/daily", summary="Today's games, as far as you have played them")
def get_daily_games() -> DailyGamesResponse:
    return service.get_daily_games(get_optional_player_id(router))


@router.post("/api/daily/marco/tries", summary="Name the city that is blanked out of a clue")
def guess_clue(body: ClueGuessRequest) -> DailyGamesResponse:
    return service.try_clue(require_player(router).id, body.day, body.clue, body.city)


@router.post("/api/daily/marco/guess", summary="Say where Marco is hiding")
def guess_marco(body: MarcoGuessRequest) -> DailyGamesResponse:
    return service.guess_marco(require_player(router).id, body.day, body.city)


@router.post("/api/daily/bullshit/call", summary="Call one headline the fake")
def guess_fake_headline(body: FakeGuessRequest) -> DailyGamesResponse:
    return service.call_fake(require_player(router).id, body.day, body.headline)
