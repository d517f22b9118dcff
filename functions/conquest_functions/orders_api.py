"""Serves only the order submission route, in its own function so that its cold start is short."""

from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest_functions.http import app as http_app
from conquest_functions.routes.orders import router

app = http_app.create_app()
app.include_router(router)


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return http_app.handle_request(app, event, context)
