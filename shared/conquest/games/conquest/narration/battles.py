"""Explains an assault: its forces, modifiers, dice and result."""

from conquest.engine.narration.battles import (
    DICE_RULE,
    Battle,
    BattleFactor,
    BattleSide,
    explain_rounds,
    format_losses,
)
from conquest.engine.narration.text import Text, format_count, format_text, to_plain_text
from conquest.games.conquest.events import Assaulted, Modifier
from conquest.games.conquest.narration import labels
from conquest.games.conquest.narration.turn_data import TurnData


def explain_assault(turn_data: TurnData, assault: Assaulted) -> Battle:
    attack_factors, defense_factors = (
        [BattleFactor(_get_modifier_name(turn_data, modifier), modifier.value) for modifier in modifiers]
        for modifiers in (assault.attack_modifiers, assault.defense_modifiers)
    )
    attacker = BattleSide(
        name=turn_data.format_general(assault.seat),
        side=assault.seat,
        role="attacker",
        is_winner=assault.survivors > 0,
        force=format_count(assault.column, "soldier"),
        losses=format_losses(assault.column - assault.survivors, "soldier"),
        factors=attack_factors,
    )
    defender = BattleSide(
        name=("Neutrals",) if assault.rival is None else turn_data.format_general(assault.rival),
        side=assault.rival,
        role="defender",
        is_winner=not assault.survivors,
        force=format_count(assault.defenders, "soldier"),
        losses=format_losses(assault.defenders - assault.defenders_left, "soldier"),
        factors=defense_factors,
    )
    rocket_target = assault.rocket_destroyed
    bonuses = (sum([factor.value for factor in factors]) for factors in (attack_factors, defense_factors))
    return Battle(
        title=turn_data.format_province(assault.target),
        sides=[attacker, defender],
        result=_format_result(assault),
        rule=DICE_RULE.format(unit="soldier"),
        notes=[(f"A rocket is spent, and destroys {labels.format_pieces(rocket_target)}.",)] if rocket_target else [],
        rounds=explain_rounds(assault.rounds, assault.column, assault.defenders, *bonuses),
    )


def _get_modifier_name(turn_data: TurnData, modifier: Modifier) -> str:
    match modifier.cause:
        case "card" | "local":
            return to_plain_text(labels.format_weather_cause(turn_data, modifier.cause, modifier.which or 0))
        case "sabotage":
            return "sabotage"
        case "drone":
            return "drone (spent)"
        case asset:
            return labels.get_piece_name(asset)


def _format_result(assault: Assaulted) -> Text:
    if not assault.defenders:
        return ("The province is empty, and falls without a fight.",)
    if assault.survivors:
        lost = assault.column - assault.survivors
        return format_text("The last defender falls. The column has lost {lost:soldier}.", lost=lost)
    return format_text("The column is spent. The province holds with {left:soldier}.", left=assault.defenders_left)
