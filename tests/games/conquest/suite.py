TABLES = [({}, 2, 15), ({"classic": True}, 5, 8)]
