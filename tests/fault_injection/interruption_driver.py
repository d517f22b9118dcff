"""Pauses one war and sends its players on vacation under fault injection, and checks the clock's invariants."""

from conquest.core import clock
from conquest.store import accounts
from conquest.wars import deadlines
from tests.support.handler_harness import generate_salt

PAUSE_MINUTES = 2


class InterruptionDriver:
    def __init__(self, table):
        self.table, self.runtime = table, table.runtime
        self.proposal_keys = set()

    def send_random_request(self, war, player):
        if war.settings.honors_vacation and self.runtime.rng.random() < 0.6:
            self._toggle_vacation(player)
        elif war.is_paused:
            self.pass_proposal(war.living_human_seats, kind="resume")
        else:
            self.pass_proposal(war.living_human_seats, kind="pause", minutes=PAUSE_MINUTES)

    def start_pause_and_vacation(self):
        """Call when a war that honors vacations has just started. Both are in effect at the next sweep."""
        war = self.runtime.load_war(self.table.id)
        players = self.table.players_by_seat
        self._toggle_vacation(next(players[seat] for seat in war.awaited_seats if seat in players))
        self.pass_proposal(war.living_human_seats, kind="pause", minutes=PAUSE_MINUTES)

    def _toggle_vacation(self, player):
        with self.runtime.disable_faults():
            is_on_vacation = accounts.find_account(player.id).get_vacation_end(clock.now())
        method, body = ("DELETE", None) if is_on_vacation else ("PUT", {"days": 2})
        player.request(method, "/api/me/vacation", body)

    def pass_proposal(self, voting_seats, **proposal):
        """The first request makes the proposal, and each of the others is a vote for it."""
        for seat in voting_seats:
            key = generate_salt()
            self.proposal_keys.add(key)
            self.table.players_by_seat[seat].post_action(self.table.id, "proposals", key=key, **proposal)

    def check_clock(self):
        """Call after a sweep. Returns the names of the interruptions that are in effect."""
        war = self.runtime.load_war(self.table.id)
        if war.status != "live":
            return []
        published = self.runtime.read_file(f"wars/{war.id}/war.json")
        assert (published.get("paused_until"), published["deadline"]) == (war.pause.resumes_at, war.clock.deadline)
        assert war.proposal_count <= len(self.proposal_keys)
        assert 0 <= war.pause.total_seconds <= war.pause.count * PAUSE_MINUTES * clock.MINUTE
        if war.clock.deadline is not None:
            # Each pause may add up to two minutes, so that nobody resumes with no time left.
            surplus = war.clock.deadline - deadlines.calculate_turn_deadline(war.settings, war.wait_started_at)
            assert 0 <= surplus <= war.pause.count * 2 * clock.MINUTE
        if war.is_paused:
            assert war.pause.resumes_at > clock.now()
        for seat, player in self.table.players_by_seat.items():
            until = accounts.find_account(player.id).get_vacation_end(clock.now())
            assert war.seats[seat].vacation_until == until
        return ["pause"] * war.is_paused + ["vacation"] * bool(war.vacation_delay.turn_seconds)
