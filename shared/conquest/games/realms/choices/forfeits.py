"""Warnings for pacts and orders that forfeit the game."""

from collections.abc import Iterator

from conquest.games.realms.choices.models import PactWarning
from conquest.games.realms.definitions.pieces import RealmTerms
from conquest.games.realms.rules import scoring
from conquest.games.realms.rules.resolution.context import Resolution
from conquest.games.realms.state import GameState

LAST_RIVAL_WARNING = (
    "This forfeits the game. No other sovereign Realm is left, so your Overlord wins at the close of the first phase "
    "of your vassalage."
)


def get_pact_warnings(state: GameState, realm: int) -> Iterator[PactWarning]:
    """Warns if `realm` becoming a Vassal would leave one sovereign. `state` must exclude resigned Realms."""
    vassals = state.get_overlords(state.phase + 1)
    sovereigns = [other for other in state.list_active_realms() if other not in vassals]
    if len(sovereigns) == 2 and realm in sovereigns:
        (rival,) = set(sovereigns) - {realm}
        yield PactWarning(terms=RealmTerms(kind="vassalage", realms=(realm, rival)), text=LAST_RIVAL_WARNING)


def get_orders_warning(state: GameState, realm: int, dry_run: Resolution) -> str:
    """Returns a warning if the orders of `realm`, as resolved in `dry_run`, forfeit the game, else an empty string."""
    after = dry_run.state
    if not after.list_territories(realm) and not after.list_forces(realm):
        return "These orders forfeit the game: they leave you with no land and no Force."
    victory, victor = scoring.find_victory(after)
    if victory == "land" and victor != realm and scoring.find_victory(state) != (victory, victor):
        return "These orders forfeit the game: they give another Realm enough land to win."
    return ""
