"""Checks that the registry loads each part lazily, and that a definition's capabilities are consistent."""

import subprocess
import sys

import pytest

from conquest.games.registry import GAME_NAMES, get_definition

PACKAGE = "conquest.games."
REGISTRY_MODULES = {"registry", *GAME_NAMES, *(f"{name}.registration" for name in GAME_NAMES)}


def list_loaded_modules(statement):
    script = f"import sys; from conquest.games import registry; {statement}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return {module.removeprefix(PACKAGE) for module in modules if module.startswith(PACKAGE)}


def test_importing_the_registry_and_checking_a_capability_loads_no_part():
    assert list_loaded_modules("list(map(registry.uses_news, registry.GAME_NAMES))") == REGISTRY_MODULES


@pytest.mark.parametrize("name", GAME_NAMES)
def test_loading_a_game_loads_no_other_game_and_none_of_its_other_parts(name):
    modules = list_loaded_modules(f"registry.get_game({name!r})") - REGISTRY_MODULES
    other_parts = ("bots", "narration.narrator", "narration.commentary", "invariants", "scenarios")
    assert {module.partition(".")[0] for module in modules} == {name}
    assert not modules & {f"{name}.{part}" for part in other_parts}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_game_has_an_auditor_exactly_if_it_has_a_scenario_format(name):
    definition = get_definition(name)
    assert (definition.load_auditor() is None) == (definition.load_scenario_format() is None)
