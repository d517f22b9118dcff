"""Judges a pact's terms for a bot. Only the public map is read, so repeating an offer gets the same response."""

from conquest.games.realms.definitions.pieces import AllianceTribute, RealmTerms
from conquest.games.realms.definitions.refusals import RefusalReason
from conquest.games.realms.rules.scoring import compute_score
from conquest.games.realms.state import GameState

MAX_SCORE_FOR_VASSALAGE = 3
MIN_OVERLORD_SCORE_RATIO = 3
DOMINANT_LEAD = 3
MAX_TRIBUTE_SHARE = 1 / 5
"""The largest share of its output that a bot pays. It is also the share of a partner's output that persuades it."""


def find_refusal_reason(state: GameState, realm: int, terms: RealmTerms) -> RefusalReason | None:
    """Returns why `realm` refuses `terms`, or None if it accepts them."""
    partner = terms.get_partner(realm)
    own_score, partner_score = compute_score(state, realm), compute_score(state, partner)
    if terms.kind == "vassalage":
        is_defeated = own_score <= MAX_SCORE_FOR_VASSALAGE and partner_score >= MIN_OVERLORD_SCORE_RATIO * max(
            own_score, 1
        )
        return None if terms.realms[1] == realm or is_defeated else "not_defeated"
    if has_dominant_lead(state, partner, realm):
        return "partner_leads"
    if reason := _assess_conditions(state, realm, terms):
        return reason
    tribute = terms.conditions.tribute if terms.conditions else None
    if tribute and tribute.payer == partner and own_score >= partner_score and _compare_tribute(state, tribute) >= 0:
        return None
    playing = state.list_active_realms()
    enemy_counts = (sum(state.is_hostile(party, other) for other in playing) for party in terms.realms)
    return None if min(enemy_counts) > len(playing) // 2 else "too_few_enemies"


def has_dominant_lead(state: GameState, rival: int, realm: int) -> bool:
    scores = {other: compute_score(state, other) for other in state.list_active_realms()}
    return scores.get(rival, 0) == max(scores.values()) > scores[realm] + DOMINANT_LEAD


def find_bordering_territories(state: GameState, realm: int) -> set[str]:
    adjacency = state.get_adjacency()
    return {neighbor for territory in state.list_territories(realm) for neighbor in adjacency[territory]}


def _assess_conditions(state: GameState, realm: int, terms: RealmTerms) -> RefusalReason | None:
    conditions, partner = terms.conditions, terms.get_partner(realm)
    if conditions is None:
        return None
    if conditions.tribute and (reason := _assess_tribute(state, realm, partner, conditions.tribute)):
        return reason
    bordering = find_bordering_territories(state, realm)
    if (enemy := conditions.common_enemy) is not None:
        is_leader = compute_score(state, enemy) == max(
            compute_score(state, other) for other in state.list_active_realms()
        )
        if not is_leader and bordering.isdisjoint(state.list_territories(enemy)):
            return "enemy_harmless"
    lost_targets = {name for name in conditions.off_limits if state.lands[name].owner not in terms.realms}
    if len(lost_targets & bordering) > len(lost_targets & find_bordering_territories(state, partner)):
        return "land_needed"
    return None


def _assess_tribute(state: GameState, realm: int, partner: int, tribute: AllianceTribute) -> RefusalReason | None:
    is_affordable = state.compute_income(tribute.payer).can_afford(tribute.amount)
    if tribute.payer == partner:
        return None if is_affordable else "tribute_unaffordable"
    if _compare_tribute(state, tribute) > 0 or not is_affordable:
        return "tribute_too_high"
    return None if len(state.list_forces(partner)) > len(state.list_forces(realm)) else "tribute_unearned"


def _compare_tribute(state: GameState, tribute: AllianceTribute) -> float:
    """Returns the excess of `tribute` over MAX_TRIBUTE_SHARE of its payer's income, in Coins plus Beans."""
    income = state.compute_income(tribute.payer)
    return tribute.coins + tribute.beans - MAX_TRIBUTE_SHARE * (income.coins + income.beans)
