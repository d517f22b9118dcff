"""On a test server's PYTHONPATH, this opens the next game of Nations at the position in the file STAGED, if any."""

import json
import os
from pathlib import Path

from conquest.games.nations.game import GAME

STAGED = Path(os.environ["STAGED"])
original_setup = GAME.create_initial_state


def load_staged_state(options, deal):
    return GAME.state_codec.load(json.loads(STAGED.read_bytes())) if STAGED.exists() else original_setup(options, deal)


GAME.create_initial_state = load_staged_state
