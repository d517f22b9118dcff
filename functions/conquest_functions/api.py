"""Every route of the API. In the stack, the orders route is served by its own small function."""

import importlib
import pkgutil
from typing import Any

from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id
from conquest_functions import routes
from conquest_functions.http import app as http_app

app = http_app.create_app()
for module in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}."):
    app.include_router(importlib.import_module(module.name).router)


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> dict[str, Any]:
    return http_app.handle_request(app, event, context)
