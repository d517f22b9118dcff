import subprocess
import sys


def list_loaded_modules(statement):
    script = f"import sys; from conquest.games.conquest.game import GAME; {statement}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    return {part for name in modules if name.startswith("conquest.games.conquest.") for part in name.split(".")[3:]}


STATE = "GAME.state_codec.load({'generals': [{}], 'provinces': {'lima': {'owner': 0}}})"


def test_checking_orders_loads_neither_the_ledger_nor_the_phases():
    parts = list_loaded_modules(f"GAME.validate_orders({STATE}, 0, GAME.orders_codec.load([]))")
    assert "order_validation" in parts
    assert not parts & {"bots", "choices", "narration", "events", "turn_order", "scenarios", "start_positions", "view"}


def test_resolving_loads_no_bots_choices_or_narration():
    parts = list_loaded_modules(
        "from conquest.games.registry import get_definition; "
        "get_definition('conquest').load_scenario_format().resolve_scenario({'generals': [{}]})"
    )
    assert "turn_order" in parts
    assert not parts & {"bots", "choices", "narration", "start_positions"}
