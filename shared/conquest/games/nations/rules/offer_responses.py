"""The immediate answers of the computer and the bots to offers, based only on public state."""

from conquest.engine.protocol import BotLevel
from conquest.games.nations.definitions.state_models import OfferKind
from conquest.games.nations.events import DeclineReason
from conquest.games.nations.rules import scoring
from conquest.games.nations.state import GameState

MIN_PEACE_ROUNDS = 3
MIN_MASTER_SIZE_RATIO = 3


def get_decline_reason(
    state: GameState, nation: int, kind: OfferKind, sender: int, level: BotLevel | None = None
) -> DeclineReason | None:
    """None if `nation` would accept. `level` defaults to the table's `computer_level`."""
    if kind == "alliance":
        attacked_in = state.nations[nation].attacked_in.get(sender)
        if attacked_in is not None and state.round <= attacked_in + MIN_PEACE_ROUNDS:
            return "recent_attack"
        if (level or state.options.computer_level) == "hard" and not is_alliance_profitable(state, nation, sender):
            return "lower_score"
    if kind in ("dependency", "vassal"):
        if state.count_earth_lands(sender) < _get_min_master_size(state, nation):
            return "too_small"
        if sender not in state.list_neighbors(state.get_lands(nation)):
            return "not_neighbor"
    return "harsh_terms" if kind == "satellite" else None


def describe_acceptance_condition(state: GameState, nation: int, sender: int, reason: DeclineReason) -> str:
    """Tells `sender` what `nation` requires, before `sender` makes an offer that it would decline for `reason`."""
    match reason:
        case "recent_attack":
            first_round = state.nations[nation].attacked_in[sender] + MIN_PEACE_ROUNDS + 1
            return f"You attacked them, so they would decline until round {first_round}."
        case "lower_score":
            return "They would decline, because allies share their score and yours is lower."
        case "too_small" | "not_neighbor":
            return f"They would serve only a neighbour with {_get_min_master_size(state, nation)} territories."
        case "harsh_terms":
            return "They would never agree to it while they are free."


def is_alliance_profitable(state: GameState, nation: int, other: int) -> bool:
    """True if allying with `other` does not lower `nation`'s score, or wins by majority."""
    scores = scoring.compute_scores(state)
    return scores[other].points >= scores[nation].points or is_alliance_winning(state, nation, other)


def is_alliance_winning(state: GameState, nation: int, other: int) -> bool:
    size = state.count_earth_lands(*state.get_team(nation), *state.get_team(other))
    return not state.scenario.has_space and size >= scoring.get_winning_size(state)


def _get_min_master_size(state: GameState, nation: int) -> int:
    return MIN_MASTER_SIZE_RATIO * max(1, state.count_earth_lands(nation))
