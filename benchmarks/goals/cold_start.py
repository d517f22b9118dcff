"""CPU time from a cold interpreter to the first response of the Orders and Resolver bundles."""

import copy
import os
import pickle
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from botocore.handlers import BUILTIN_HANDLERS
from pydantic.alias_generators import to_snake

from benchmarks.goals.harness import run_harness
from benchmarks.goals.pages import FivePlayerWar
from benchmarks.goals.report import GoalResult
from conquest.games.conquest.game import GAME
from conquest.publish.renderer import COMPILED_DIRECTORY
from conquest_infra.bundle import build_bundle
from tests.deployment.bundles import PYTHON, run_isolated
from tests.games.conquest.random_wars import play_random_war
from tests.support.reference import ROOT

FUNCTIONS = ("OrdersApi", "Resolver")
REPEATS = 7
BOTOCORE_DATA = "Layer/python/botocore/data"


def build_stored_turn():
    """Returns the (state, orders, day) of a third turn of five generals, as JSON."""
    turn = play_random_war(seed=0, seats=5, turns=3)[-1]
    orders = {seat: GAME.orders_codec.dump(seat_orders) for seat, seat_orders in turn.orders.items()}
    return GAME.state_codec.dump(turn.before), orders, turn.day.model_dump(mode="json")


def record_invocations(directory):
    """Pickles the event and AWS calls of the last submission of turn 3 and of its resolution, with cold caches."""
    calls, stored_turn = [], build_stored_turn()

    def record_call(model, http_response, parsed, context, **_):
        arguments = {name: b"" if name == "Body" else value for name, value in context["arguments"].items()}
        call = {"service": model.service_model.service_name, "operation": model.name, "arguments": arguments}
        calls.append(SimpleNamespace(**copy.deepcopy(call | {"reply": parsed}), status=http_response.status_code))

    BUILTIN_HANDLERS.append(("after-call", record_call))
    with run_harness() as harness:
        from conquest.core import aws
        from conquest.publish import dispatch_pages
        from conquest.store import steps, wars

        war = FivePlayerWar(harness)
        for _ in range(2):
            war.play_turn()
        for function in map(harness.runtime.functions.get, FUNCTIONS):

            def invoke_and_record(event, *arguments, function=function, invoke=function.invoke):
                for cached in (
                    aws.get_parameter,
                    steps._fetch_step,
                    steps._fetch_war_map,
                    dispatch_pages.build_headline,
                ):
                    cached.cache_clear()
                turn = wars.load_war(war.id).progress.turn
                calls.clear()
                response = invoke(event, *arguments)
                made_calls = list(calls)
                if function.name != "Resolver" or wars.load_war(war.id).progress.turn > turn:
                    environment = harness.runtime.stack.get_environment()
                    recording = (environment, harness.runtime.clock(), event, made_calls, stored_turn)
                    (directory / f"{function.name}.pickle").write_bytes(pickle.dumps(recording))
                return response

            function.invoke = invoke_and_record
        for page in war.pages:
            page.client.submit_orders(war.id, war.choose_orders(page)).assert_ok()
        harness.run_until_idle("Resolver")


def build_variants(directory):
    os.environ["CONQUEST_NATIVE_WHEELS"] = "1"
    for name in ("Layer", *FUNCTIONS):
        build_bundle(name, directory / "built" / name, PYTHON)
    shutil.copytree(
        directory / "built", directory / "usual", ignore=shutil.ignore_patterns("__pycache__", COMPILED_DIRECTORY)
    )
    shutil.rmtree(directory / "usual" / BOTOCORE_DATA)
    shutil.copytree(str(files("botocore") / "data"), directory / "usual" / BOTOCORE_DATA)
    shutil.copytree(ROOT / "build/peers/tracer", directory / "usual/Layer/python", dirs_exist_ok=True)


def measure_cold_start_ms(directory, function, variant):
    code = f"sys.path.append({str(Path(__file__).parent)!r}); import first_response; "
    code += f"first_response.main({variant!r}, {to_snake(function)!r}, {str(directory / f'{function}.pickle')!r})"
    output = run_isolated(directory / ("usual" if variant == "usual" else "built"), function, code)
    return float(output.splitlines()[-1]) * 1e3


def measure_function(directory, function):
    variants = ("built", "floor", "rules") if function == "Resolver" else ("built", "floor")
    runs = [[measure_cold_start_ms(directory, function, variant) for variant in variants] for _ in range(REPEATS)]
    built_ms, floor_ms, *rules_ms = map(min, zip(*runs, strict=True))
    usual_ms = min(measure_cold_start_ms(directory, function, "usual") for _ in range(2))
    label, measured = f"Cold start, {to_snake(function)}", f"{built_ms:.0f} ms of CPU"
    yield GoalResult(
        label, measured, f"With Tracer, uncompiled, every import: {usual_ms:.0f} ms", "Half", built_ms <= usual_ms / 2
    )
    floor = f"The libraries' floor, built the same way: {floor_ms:.0f} ms"
    floor += "".join(f"; with only the rules added: {elapsed_ms:.0f} ms" for elapsed_ms in rules_ms)
    yield GoalResult(label, measured, floor, "Within 15%", built_ms <= floor_ms * 1.15)


def measure_goals():
    with TemporaryDirectory() as name:
        directory = Path(name)
        build_variants(directory)
        # In a subprocess, because the harness permanently patches boto3 and the environment.
        subprocess.run([sys.executable, "-m", __spec__.name, directory], check=True)
        for function in FUNCTIONS:
            yield from measure_function(directory, function)


if __name__ == "__main__":
    record_invocations(Path(sys.argv[1]))
