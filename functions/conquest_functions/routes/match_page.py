"""The route that answers all of a match page's first requests. AWS charges more for a request than for its reads."""

from contextlib import suppress

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from conquest.chat.inbox import Inbox, find_short_inbox
from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.core.scalar_types import StepNumber
from conquest.orchestration.draft_views import ChoicesResponse
from conquest.orchestration.player_views import (
    PlayerWar,
    SeatResponse,
    ViewResponse,
    build_seat_response,
    build_view_response,
    load_player_wars,
    load_steps_after,
)
from conquest.store import chat_users, wars
from conquest.wars import guards
from conquest_functions.http.app import WarId, require_player
from conquest_functions.routes.drafts import ChoicesRequest, build_choices_response

router = APIGatewayHttpRouter()


class MatchPageResponse(Model):
    seat: SeatResponse
    view: ViewResponse | None
    """None unless `after` is given."""
    choices: ChoicesResponse | None
    """For an empty draft. None unless the war awaits the seat, or if the preview is refused."""
    wars: list[PlayerWar]
    """The caller's unfinished wars."""
    muted: list[str]
    inbox: Inbox | None
    """None if it has many messages."""


@router.get("/api/wars/<war_id>/page", summary="Your seat, view, choices, wars, mutes and inbox")
def get_match_page(war_id: WarId, after: StepNumber | None = None) -> MatchPageResponse:
    player, war = require_player(router).id, wars.load_war(war_id)
    choices = None
    if guards.require_seat(war, player) in war.awaited_seats:
        with suppress(RequestError):
            choices = build_choices_response(war, player, ChoicesRequest(orders=[]))
    return MatchPageResponse(
        seat=build_seat_response(war, player),
        view=None if after is None else build_view_response(war, player, load_steps_after(war, after)),
        choices=choices,
        wars=load_player_wars(player, include_finished=False),
        muted=chat_users.list_muted_players(player),
        inbox=find_short_inbox(war, player),
    )
