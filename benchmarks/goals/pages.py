"""The priced workload for the current code. A page's requests are modelled on site/src/match and site/src/chat."""

import secrets

from benchmarks.goals.workload import SimulatedPage, Workload
from conquest.games.conquest.choices.models import ConquestChoices
from conquest.games.conquest.choices.random_orders import sample_orders
from conquest.games.conquest.game import GAME


def generate_salt():
    """Not that of `tests.support.handler_harness`, which must not be imported before `run_harness` is called."""
    return secrets.token_hex(16)


def create_player():
    from tests.support.handler_harness import ApiClient

    client = ApiClient(name=f"Ada {secrets.token_hex(4)}", address=f"203.0.113.{secrets.randbelow(250)}")
    client.id = client.post("/api/players", {"name": client.name}).assert_ok()["player"]["id"]
    return client


class MatchPage(SimulatedPage):
    def request_seat_data(self):
        response = self.call_api("GET", f"{self.path}/page")
        self.harness.fetch(f"/wars/{self.id}/talk.json")
        return response["choices"]["choices"]

    def request_preview(self, orders):
        """Each preview also saves the draft."""
        draft = {"turn": self.war["turn"], "salt": secrets.token_hex(16), "orders": orders}
        response = self.call_api("POST", f"{self.path}/choices", {"orders": orders, "save": draft})
        assert response["draft"]["salt"] == draft["salt"]

    def handle_submission(self):
        """The page of a player who has other wars looks for the next one."""
        self.call_api("GET", "/api/me/wars?finished=false")


class FivePlayerWar(Workload):
    page_class = MatchPage

    def create_player(self):
        return create_player()

    def sample_orders(self, choices, rng):
        return GAME.orders_codec.dump(sample_orders(ConquestChoices.model_validate(choices), rng))
