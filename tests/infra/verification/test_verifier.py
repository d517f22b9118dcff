"""`conquest verify` accepts valid records and detects modified ones."""

import json
import re
from dataclasses import replace

import pytest

from conquest.engine.dice import compute_commitment, compute_receipt
from conquest.games.conquest.definitions.economy_constants import TARIFFS
from conquest.games.conquest.game import GAME
from conquest.games.conquest.scenarios.scenario_format import SCENARIO_FORMAT
from conquest_infra.verification import verifier
from tests.infra.verification.records import RESIGNATION_TURN, TURNS, build_sample_record, recompute_checksums


@pytest.fixture
def cached_maps(monkeypatch):
    """Memoizes map generation, which dominates the cost of verification."""
    cache, draw = {}, verifier.create_map_and_state

    def draw_cached(game, *arguments):
        key = repr(arguments)
        return cache[key] if key in cache else cache.setdefault(key, draw(game, *arguments))

    monkeypatch.setattr(verifier, "create_map_and_state", draw_cached)


def list_leaf_paths(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from list_leaf_paths(item, (*path, key))
    else:
        yield path


def generalize_path(path):
    """Returns `path` without seat numbers, list indices and province ids."""
    return tuple(key for key in path if not re.search(r"^\d+$|-\w\w$", str(key)))


def mutate_field(record, path):
    *parents, last = path
    parent = record
    for key in parents:
        parent = parent[key]
    match value := parent[last]:
        case bool():
            parent[last] = not value
        case int() | float():
            parent[last] = value + 1
        case str():
            parent[last] = value[:-1] + ("1" if value.endswith("0") else "0")
        case _:
            parent[last] = {"classic": True} if value == {} else [1] if value == [] else 1
    return record


def find_ledger_entries(record, kind):
    return [(turn, entry) for turn in record["turns"] for entry in turn["result"]["ledger"] if entry["type"] == kind]


def test_valid_record_passes_and_reports_its_checks(verify):
    record = build_sample_record()
    dice = sum(
        len(r["attack"] + r["defense"])
        for _, entry in find_ledger_entries(record, "assaulted")
        for r in entry["rounds"]
    )
    wipes = sum(bool(entry["wipe"]) for _, entry in find_ledger_entries(record, "breached"))
    status, output = verify(record)
    assert (status, bool(dice), bool(wipes)) == (0, True, True)
    assert f"{dice + wipes} draws" in output
    assert f"{TURNS} turns played again" in output
    assert "older" not in output


def test_a_change_to_any_kind_of_field_is_caught_and_its_turn_named(verify, cached_maps):
    sample_paths = {generalize_path(path): path for path in reversed(list(list_leaf_paths(build_sample_record())))}
    assert len(sample_paths) > 100
    missed = []
    for path in sample_paths.values():
        status, output = verify(mutate_field(build_sample_record(), path))
        named = path[0] != "turns" or f"Turn {path[1] + 1}:" in output
        if status != 1 or not named:
            missed.append((path, output))
    assert missed == []


@pytest.mark.parametrize(
    ("cut", "named"),
    [
        (lambda turns: turns[1:], "Turn 1: the record has turn 2 in its place"),
        (lambda turns: turns[:4] + turns[5:], "Turn 5: the record has turn 6 in its place"),
        (lambda turns: turns[:-1], f"Turn {TURNS}: it is missing"),
        (lambda turns: [], "Turn 1: it is missing"),
        (lambda turns: [*turns[:3], turns[4], turns[3], *turns[5:]], "Turn 4: the record has turn 5 in its place"),
        (lambda turns: [*turns, turns[-1] | {"turn": TURNS + 1}], f"Turn {TURNS + 1}: the secret had been revealed"),
    ],
)
def test_turns_cannot_be_dropped_moved_or_repeated(verify, cut, named):
    record = build_sample_record()
    status, output = verify(recompute_checksums(record | {"turns": cut(record["turns"])}))
    assert (status, named in output) == (1, True), output


def test_a_forged_position_is_caught_though_its_turn_agrees_with_itself(verify):
    record = build_sample_record()
    last = record["turns"][-1]
    last["scenario"]["generals"][0]["money"] += 100
    last["result"] = SCENARIO_FORMAT.resolve_scenario(last["scenario"]).result
    assert re.search(
        rf"Turn {TURNS}: scenario.generals.0.money is \d+, but turn 7 left", verify(recompute_checksums(record))[1]
    )


def test_a_forged_board_is_caught_by_drawing_the_map_again(verify):
    record = build_sample_record()
    for turn in record["turns"]:
        turn["scenario"]["borders"].pop()
    assert re.search("Turn 1: scenario.borders.* but the set-up draws", verify(recompute_checksums(record))[1])


def test_a_swapped_secret_or_salt_does_not_give_the_recorded_dice(verify):
    record = build_sample_record()
    record["turns"][1] |= {"secret": "07" * 32, "commitment": compute_commitment(b"\7" * 32)}
    assert "Turn 2: the seed is" in verify(record)[1]
    record = build_sample_record()
    turn = record["turns"][1]
    turn["salts"]["0"], turn["receipts"]["0"] = "00" * 16, compute_receipt(bytes(16), turn["scenario"]["orders"]["0"])
    assert "Turn 2: the seed is" in verify(record)[1]


def test_a_week_that_no_map_can_be_drawn_from_is_refused(verify):
    record = build_sample_record()
    for city in record["setup"]["week"]["cities"].values():
        city["lat"] = 1e300
    assert verify(record) == (1, "Not verified. The set-up: no map can be drawn from the record's week.\n")


def test_a_hidden_resignation_is_caught(verify):
    assert (
        f"Turn {RESIGNATION_TURN}: scenario."
        in verify(recompute_checksums(build_sample_record() | {"resignations": []}))[1]
    )


def test_a_record_under_older_rules_says_so_and_still_has_its_dice_checked(verify, monkeypatch):
    record = build_sample_record()
    monkeypatch.setitem(TARIFFS, 1, replace(TARIFFS[1], points_a_province=3))
    assert verify(record)[0] == 1
    monkeypatch.setattr(GAME, "rules_version", 2)
    status, output = verify(record)
    assert (status, "older rules (version 1)" in output, "0 turns played again" in output) == (0, True, True)

    turn, assault = next((turn, entry) for turn, entry in find_ledger_entries(record, "assaulted") if entry["rounds"])
    assault["rounds"][0]["attack"][0] = assault["rounds"][0]["attack"][0] % 6 + 1
    assert f"Turn {turn['turn']}: a die in round 1" in verify(record)[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"<!doctype html>", "Invalid JSON"),
        (b"[" * 100_000, "Invalid JSON"),
        (b"[]", "is not a war's record"),
        (b'{"game": "conquest"}', "format: Field required"),
        ("{}".encode("utf-16"), "is not UTF-8 text"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_file_that_is_not_a_record_gets_the_cause(verify, content, cause):
    status, output = verify(content)
    assert (status, cause in output) == (1, True), output


def test_a_record_saved_again_by_another_tool_still_passes(verify):
    text = re.sub(r"(\d)\.0\b", r"\1", json.dumps(build_sample_record(), indent=2, sort_keys=True))
    assert verify(text.replace("\n", "\r\n").encode("utf-8-sig"))[0] == 0
