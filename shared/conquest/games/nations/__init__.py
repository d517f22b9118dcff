"""Nations: from one territory to the Moon and the invasion. See docs/nations.md."""
