"""Explains a contest for a territory: an entry stopped by Strength, or the Realms' bids to enter."""

from conquest.engine.narration.battles import Battle, BattleFactor, BattleSide
from conquest.engine.narration.text import Text, format_count
from conquest.games.realms import events
from conquest.games.realms.choices.strength_forecasts import format_strength
from conquest.games.realms.definitions.geography import format_territory_name
from conquest.games.realms.definitions.pieces import StrengthBreakdown, get_force_realm
from conquest.games.realms.narration.turn_data import TurnData

RULE = (
    "Nothing is rolled. Hostile land can be entered only at Strength 0 or less, and then by the Realm that brings "
    "the most. A tie stops everyone."
)


def explain_contest(turn_data: TurnData, event: events.Event, result: Text) -> Battle | None:
    """Returns None unless `event` is a blocked entry, an invasion or an entry that hostile Realms bid for."""
    if isinstance(event, events.ForceBlocked):
        realm = get_force_realm(event.order.force)
        attacker = BattleSide(
            turn_data.realm_names[realm], realm, "attacker", False, f"Force {event.order.force.upper()}"
        )
        defender = _build_defender(turn_data, event.at, event.owner, is_winner=True)
        return Battle(format_territory_name(event.at), [attacker, defender], result, RULE)
    if not isinstance(event, events.EntryContested):
        return None
    claims = [claim for claim in turn_data.filter_events(events.LandClaimed) if claim.territory == event.territory]
    sides = [_build_bidder(turn_data, bid) for bid in event.bids]
    sides += [
        _build_defender(turn_data, event.territory, claim.loser, is_winner=False)
        for claim in claims
        if claim.loser != claim.realm
    ]
    is_opposed = not all(side.is_winner for side in sides)
    return Battle(format_territory_name(event.territory), sides, result, RULE) if is_opposed else None


def _build_bidder(turn_data: TurnData, bid: events.EntryBid) -> BattleSide:
    factors = [
        BattleFactor(name, count)
        for name, count in (
            ("entering", sum(order.type != "support" for order in bid.orders)),
            ("supporting", sum(order.type == "support" for order in bid.orders)),
            ("the Crown’s treasure", bid.total - len(bid.orders) - (bid.rallies or 0)),
            ("Rally", bid.rallies or 0),
        )
        if count
    ]
    return BattleSide(
        turn_data.realm_names[bid.realm], bid.realm, "attacker", bid.enters, f"Brings {bid.total}", "", factors
    )


def _build_defender(turn_data: TurnData, territory: str, owner: int | None, *, is_winner: bool) -> BattleSide:
    strengths = {event.territory: event.reckoning for event in turn_data.filter_events(events.StrengthComputed)}
    strength = strengths.get(territory, StrengthBreakdown())
    destroyed_count = sum(event.territory == territory for event in turn_data.filter_events(events.ForceDestroyed))
    return BattleSide(
        name=("Unowned",) if owner is None else turn_data.realm_names[owner],
        side=owner,
        role="defender",
        is_winner=is_winner,
        force=f"Strength {format_strength(strength.total)}",
        losses=format_count(destroyed_count, "Force") if destroyed_count and not is_winner else "",
        factors=[BattleFactor(name, value) for name, value in strength.list_terms()],
    )
