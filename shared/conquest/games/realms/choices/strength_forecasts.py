"""Forecasts each territory's Strength under one Realm's orders, and what an invasion of it still needs."""

from conquest.engine.narration.text import format_signed, format_text, to_plain_text
from conquest.games.realms.choices.models import StrengthForecast
from conquest.games.realms.rules.resolution.context import Resolution
from conquest.games.realms.state import GameState


def build_forecast(state: GameState, realm: int, dry_run: Resolution, territory: str) -> StrengthForecast:
    breakdown = dry_run.get_strength(territory)
    foreign_forces = [force for force in state.list_forces_in(territory) if state.forces[force].realm != realm]
    if_fortified = breakdown.total + sum(force not in dry_run.orders for force in foreign_forces)
    bordering = [name for name, force in state.forces.items() if force.at in dry_run.adjacency[territory]]
    rival_count = sum(state.is_hostile(realm, state.forces[force].realm) for force in bordering)
    owner = state.lands[territory].owner
    if owner == realm:
        has_trespassers = any(state.is_hostile(realm, state.forces[force].realm) for force in foreign_forces)
        advice = _build_defense_advice(breakdown.total, rival_count, has_trespassers)
    elif territory in state.find_off_limits(realm):
        advice = "Off limits under your alliance: your orders to enter or strike it are void."
    elif state.is_allied(realm, owner):
        advice = "An ally’s land: you may Move in while no enemy stands there, but not Attack or Invade."
    else:
        has_invader = any(
            order.type == "invade" and order.target == territory and dry_run.get_order_realm(order) == realm
            for order in dry_run.orders.values()
        )
        advice = _build_invasion_advice(breakdown.total, if_fortified, has_invader, rival_count)
    return StrengthForecast(
        strength=breakdown.total, sum=str(breakdown), if_fortified=if_fortified, advice=advice, bordering=bordering
    )


def format_strength(strength: int) -> str:
    return format_signed(strength).removeprefix("+")


def format_shortfall(strength: int) -> str:
    return to_plain_text(format_text("{n:#} more {n:Attack or Sunder|Attacks or Sunders}", n=strength))


def _build_invasion_advice(strength: int, if_fortified: int, has_invader: bool, rival_count: int) -> str:
    needs = [format_shortfall(strength)] if strength > 0 else []
    if not has_invader:
        needs.append("a Force to Invade")
    sentences = [f"To take it you still need {' and '.join(needs)}." if needs else "Your invasion gets in."]
    if if_fortified > max(strength, 0):
        sentences.append(f"If its garrison Fortifies, you need {format_shortfall(if_fortified)}.")
    if rival_count:
        sentences.append(
            to_plain_text(
                format_text("{n:#hostile Force} could contest the entry, and a tie stops both sides.", n=rival_count)
            )
        )
    return " ".join(sentences)


def _build_defense_advice(strength: int, rival_count: int, has_trespassers: bool) -> str:
    if has_trespassers:
        return "To destroy the trespassers, bring its Strength to 0 and Invade it yourself."
    if not rival_count:
        return "No hostile Force borders it, so it cannot be invaded this phase."
    needed = max(strength, 0) + 1
    template = "{n:#hostile Force} {n:borders|border} it, and taking it needs {needed:#}, fewer with Sunders."
    if needed == 1:
        template = "{n:#hostile Force} {n:borders|border} it, and one could take it. Moving in contests the entry."
    return to_plain_text(format_text(template, n=rival_count, needed=needed))
