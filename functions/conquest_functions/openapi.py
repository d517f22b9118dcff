"""Builds the OpenAPI document, including the schemas of the public files and of each game's payloads."""

import json
from typing import Any

from pydantic import TypeAdapter

from conquest.engine.map_models import Map
from conquest.games.registry import GAME_NAMES, get_game, get_glossary
from conquest.publish.chat import ChatPage, PublicChat
from conquest.publish.models import PublicLobby, PublicStep, PublicWar, SubmissionStatus
from conquest_functions.api import app
from conquest_functions.http.errors import ErrorResponse, InternalErrorResponse

SCHEMA_REF_PREFIX = "#/components/schemas/"
FILE_SCHEMAS_USED_BY_ROUTES = ("PublicStep", "Standing")
"""Powertools drops their null defaults, which would make those fields optional in the generated TypeScript types."""
CLIENT_ERROR_RESPONSE = {
    "description": "Refused: 401 no player, 404 not there, 409 not allowed, 422 malformed, 429 past a limit",
    "content": {"application/json": {"schema": {"$ref": f"{SCHEMA_REF_PREFIX}ErrorResponse"}}},
}
INTERNAL_ERROR_RESPONSE = {
    "description": "An unexpected failure. The request may or may not have taken effect",
    "content": {"application/json": {"schema": {"$ref": f"{SCHEMA_REF_PREFIX}InternalErrorResponse"}}},
}


def build_openapi_document() -> dict[str, Any]:
    spec: dict[str, Any] = json.loads(app.get_openapi_json_schema(title="Conquest", version="1"))
    schemas = spec["components"]["schemas"]
    for name, schema in _build_non_route_schemas().items():
        if name in FILE_SCHEMAS_USED_BY_ROUTES or name not in schemas:
            schemas[name] = schema
    for unused in ("HTTPValidationError", "ResponseValidationError", "ValidationError"):
        schemas.pop(unused, None)
    for operations in spec["paths"].values():
        for operation in operations.values():
            operation["responses"].pop("422", None)
            operation["responses"]["4XX"] = CLIENT_ERROR_RESPONSE
            operation["responses"]["500"] = INTERNAL_ERROR_RESPONSE
    spec["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    spec["security"] = [{"token": []}, {}]
    return spec


def _build_non_route_schemas() -> dict[str, Any]:
    adapters: dict[str, TypeAdapter[Any]] = {
        model.__name__: TypeAdapter(model)
        for model in (
            ErrorResponse,
            InternalErrorResponse,
            PublicWar,
            SubmissionStatus,
            PublicStep,
            PublicLobby,
            PublicChat,
            ChatPage,
            Map,
        )
    }
    for game in map(get_game, GAME_NAMES):
        adapters |= {
            f"{game.title}Options": game.options_codec.adapter,
            f"{game.title}Orders": game.orders_codec.adapter,
            f"{game.title}Events": game.events_codec.adapter,
            f"{game.title}View": TypeAdapter(game.view_type),
            f"{game.title}Choices": TypeAdapter(game.choices_type),
            f"{game.title}Glossary": TypeAdapter(type(get_glossary(game.name))),
        }
    root_schemas, definitions = TypeAdapter.json_schemas(
        [(name, "serialization", adapter) for name, adapter in adapters.items()],
        ref_template=SCHEMA_REF_PREFIX + "{model}",
    )
    return {**{name: schema for (name, _), schema in root_schemas.items()}, **definitions["$defs"]}
