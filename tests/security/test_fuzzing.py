"""Schemathesis generates valid and invalid requests from the OpenAPI document, for a player in a live war."""

import json
from urllib.parse import urlencode

import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis import GenerationMode

from conquest_functions.openapi import build_openapi_document

OPERATIONS = [result.ok() for result in schemathesis.openapi.from_dict(build_openapi_document()).get_all_operations()]
SIGN_OUT_ROUTES = ("POST /api/sign-out", "DELETE /api/me")


def test_no_request_gets_a_server_error(stack, ada, ben):
    war = stack.start_war(ada, ben, practice=True, pace={"kind": "epic"})
    cookies, statuses = dict(ada.cookies), set()

    def send_case(case):
        if "war_id" in (case.path_parameters or {}):
            case.path_parameters["war_id"] = war
        ada.cookies = dict(cookies)
        raw = json.dumps(case.body) if isinstance(case.body, dict | list | str | int | float) else None
        response = ada.request(case.method.upper(), f"{case.formatted_path}?{urlencode(case.query or {})}", raw=raw)
        assert response.status < 500
        statuses.add(response.status)

    fuzz_settings = settings(max_examples=12, suppress_health_check=list(HealthCheck))
    for operation in sorted(
        OPERATIONS, key=lambda candidate: (candidate.label in SIGN_OUT_ROUTES, "resign" in candidate.label)
    ):
        strategies = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]
        fuzz_settings(given(strategies[0] | strategies[1])(send_case))()
    assert {200, 404, 409, 422} <= statuses
