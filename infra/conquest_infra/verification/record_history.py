"""Replays a verified record into the steps that the analysis reads."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from conquest.analysis.history import HistoryStep, build_resolution, split_actions
from conquest.core.errors import RequestError
from conquest.core.scalar_types import SeatIndex
from conquest.engine.capabilities import Transcript
from conquest.engine.dice import RecordingDice, compute_salted_seed
from conquest.engine.protocol import AnyGame
from conquest.games.registry import get_definition, get_game
from conquest.publish.record import WarRecord
from conquest_infra.verification.step_replay import apply_step
from conquest_infra.verification.verifier import rebuild_initial_state


def replay_record(record: WarRecord) -> dict[int, list[HistoryStep]]:
    """Returns the steps of each turn. Raises RequestError if today's rules cannot reproduce a step."""
    game = get_game(record.game)
    state = rebuild_initial_state(game.get_rules(record.setup.rules_version) or game, record)
    history: dict[int, list[HistoryStep]] = defaultdict(list)
    for turn, step in (_replay_steps if record.steps else _read_turns)(game, record, state):
        history[turn].append(step)
    return history


def _read_turns(game: AnyGame, record: WarRecord, state: Any) -> Iterator[tuple[int, HistoryStep]]:
    auditor = get_definition(game.name).load_auditor()
    for turn in record.turns if auditor else ():
        assert auditor is not None
        transcript = Transcript.model_construct(scenario=turn.scenario, result=turn.result)
        before = auditor.read_state(transcript, state, after=False)
        state = auditor.read_state(transcript, before, after=True)
        yield turn.turn, build_resolution(game, before, state, {}, transcript)


def _replay_steps(game: AnyGame, record: WarRecord, before: Any) -> Iterator[tuple[int, HistoryStep]]:
    for step in record.steps:
        rules = game.get_rules(step.rules_version) or game
        seed = compute_salted_seed(step.secret, step.salts) if step.secret else b""
        after = apply_step(rules, before, step, RecordingDice(seed)).state
        if rules.get_standings(after) != step.standings:
            raise RequestError("older_rules", f"Turn {step.turn} would go differently under today's rules.")
        if step.kind == "turn":
            yield step.turn, build_resolution(game, before, after, step.reported, None)
        elif step.kind == "act" and step.actor is not None:
            actions = [game.orders_codec.load(orders) for orders in step.moves]
            for entry in split_actions(rules, before, after, SeatIndex(step.actor), actions, seed):
                yield step.turn, entry
        before = after
