"""Explains an attack: its forces, dice and result."""

from collections.abc import Sequence

from conquest.engine.narration.battles import DICE_RULE, Battle, BattleSide, explain_rounds, format_losses
from conquest.engine.narration.text import Text, format_count, format_text
from conquest.games.domination.definitions.geography import NAMES
from conquest.games.domination.events import StateAttacked


def explain_attack(attack: StateAttacked, generals: Sequence[Text]) -> Battle:
    attacker = BattleSide(
        name=generals[attack.seat],
        side=attack.seat,
        role="attacker",
        is_winner=attack.garrison > 0,
        force=format_count(attack.send, "battalion"),
        losses=format_losses(attack.lost, "battalion"),
    )
    defender = BattleSide(
        name=("Neutrals",) if attack.rival is None else generals[attack.rival],
        side=attack.rival,
        role="defender",
        is_winner=not attack.garrison,
        force=format_count(attack.defenders, "battalion"),
        losses=format_losses(attack.killed, "battalion"),
    )
    return Battle(
        title=NAMES[attack.target],
        sides=[attacker, defender],
        result=_format_result(attack),
        rule=DICE_RULE.format(unit="battalion"),
        notes=[(f"The attack comes from {NAMES[attack.source]}.",)],
        rounds=explain_rounds(attack.rounds, attack.send, attack.defenders),
    )


def _format_result(attack: StateAttacked) -> Text:
    if attack.garrison:
        return format_text("The last defender falls, and {n:battalion} {n:moves|move} in.", n=attack.garrison)
    fate = "are wiped out" if attack.lost == attack.send else f"retreat, having risked at most {attack.risk}"
    left = attack.defenders - attack.killed
    return format_text("The attackers {fate}. The state holds with {left:battalion}.", fate=fate, left=left)
