"""Runs one tournament under fault injection, and checks that each round opens exactly once."""

from collections import Counter
from itertools import cycle

from conquest.games.registry import GAME_NAMES
from conquest.store import accounts, clubs, memberships, tournaments, wars
from conquest.tournaments import scoring
from tests.fault_injection.api_requests import create_player
from tests.fault_injection.club_driver import ClubDriver
from tests.support.handler_harness import generate_salt

ENTRANT_COUNTS = {"knockout": 5, "round_robin": 3, "league": 6}
RESIGNATION_PROBABILITY = 0.01
"""Low enough that some wars reach their round's deadline."""
CLUB_REQUEST_PROBABILITY = 0.01
MAX_SWEEP_COUNT = 200
"""Each of three rounds lasts an hour at most, and sweeps are at least a minute apart."""


class TournamentDriver:
    """Its players are in no other war. A war ends by resignation, or at the round's deadline."""

    def __init__(self, runtime, number, format_, game):
        self.runtime, self.sweep_count = runtime, 0
        players = [create_player(runtime, f"T{number} {index}") for index in range(ENTRANT_COUNTS[format_])]
        self.players = {player.id: player for player in players}
        self.club, owner = ClubDriver(runtime, f"T{number}", players), players[0]
        body = {"name": "Cup", "format": format_, "terms": {"game": game}, "round_hours": 1, "key": generate_salt()}
        self.id = owner.post(f"{self.club.path}/tournaments", body).assert_ok()["tournament"]
        for player, action in (*((player, "join") for player in players), (owner, "start")):
            player.post(f"/api/tournaments/{self.id}/{action}").assert_ok()

    def send_random_request(self):
        if self.runtime.rng.random() < CLUB_REQUEST_PROBABILITY:
            self.club.send_random_request()
        if self.runtime.rng.random() > RESIGNATION_PROBABILITY:
            return
        player = self.runtime.rng.choice(list(self.players.values()))
        for war_id in memberships.list_current_wars(player.id):
            player.post_action(war_id, "resign")

    def check_progress(self):
        """Call after a sweep. Returns whether the tournament is finished."""
        tournament = tournaments.find_tournament(self.id)
        self.sweep_count += 1
        assert self.sweep_count <= MAX_SWEEP_COUNT, f"Tournament {self.id} is stuck in round {len(tournament.rounds)}"
        return tournament.status == "finished"

    def check_finished(self):
        """Call after a further sweep, which retries failed side effects. Returns the count of each result basis."""
        tournament = tournaments.find_tournament(self.id)
        assert len(tournament.rounds) == tournament.round_count
        assert len(tournament.entrants) == len(self.players)
        fixtures = [fixture for round_ in tournament.rounds for fixture in round_.fixtures if fixture.is_war_open]
        assert sorted(tournament.opened_war_ids) == sorted(fixture.war_id for fixture in fixtures)
        assert [war_id for player in self.players for war_id in memberships.list_current_wars(player)] == []
        past_wars = wars.load_wars({war_id for player in self.players for war_id in memberships.list_past_wars(player)})
        scored = {war.id: war for war in past_wars if war.outcome.reason != "called_off"}
        assert scored.keys() == {fixture.war_id for fixture in fixtures if fixture.result.basis != "unplayed"}
        members = clubs.find_club(self.club.id).members
        honoured = [member.number for member in members for _ in accounts.find_account(member.player).honours]
        assert honoured == [scoring.find_champion_person(tournament)]
        announcements = self.club.check_finished(scored.values())
        assert 1 <= len(announcements) == len(set(announcements)) <= len(tournament.rounds) + 1
        return Counter(fixture.result.basis for round_ in tournament.rounds for fixture in round_.fixtures)


def run_tournaments(runtime, tournament_count, run_random_events):
    """Runs the formats and games in rotation. Returns the number of fixtures by the basis of their result."""
    basis_counts = Counter()
    for number, format_, game in zip(range(tournament_count), cycle(ENTRANT_COUNTS), cycle(GAME_NAMES), strict=False):
        driver = TournamentDriver(runtime, number, format_, game)
        while not driver.check_progress():
            run_random_events(runtime, [driver])
            runtime.run_sweep()
        runtime.run_sweep()
        basis_counts += driver.check_finished()
        runtime.counts["tournaments"] += 1
    return basis_counts
