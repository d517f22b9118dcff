"""The route for a finished war's analysis. It requires no account."""

from aws_lambda_powertools.event_handler.router import APIGatewayHttpRouter

from conquest.core.model import Model
from conquest.core.scalar_types import SeatIndex
from conquest.wars import analysis_job
from conquest.wars.analysis_job import AnalysisResponse
from conquest_functions.http.app import WarId, get_optional_player_id, get_request_address

router = APIGatewayHttpRouter()


class AnalysisRequest(Model):
    seat: SeatIndex | None = None
    """The seat whose swings and mistakes `html` shows. The default is the caller's."""


@router.post("/api/wars/<war_id>/analysis", summary="A finished war's analysis, which the first request starts")
def request_analysis(war_id: WarId, body: AnalysisRequest) -> AnalysisResponse:
    return analysis_job.request_analysis(war_id, body.seat, get_optional_player_id(router), get_request_address(router))
