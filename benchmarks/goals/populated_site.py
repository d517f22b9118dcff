"""Fills a local server with one player's wars, chat, club and tournament, through the API."""

from dataclasses import dataclass
from itertools import cycle, islice

from conquest.core.clock import HOUR
from conquest.games.registry import GAME_NAMES
from tests.support.handler_harness import generate_salt
from tests.support.http_client import HttpPlayer
from tests.support.local_server import LocalServer

# The sizes at scale 1.
MEMBER_COUNT, ENTRANT_COUNT, OTHER_WAR_COUNT = 10, 8, 5
TURN_COUNT, MESSAGES_PER_TURN, PREDICTION_COUNT = 10, 3, 5
ENDLESS_PACE = {"kind": "blitz", "turns": None}


@dataclass(frozen=True)
class PopulatedSite:
    site: LocalServer
    player: HttpPlayer
    opponents: list[HttpPlayer]
    war: str
    turn_count: int
    club: str
    tournament: str
    """Has its entrants, and has not started."""


def iterate_within_limit(site, items, limit, window_seconds):
    """Advances the clock to the next rate limit window after every `limit` items."""
    for index, item in enumerate(items):
        if index % limit == 0:
            site.advance(window_seconds)
        yield item


def play_turns(site, war, players, club, turn_count):
    """Each player recruits at their capital, so that nobody is eliminated. The first players also chat."""
    generals = players[0].read_war_file(war)["view"]["generals"]
    for turn in iterate_within_limit(site, range(1, turn_count + 1), 5, 60):
        for seat, player in enumerate(players[:MESSAGES_PER_TURN]):
            player.post(f"/api/wars/{war}/talk", text=f"Turn {turn} is mine.", key=generate_salt())
            player.post(f"/api/wars/{war}/messages", recipients=[seat + 1], text="Allies?", key=generate_salt())
            player.post(f"/api/clubs/{club}/talk", text="Who is in?", key=generate_salt())
        for player, general in zip(players, generals, strict=True):
            orders = [{"type": "build", "province": general["capital"], "unit": "soldier"}]
            player.post(f"/api/wars/{war}/orders", turn=turn, salt=generate_salt(), orders=orders)
        site.advance(0)


def populate_site(site, scale):
    indexes = iterate_within_limit(site, range(MEMBER_COUNT * scale), 50, HOUR)
    player, *others = members = [HttpPlayer(site, f"Member {generate_salt()[:8]}") for _ in indexes]
    club = player.post("/api/clubs", name="Fridays")
    for member in others:
        member.post(f"/api/clubs/{club['club']}/join", invitation=club["invitation"])
    tournament = player.post(
        f"/api/clubs/{club['club']}/tournaments", name="Cup", format="knockout", terms={"game": "cube"}
    )["tournament"]
    for member in members[: ENTRANT_COUNT * scale]:
        member.post(f"/api/tournaments/{tournament}/join")

    for game, opponent in zip(islice(cycle(GAME_NAMES), OTHER_WAR_COUNT * scale), others, strict=False):
        player.start_war(opponent, game=game, pace=ENDLESS_PACE)
    opponents, spectators = others[:4], others[4:]
    war = player.start_war(*opponents, pace=ENDLESS_PACE)
    for spectator in iterate_within_limit(site, spectators[: PREDICTION_COUNT * scale], 25, 60):
        spectator.post(f"/api/wars/{war}/prediction", seat=0)
    play_turns(site, war, [player, *opponents], club["club"], TURN_COUNT * scale)
    site.advance(60)
    return PopulatedSite(site, player, opponents, war, TURN_COUNT * scale, club["club"], tournament)
