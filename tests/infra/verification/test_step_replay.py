"""Records of games with no scenario format, tested with Conquest by disabling its transcripts."""

import json

from conquest.games.conquest.game import GAME
from conquest.games.registry import get_definition
from tests.support.played_war_factory import play_bot_turns


def test_a_record_of_steps_is_played_again_whole(stack, ada, ben, cy, verify, monkeypatch):
    monkeypatch.setattr(get_definition("conquest"), "load_scenario_format", lambda: None)
    monkeypatch.setattr(GAME, "secrets_per_chain", 8)
    war = stack.start_war(ada, ben, cy, pace={"kind": "blitz", "turns": 3})
    play_bot_turns(stack, war, [ada, ben, cy], turns=2)
    cy.post_action(war, "resign").assert_ok()
    play_bot_turns(stack, war, [ada, ben])
    text = stack.read_file(f"/wars/{war}/record.json")
    status, output = verify(json.loads(text))
    assert (status, "3 turns played again" in output, "new chain" in output) == (0, True, False), output

    def change_a_draw(steps):
        draw = next(step for step in steps if step["draws"])["draws"][0]
        draw[2] = (draw[2] + 1) % 6

    for change, expected_message in [
        (change_a_draw, "but the seed gives"),
        (lambda steps: steps[1]["events"].pop(), "Turn 2, step 2: events."),
        (lambda steps: steps[1]["reported"].pop("0"), "Turn 2, step 2: seat 0 reported"),
        (lambda steps: steps.pop(2), "Turn 3, step 3: "),
        (lambda steps: steps.pop(), "does not match its checksum|standings"),
    ]:
        record = json.loads(text)
        change(record["steps"])
        status, output = verify(record)
        assert (status, any(fragment in output for fragment in expected_message.split("|"))) == (1, True), output
