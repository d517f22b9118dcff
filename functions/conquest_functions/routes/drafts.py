"""Routes for a seat's saved draft, and for the preview that can save it in the same request."""

from contextlib import suppress
from typing import Annotated

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import JsonValue, StringConstraints

from conquest.core.errors import RequestError
from conquest.core.model import Model
from conquest.core.scalar_types import TurnNumber
from conquest.orchestration.draft_views import ChoicesResponse, DraftResponse, build_draft_response, load_draft_response
from conquest.store import wars
from conquest.store.models.war import War
from conquest.wars import absence, drafts, guards, previews
from conquest_functions.http.app import Salt, WarId, require_player

router = APIGatewayHttpRouter()


class SaveDraftRequest(Model):
    turn: TurnNumber
    salt: Salt
    orders: JsonValue
    submit_at_deadline: bool = False
    base_version: Annotated[str, StringConstraints(max_length=64)] | None = None
    """The `version` that was last read. If given, the save is refused when the stored draft has changed since."""


class ChoicesRequest(Model):
    orders: JsonValue
    save: SaveDraftRequest | None = None
    """Saved if the preview succeeds. A refusal does not fail the preview: `draft` then shows what is stored."""


def _save_draft(war: War, player: str, body: SaveDraftRequest) -> DraftResponse:
    draft = drafts.save_draft(
        war,
        player,
        body.turn,
        body.salt,
        body.orders,
        submit_at_deadline=body.submit_at_deadline,
        base_version=body.base_version,
    )
    # Otherwise the table could replace a draft that is set to be played with a stand-in's orders.
    if draft.submit_at_deadline and absence.is_replaceable(war, guards.require_seat(war, player)):
        absence.record_return(war.id, player)
    return build_draft_response(war, player, draft)


@router.get("/api/wars/<war_id>/draft", summary="Your saved draft, and your teammates' orders")
def get_draft(war_id: WarId) -> DraftResponse:
    player = require_player(router).id
    return load_draft_response(wars.load_war(war_id), player)


@router.put("/api/wars/<war_id>/draft", summary="Save your draft")
def save_draft(war_id: WarId, body: SaveDraftRequest) -> DraftResponse:
    player = require_player(router).id
    return _save_draft(wars.load_war(war_id), player, body)


@router.post("/api/wars/<war_id>/choices", summary="What you can add to a draft, and what it will do")
def get_choices(war_id: WarId, body: ChoicesRequest) -> ChoicesResponse:
    player = require_player(router).id
    return build_choices_response(wars.load_war(war_id), player, body)


def build_choices_response(war: War, player: str, body: ChoicesRequest) -> ChoicesResponse:
    choices = previews.get_choices(war, player, body.orders)
    saved = None
    if body.save:
        with suppress(RequestError):
            saved = _save_draft(war, player, body.save)
    return ChoicesResponse(
        turn=war.progress.turn,
        choices=choices.model_dump(mode="json", by_alias=True),
        draft=saved or load_draft_response(war, player),
    )
