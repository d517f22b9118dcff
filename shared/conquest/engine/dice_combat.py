"""Combat with up to three dice against two. Resolution and odds both use `count_losses`."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

from conquest.engine.dice import Dice

MAX_ATTACK_DICE = 3
MAX_DEFENSE_DICE = 2


@dataclass(frozen=True, slots=True)
class CombatRound:
    """Holds the dice as rolled, before sorting and modifiers."""

    attack: list[int]
    defense: list[int]
    attackers_lost: int
    defenders_lost: int


def count_losses(attack: Sequence[int], defense: Sequence[int], net_modifier: int) -> tuple[int, int]:
    """Returns (attackers killed, defenders killed). `net_modifier` is the attacker's modifiers minus the defender's.

    Dice are sorted before the modifiers go on the top one, and not again. Ties favour the defender.
    """
    attack_dice, defense_dice = sorted(attack, reverse=True), sorted(defense, reverse=True)
    attack_dice[0] += net_modifier
    wins = list(map(operator.gt, attack_dice, defense_dice))
    return wins.count(False), wins.count(True)


def resolve_combat(
    attackers: int, defenders: int, net_modifier: int, dice: Dice, label: str, retreat_at: int = 0
) -> tuple[list[CombatRound], int, int]:
    """Rolls until no defenders or `retreat_at` attackers remain. Returns (rounds, attackers left, defenders left)."""
    rounds = []
    while attackers > retreat_at and defenders:
        attack = [dice.roll(label) for _ in range(min(attackers, MAX_ATTACK_DICE))]
        defense = [dice.roll(label) for _ in range(min(defenders, MAX_DEFENSE_DICE))]
        attackers_lost, defenders_lost = count_losses(attack, defense, net_modifier)
        attackers -= attackers_lost
        defenders -= defenders_lost
        rounds.append(CombatRound(attack, defense, attackers_lost, defenders_lost))
    return rounds, attackers, defenders
