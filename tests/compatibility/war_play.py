"""Plays a fixture's wars over HTTP, with the orders that a practice table suggests or else with none."""

MAX_REQUEST_COUNT = 300
SUGGESTION_INTERVAL_SECONDS = 1
"""Keeps a player within the rate limit for suggestions."""


def play_until_turn(players, war_id, turn=None):
    """Plays for whichever of `players` is awaited until `turn` opens or, if that is None, the war ends."""
    players_by_id = {player.id: player for player in players}
    for _ in range(MAX_REQUEST_COUNT):
        war = players[0].read_war_file(war_id)
        if war["status"] == "finished" or war["turn"] == turn:
            return war
        seat = next(war["seats"][index] for index in war["awaited"] if not war["seats"][index]["receipt"])
        player = players_by_id[seat["relay"]["mover"] if seat.get("relay") else seat["player"]]
        if war["terms"]["practice"]:
            player.play_suggestion(war_id)
        else:
            player.submit_orders(war_id)
        player.site.advance(SUGGESTION_INTERVAL_SECONDS)
    raise AssertionError(f"War {war_id} did not reach turn {turn} in {MAX_REQUEST_COUNT} requests")
