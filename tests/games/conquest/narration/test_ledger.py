import json
from dataclasses import replace
from pathlib import Path
from typing import get_args

from conquest.engine.narration.text import to_plain_text
from conquest.engine.news_inputs import Card, LocalEvent
from conquest.games.conquest.events import Earned, Event
from conquest.games.conquest.narration.ledger import FORMATTERS
from conquest.games.conquest.narration.narrator import NARRATOR
from conquest.games.conquest.narration.turn_data import ParsedStep
from tests.games.conquest.builders import (
    attack,
    build,
    create_day,
    create_neutral,
    create_province,
    create_state,
    cyber,
    politick,
)
from tests.games.conquest.narration.helpers import (
    create_narration_context,
    get_ledger_lines,
    narrate_random_war,
    narrate_turn,
    play_steps,
)


def test_there_are_always_eleven_phases_each_with_its_reason():
    ledger = narrate_turn(
        create_state(lima=create_province(0, soldier=1), quito=create_province(1, soldier=1)), {}
    ).ledger
    assert len({phase.why for phase in ledger}) == len(ledger) == 11


def test_each_round_is_written_out_with_its_arithmetic():
    war = create_state(
        lima=create_province(0, soldier=3, tank=1),
        quito=create_province(1, soldier=2),
        suva=create_province(1, soldier=1),
    )
    dispatch = narrate_turn(war, {0: [attack("lima", "quito", 9)]}, rolls=[3, 6, 3, 5, 1, 2])
    assert get_ledger_lines(dispatch, "Attacks") == [
        "Ada attacks Ben’s Quito from Lima: 2 against 2. The order said 9, but one soldier stays home.",
        "Attacker’s top die: +1 tank.",
        "Roll 1: the attacker’s 7 (6 + 1) beats the defender’s 5; the defender’s 3 wins the tie with the attacker’s 3. "
        "Each side loses one.",
        "Roll 2: the defender’s 2 wins the tie with the attacker’s 2 (1 + 1). The attacker loses one.",
        "The column is spent. The province holds with one soldier.",
    ]
    assert dispatch.ledger[9].lines[0].provinces == ["lima", "quito"]


def test_income_is_itemised_with_every_factor():
    war = create_state(
        turn=8, lima=create_province(0, soldier=1, politician=1, yields=(10, 4)), quito=create_province(1, soldier=1)
    )
    fire = LocalEvent(province="lima", effect="energy", value=0.5, name="Wildfire")
    today = create_day(Card(effect="money", value=1.25), fire, heat={"lima": 1.2}, bonuses={0: ["clues"]})
    lines = get_ledger_lines(narrate_turn(war, {0: [politick("lima")]}, day_inputs=today), "Income")
    assert lines[:2] == [
        "Ada collects 34 money and 5 energy from one province.",
        "Lima: 10 ×1.2 trending ×1.5 politick ×1.25 card ×1.52 inflation → 34 money; "
        "4 ×1.2 trending ×1.5 politick ×0.5 “Wildfire” ×1.52 inflation → 5 energy",
    ]
    assert lines[-1] == "Ada found three of Marco’s clues: +30 money."


def test_a_wipe_a_fizzle_and_an_absence_are_each_explained():
    war = create_state(
        probes={0: [1]},
        lima=create_province(0, hacker=1),
        quito=create_province(1, soldier=4),
        suva=create_province(2),
        oslo=create_neutral(),
    )
    orders = {0: [cyber(1), build("lima", "spy")], 1: [attack("quito", "lima", 3)]}
    lines = get_ledger_lines(narrate_turn(war, orders, reported=[0, 1]))
    assert lines[0].endswith("Wiped: Ben’s order to attack Lima from Quito with three soldiers.")
    assert "Ada’s order to recruit a spy in Lima fizzles because there is not enough money." in lines
    assert "Cy did not submit orders in time, and sat the turn out." in lines


def test_every_event_of_every_kind_gets_a_line():
    for seed in range(4):
        _, steps, dispatches = narrate_random_war(seed, 2 + seed % 4)
        events = [event for step in steps for event in step.events]
        lines = [line for dispatch in dispatches for phase in dispatch.ledger for line in phase.lines]
        incomes = [line for line in lines if " collects " in to_plain_text(line.text)]
        absences = [line for line in lines if "did not submit orders" in to_plain_text(line.text)]
        assert len(lines) - len(incomes) - len(absences) + sum(len(line.details) for line in incomes) == len(events)
    assert {*FORMATTERS, Earned} == set(get_args(get_args(Event)[0]))


def test_events_as_the_first_rules_stored_them_can_still_be_read():
    """A new event field must have a default. Never regenerate first_events.jsonl."""
    events = [json.loads(line) for line in Path(__file__).with_name("first_events.jsonl").read_text().splitlines()]
    [step] = play_steps(create_state(lima=create_province(0), quito=create_province(1)))
    assert [event.type for event in ParsedStep(replace(step, events=events)).events] == [
        stored["type"] for stored in events
    ]


def test_fields_from_another_rules_version_are_ignored():
    war = create_state(lima=create_province(0, soldier=3), quito=create_province(1), suva=create_province(1))
    before, turn = play_steps(war, {0: [attack("lima", "quito", 2)]})
    extended = replace(turn, state=turn.state | {"season": 1}, events=[event | {"mood": 1} for event in turn.events])
    assert NARRATOR.build_dispatch(create_narration_context(war), [before, extended]) == NARRATOR.build_dispatch(
        create_narration_context(war), [before, turn]
    )
