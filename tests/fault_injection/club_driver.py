"""Runs one club under fault injection, and checks its members, its chat and its standings."""

from collections import Counter

from conquest.seasons.credits import restore_first_occupants, was_scored
from conquest.store import club_chat, clubs
from tests.fault_injection.api_requests import create_player
from tests.support.handler_harness import generate_salt

MAX_MESSAGE_COUNT = 1000


class ClubDriver:
    """The first of `players` owns the club. A visitor, who plays no war, joins and leaves it at random."""

    def __init__(self, runtime, name, players, is_public=False):
        self.runtime, self.players, self.texts = runtime, players, []
        self.visitor, self.is_visitor_member = create_player(runtime, f"{name} visitor"), False
        owner, *others = players
        created = owner.post("/api/clubs", {"name": "Club", "key": generate_salt()}).assert_ok()
        self.id, self.invitation = created["club"], created["invitation"]
        self.path = f"/api/clubs/{self.id}"
        if is_public:
            owner.request("PUT", self.path, {"public": True}).assert_ok()
        for player in others:
            self._join(player)

    def _join(self, player):
        player.post(f"{self.path}/join", {"invitation": self.invitation}).assert_ok()

    def send_random_request(self):
        if self.runtime.rng.random() < 0.6:
            self.post_message()
        else:
            self._toggle_visitor()

    def post_message(self):
        key = generate_salt()
        if self.runtime.rng.choice(self.players).post(f"{self.path}/talk", {"text": key, "key": key}).status == 200:
            self.texts.append(key)
            self.runtime.counts["club_messages"] += 1

    def _toggle_visitor(self):
        if self.is_visitor_member:
            self.visitor.post(f"{self.path}/leave")  # A retry after a lost response is refused.
        else:
            self._join(self.visitor)
        self.is_visitor_member = not self.is_visitor_member

    def check_finished(self, finished_wars):
        """`finished_wars` are all the club's wars. Returns the text of each announcement in its chat."""
        members = clubs.find_club(self.id).members
        expected_players = [*self.players, *[self.visitor] * self.is_visitor_member]
        assert [member.player for member in members] == [player.id for player in expected_players]
        scored_wars = [restore_first_occupants(war) for war in finished_wars if was_scored(war)]
        seat_counts = Counter(seat.player for war in scored_wars for seat in war.seats if seat.player)
        assert Counter({member.player: member.totals.wars for member in members}) == seat_counts
        messages = club_chat.load_latest_messages(self.id, MAX_MESSAGE_COUNT)
        assert [message.segments[0] for message in messages if message.author is not None] == self.texts
        self.runtime.counts["clubs"] += 1
        return [str(message.segments) for message in messages if message.author is None]
