"""Handles one recorded event in a cold interpreter, replaying recorded AWS responses, and prints the CPU time.

The `floor` variant runs in the same bundle with the same process settings. It imports the same libraries and makes the
same calls without the product's logic. The `rules` variant adds only a turn of Conquest, from and to JSON.
"""

import importlib
import os
import pickle
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from conquest.core.process_tuning import tune_process

CONTEXT = SimpleNamespace(function_name="cold", memory_limit_in_mb=1024, invoked_function_arn="", aws_request_id="1")


def run_built_variant(function, event, calls):
    response = importlib.import_module(f"conquest_functions.{function}").handler(event, CONTEXT)
    assert response.get("statusCode", 200) == 200, response
    assert not response.get("batchItemFailures"), response


def run_usual_variant(function, event, calls):
    from aws_lambda_powertools import Tracer

    tracer = Tracer(disabled=True)  # It loads X-Ray's SDK, and sends nothing.
    from conquest.games.registry import GAME_NAMES, get_bot_advisor, get_game

    importlib.import_module("conquest.orchestration.change_handler")
    for name in GAME_NAMES:
        get_game(name)
        get_bot_advisor(name)
    tracer.capture_method(run_built_variant)(function, event, calls)


def run_floor_variant(function, event, calls):
    import botocore.session
    import pydantic
    import pynamodb.models  # noqa: F401
    from aws_lambda_powertools import Logger

    class Body(pydantic.BaseModel):
        turn: int

    def make_calls():
        session = botocore.session.get_session()
        clients = {service: session.create_client(service) for service in {call.service for call in calls}}
        for call in list(calls):
            clients[call.service]._make_api_call(call.operation, call.arguments)

    Logger()
    if function == "resolver":
        import jinja2

        jinja2.Template("{{ turn }}").render(Body(turn=1))
        make_calls()
        return

    from aws_lambda_powertools.event_handler import APIGatewayHttpResolver

    app = APIGatewayHttpResolver(enable_validation=True)

    @app.post("/api/wars/<war>/orders")
    def submit(war: str, body: Body) -> Body:
        make_calls()
        return body

    assert app.resolve(event, CONTEXT)["statusCode"] == 200


def run_rules_variant(function, event, calls, stored_turn):
    run_floor_variant(function, event, calls)
    from conquest.engine.dice import SeededDice
    from conquest.engine.news_inputs import DayInputs
    from conquest.games.conquest.game import GAME

    state, orders, day = stored_turn
    orders = {seat: GAME.orders_codec.load(seat_orders) for seat, seat_orders in orders.items()}
    step = GAME.resolve_turn(GAME.state_codec.load(state), orders, DayInputs.model_validate(day), SeededDice(b""))
    GAME.state_codec.dump(step.state)
    GAME.events_codec.dump(step.events)


def main(variant, function, recording):
    if variant != "usual":
        tune_process()
    from botocore.awsrequest import AWSResponse
    from botocore.handlers import BUILTIN_HANDLERS

    environment, recorded_at, event, calls, stored_turn = pickle.loads(Path(recording).read_bytes())
    os.environ.update(environment)
    time.time = lambda: recorded_at  # The recording's clock was advanced, and whether a turn is due depends on it.

    def replay_response(model, **_):
        call = next(call for call in calls if call.operation == model.name)
        calls.remove(call)
        return AWSResponse("", call.status, {}, None), call.reply

    BUILTIN_HANDLERS.append(("before-call", replay_response))
    run_variant = {
        "built": run_built_variant,
        "usual": run_usual_variant,
        "floor": run_floor_variant,
        "rules": partial(run_rules_variant, stored_turn=stored_turn),
    }[variant]
    run_variant(function, event, calls)
    assert not calls, [call.operation for call in calls]
    print(time.process_time())
