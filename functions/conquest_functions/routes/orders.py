"""The order submission route."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter
from pydantic import JsonValue

from conquest.core.model import Model
from conquest.core.scalar_types import TurnNumber
from conquest.wars import submissions
from conquest_functions.http.app import Salt, WarId, require_player

router = APIGatewayHttpRouter()


class SubmitOrdersRequest(Model):
    turn: TurnNumber
    salt: Salt
    orders: JsonValue


class ReceiptResponse(Model):
    turn: TurnNumber
    receipt: str
    orders: JsonValue
    """The orders exactly as they were hashed for `receipt`, with defaults filled in."""


@router.post("/api/wars/<war_id>/orders", summary="Lock in this turn's orders")
def submit_orders(war_id: WarId, body: SubmitOrdersRequest) -> ReceiptResponse:
    submission = submissions.submit_orders(
        war_id, require_player(router).id, body.turn, bytes.fromhex(body.salt), body.orders
    )
    return ReceiptResponse(turn=body.turn, receipt=submission.receipt, orders=submission.orders)
