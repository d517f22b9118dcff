"""The Nations configurations for the tests shared by all games."""

TABLES = [({}, 2, None), ({"scenario": "world", "printed_anti_bonus": True}, 3, 5), ({"scenario": "late-world"}, 2, 24)]
