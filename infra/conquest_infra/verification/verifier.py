"""Verifies a whole record, from its setup to its standings."""

import warnings
from itertools import zip_longest
from typing import Any

from shapely.errors import ShapelyError

from conquest.engine.dice import SeededDice, compute_salted_seed
from conquest.engine.news_inputs import UnsuitableBoardError
from conquest.engine.protocol import AnyGame, SetupInput
from conquest.games.registry import get_game, uses_news
from conquest.maps.war_setup import create_map_and_state
from conquest.publish.record import RecordSetup, RecordStep, RecordTurn, WarRecord
from conquest_infra.verification.proofs import check_secret
from conquest_infra.verification.report import Findings, MismatchError, prefix_errors, require, require_equal
from conquest_infra.verification.step_replay import check_steps
from conquest_infra.verification.transcripts import check_turns

MAX_CITY_COUNT = 200


def check_record(record: WarRecord) -> Findings:
    """Raises MismatchError at the first failed check."""
    game, findings = get_game(record.game), Findings()
    _check_versions(findings, game, record)
    with prefix_errors("The set-up"):
        check_secret(findings, record.setup.commitment, record.setup.secret)
        if record.sealed:
            check_secret(Findings(), record.sealed.commitment, record.sealed.secret)
        state = rebuild_initial_state(game.get_rules(record.setup.rules_version) or game, record)
    if state is None:
        findings.caveats.append("This game's moves are published when it ends. Until then only its dice are checked.")
    if record.steps or state is None:
        state = check_steps(findings, game, record, state)
    else:
        state = check_turns(findings, game, record, state)
        require(len(record.turns) >= record.turns_resolved, f"Turn {len(record.turns) + 1}: it is missing.")
        require(len(record.turns) == record.turns_resolved, f"Turn {record.turns_resolved + 1}: the war had ended.")
    if state is not None:
        with prefix_errors("The end"):
            _check_final_state(findings, game, record, state)
    _check_checksums(record)
    return findings


def _list_parts(record: WarRecord) -> list[RecordSetup | RecordTurn | RecordStep]:
    return [record.setup, *record.turns, *record.steps]


def _check_versions(findings: Findings, game: AnyGame, record: WarRecord) -> None:
    latest_version = 0
    for part in _list_parts(record):
        version = part.rules_version
        with prefix_errors("The set-up" if isinstance(part, RecordSetup) else f"Turn {part.turn}"):
            require(
                version >= latest_version,
                f"it claims rules version {version}, after version {latest_version} was in use.",
            )
            require(
                version <= game.rules_version,
                f"it claims rules version {version}, and this program knows {game.rules_version}. Try a newer release.",
            )
        latest_version = version
        if game.get_rules(version) is None:
            findings.unsupported_rules_versions.add(version)


def rebuild_initial_state(game: AnyGame, record: WarRecord) -> Any | None:
    setup = record.setup
    options = game.options_codec.parse(setup.options)
    game.validate_table(options, setup.seats)
    seed = compute_salted_seed(setup.secret, setup.salts)
    if not uses_news(game.name):
        if record.sealed is None:
            return None
        return game.create_initial_state(
            options, SetupInput(setup.seats, SeededDice(seed), compute_salted_seed(record.sealed.secret, setup.salts))
        )
    if setup.week is None:
        raise MismatchError("the record has no week to draw the map from.")
    require(len(setup.week.cities) <= MAX_CITY_COUNT, f"the week is over the limit of {MAX_CITY_COUNT} cities.")
    try:
        # A forged week can have arbitrary coordinates, for which numpy emits warnings.
        with warnings.catch_warnings(action="ignore"):
            return create_map_and_state(game, options, setup.seats, setup.week, seed)[1]
    except (UnsuitableBoardError, ShapelyError, ValueError, IndexError):
        raise MismatchError("no map can be drawn from the record's week.") from None


def _check_final_state(findings: Findings, game: AnyGame, record: WarRecord, state: Any) -> None:
    rules = game.get_rules(_list_parts(record)[-1].rules_version)
    game = rules or game
    end_reason = game.get_end_reason(state)
    if end_reason or record.ending == "conquest":
        require_equal("ending", record.ending, end_reason, "the rules give")
    recorded, expected = (
        [row.model_dump() for row in table] for table in (record.standings, game.get_standings(state))
    )
    if recorded != expected and rules is None:
        findings.caveats.append("Today's rules would rank the generals differently.")
    else:
        require_equal("standings", list(recorded), list(expected), "the rules give")


def _check_checksums(record: WarRecord) -> None:
    for turn, (recorded, expected) in enumerate(zip_longest(record.checksums, record.compute_input_checksums())):
        part = f"Turn {turn}: its scenario" if turn else "The set-up: the week, table or ending"
        require(recorded == expected, f"{part} does not match its checksum.")
