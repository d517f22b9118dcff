"""The game protocol, and game-independent dice, combat, ranking and narration."""
