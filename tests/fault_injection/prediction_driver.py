"""Has spectators predict one war's winner under fault injection, and checks that each is counted and settled once."""

from collections import Counter

from conquest.store import accounts, predictions
from tests.fault_injection.api_requests import create_player

MAX_SPECTATOR_COUNT = 2


class PredictionDriver:
    def __init__(self, runtime, name):
        self.runtime, self.name = runtime, name
        self.spectator_count, self.seats_by_player = 0, {}

    def send_random_request(self, war):
        if self.spectator_count == MAX_SPECTATOR_COUNT:
            return
        self.spectator_count += 1
        spectator = create_player(self.runtime, f"{self.name} fan {self.spectator_count}")
        seat = self.runtime.rng.randrange(len(war.seats))
        if spectator.post_action(war.id, "prediction", seat=seat).status == 200:
            self.seats_by_player[spectator.id] = seat
            self.runtime.counts["predictions"] += 1

    def check_finished(self, war):
        assert Counter(war.prediction_counts) == Counter(self.seats_by_player.values())
        for player, seat in self.seats_by_player.items():
            prediction = predictions.find_prediction(war.id, player)
            totals = accounts.find_account(player).prediction_totals
            assert (prediction.seat, prediction.status != "open") == (seat, True)
            assert (totals.points, totals.settled_count) == (prediction.points, prediction.status != "void")
