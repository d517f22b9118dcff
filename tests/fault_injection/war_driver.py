"""Sends the players' requests for one war under fault injection, and checks its invariants."""

from collections import Counter

from conquest.core import clock
from conquest.engine.news_inputs import DayInputs
from conquest.games.registry import get_definition, get_game
from conquest.publish.paths import get_object_key
from conquest.publish.record import WarRecord
from conquest.seasons.credits import calculate_player_credits, has_played_enough, is_eligible
from conquest.store import accounts, history_jobs, steps
from conquest.wars import deadlines
from conquest_infra.verification.verifier import check_record
from tests.fault_injection.api_requests import create_player
from tests.fault_injection.club_driver import ClubDriver
from tests.fault_injection.draft_driver import DraftDriver
from tests.fault_injection.interruption_driver import InterruptionDriver
from tests.fault_injection.message_driver import MessageDriver
from tests.fault_injection.occupant_driver import OccupantDriver
from tests.fault_injection.prediction_driver import PredictionDriver
from tests.support.handler_harness import generate_salt

FEATURE_CYCLE = (
    {"club", "shared_seat"},
    {"takeover"},
    {"vacations"},
    {"club", "takeover"},
    {"shared_seat"},
    {"vacations"},
    set(),
)
"""The features of successive wars. Its length is coprime with the number of games, so each game gets them all."""
MAX_IDLE_SWEEPS = 30
"""Sweeps are at least a minute apart, so this is twice the turn's deadline."""


class WarDriver:
    """Its players are in no other war, so all their season credit comes from this one."""

    def __init__(self, runtime, name, game="conquest", bots=(), turns=15, features=()):
        self.runtime, self.name, self.game = runtime, name, get_game(game)
        self.turn_limit, self.sweep_counts_by_step = turns, Counter()
        self.interruptions, self.drafts = InterruptionDriver(self), DraftDriver(self)
        self.messages, self.occupants = MessageDriver(self), OccupantDriver(self)
        self.predictions = PredictionDriver(runtime, name)
        self.reports, self.acts, self.stored_steps = {}, Counter(), []
        player_count = 2 if bots else runtime.rng.choice([2, 2, 3])
        host, *guests = players = [create_player(runtime, f"{name} {seat}") for seat in range(player_count)]
        self.players = {player.id: player for player in players}
        """Everyone who has or had a seat, by player id."""
        self.first_player_ids = set(self.players)
        self.club = ClubDriver(runtime, name, players, is_public=True) if "club" in features else None
        self.id = self._open_table(host, bots, honors_vacation="vacations" in features)
        if "shared_seat" in features:
            self.occupants.share_seat(host)
        for guest in guests:
            guest.join(self.id).assert_ok()
        if "takeover" in features:
            self.occupants.idle_seat = runtime.load_war(self.id).find_seat(guests[-1].id)

    @property
    def players_by_seat(self):
        """The player who has the move in each seat that is not a bot's."""
        seats = self.runtime.load_war(self.id).enumerate_seats()
        return {
            index: self.players[player] for index, seat in seats for player in seat.players if seat.is_mover(player)
        }

    def _open_table(self, host, bots, honors_vacation):
        # Only a long clock can honor vacations.
        pace = {"kind": "blitz", "turns": self.turn_limit, "turn_minutes": 1440 if honors_vacation else 15}
        seat_count = len(self.players) + len(bots)
        terms = {"game": self.game.name, "seats": seat_count, "pace": pace, "honors_vacation": honors_vacation}
        body = {"terms": terms, "bots": list(bots), "salt": generate_salt(), "key": generate_salt()}
        return host.post(f"{self.club.path if self.club else '/api'}/wars", body).assert_ok()["war"]

    def send_random_request(self):
        self.occupants.take_over_if_absent(self.runtime.load_war(self.id))
        war, rng, players = self.runtime.load_war(self.id), self.runtime.rng, self.players_by_seat
        seats = [seat for seat in (*war.awaited_seats, *war.clock.active_seats) if seat in players]
        if not seats:
            return
        seat, roll = rng.choice(seats), rng.random()
        if not self.occupants.is_playable(war, seat) or self.drafts.is_waiting(war, seat):
            return
        if roll < 0.005:
            players[seat].post_action(self.id, "resign")
        elif roll < 0.07:
            self.messages.send_random_request(war, seat, players[seat])
        elif roll < 0.085:
            self.predictions.send_random_request(war)
        elif roll < 0.13 and self.club:
            self.club.send_random_request()
        elif roll > 0.96:
            self.interruptions.send_random_request(war, players[seat])
        else:
            self._send_random_orders(war, seat)

    def _send_random_orders(self, war, seat):
        state = self.game.state_codec.load(steps.load_latest_step(war).state)
        orders = self.game.orders_codec.dump(
            get_definition(self.game.name).load_random_bot()(state, seat, DayInputs(), self.runtime.rng)
        )
        if self.drafts.save_draft_at_random(war, seat, orders):
            return
        route = "acts" if seat in war.clock.active_seats else "orders"
        player = self.players_by_seat[seat]
        response = player.post_action(self.id, route, turn=war.progress.turn, salt=generate_salt(), orders=orders)
        self.runtime.counts["orders_accepted"] += response.status == 200
        if response.status == 200 and route == "acts":
            self.acts[seat] += 1
        elif response.status == 200:
            self.reports[response.json["receipt"]] = war.progress.turn, seat

    def check_not_stuck(self):
        war = self.runtime.load_war(self.id)
        assert war.status != "starting"
        self.sweep_counts_by_step[war.progress.step] += 1
        assert self.sweep_counts_by_step[war.progress.step] <= MAX_IDLE_SWEEPS, (
            f"War {self.id} is stuck at step {war.progress.step}"
        )
        assert not deadlines.is_due(war, clock.now())
        pointer = self.runtime.read_file(f"wars/{self.id}/war.json")
        assert pointer["version"] >= war.publication.last_full_publish_version
        if dispatch := pointer["dispatch"]:
            assert self.runtime.has_file(get_object_key(dispatch["path"])), f"{dispatch['path']} is not published"

    def _wait_for_history(self):
        """The sweep requeues a long war's history job RETRY_SECONDS after its message was lost."""
        for _ in range(history_jobs.RETRY_SECONDS // clock.MINUTE + 1):
            if not self.runtime.read_file(f"wars/{self.id}/war.json")["preparing"]:
                return
            self.runtime.run_sweep()
        raise AssertionError(f"The history of war {self.id} is still being prepared")

    def check_finished(self):
        self._wait_for_history()
        war = self.runtime.load_war(self.id)
        self.stored_steps = list(steps.iterate_steps(war))
        self.drafts.check_played(war)
        self._check_orders(war, WarRecord.model_validate(self.runtime.read_file(f"wars/{self.id}/record.json")))
        self._check_published_history(war)
        self._check_credits(war)
        self.messages.check_finished(war)
        self.predictions.check_finished(war)
        if self.club:
            self.club.check_finished([war])
        return war.progress.resolved_turn_count

    def _check_credits(self, war):
        for player in self.players:
            account, seat = accounts.find_account(player), war.find_seat(player)
            has_result = player in self.first_player_ids or (
                seat is not None and has_played_enough(war.seats[seat], player)
            )
            assert sum(account.record.outcomes.values()) == has_result
            earned = calculate_player_credits(war, seat, player) if seat is not None and is_eligible(war) else 0
            assert sum(entry.credits for entry in account.entries) == earned

    def _check_published_history(self, war):
        pointer = self.runtime.read_file(f"wars/{self.id}/war.json")
        assert (pointer["status"], pointer["step"]) == ("finished", war.progress.step)
        step_paths = [f"{pointer['steps']}{number}.json" for number in range(war.progress.step + 1)]
        assert [path for path in step_paths if not self.runtime.has_file(path)] == []

    def _check_orders(self, war, record):
        check_record(record)
        assert [step.turn for step in self.stored_steps if step.ends_turn] == list(range(1, war.progress.turn))
        resolved = [
            (receipt, (step.turn, seat))
            for step in (*record.turns, *record.steps)
            for seat, receipt in step.receipts.items()
            if war.seats[seat].bot is None and not self.occupants.is_stand_in_turn(seat, step.turn)
        ]
        # A submission is discarded if its player resigns, or if the war is decided before the turn resolves.
        conceded_turns = {
            step.turn
            for step in self.stored_steps
            if step.kind == "resignation" and not self.game.get_awaited_seats(self.game.state_codec.load(step.state))
        }
        expected = {
            receipt: (turn, seat)
            for receipt, (turn, seat) in self.reports.items()
            if turn < war.progress.turn and turn not in conceded_turns and war.seats[seat].resigned_on != turn
        }
        assert expected.items() <= set(resolved), f"War {self.id} lost {expected.items() - set(resolved)}"
        assert set(resolved) <= self.reports.items(), f"War {self.id} added {set(resolved) - self.reports.items()}"
        assert len(set(resolved)) == len(resolved)
        self._check_actions(war, record)

    def _check_actions(self, war, record):
        """Every accepted action is stored once. The record omits only private actions of the unresolved turn."""
        human_seats = self.players_by_seat.keys()
        stored_actions = [step for step in self.stored_steps if step.actor in human_seats]
        actors = [step.actor for step in stored_actions if not self.occupants.is_stand_in_action(step)]
        assert Counter(actors) == self.acts, f"War {self.id} stored {Counter(actors)} and accepted {self.acts}"
        stored = Counter((step.turn, step.actor) for step in stored_actions)
        redactable = Counter(
            (step.turn, step.actor)
            for step in stored_actions
            if step.private_step_index and step.turn == war.progress.turn
        )
        recorded = Counter((step.turn, step.actor) for step in record.steps if step.actor in human_seats)
        assert stored - redactable <= recorded <= stored
