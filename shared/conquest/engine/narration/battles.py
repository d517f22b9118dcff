"""The explanation of one battle, in a form that every game shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from conquest.engine.dice_combat import CombatRound, count_losses
from conquest.engine.narration.text import Text, format_count, format_text, to_plain_text

Role = Literal["attacker", "defender"]

DICE_RULE = "Dice pair off, highest first. The lower of each pair loses a {unit}, and the defender wins ties."


@dataclass(frozen=True, slots=True)
class BattleFactor:
    """A modifier to a side's top die or, in a battle without dice, a term of its strength."""

    name: str
    value: int


@dataclass(frozen=True, slots=True)
class BattleSide:
    name: Text
    side: int | None
    """The side that determines its colour, or None if it has none."""
    role: Role
    is_winner: bool
    force: str = ""
    """What it fought with, such as "5 soldiers" or "Strength 3". Empty if the reader may not know."""
    losses: str = ""
    factors: Sequence[BattleFactor] = ()


@dataclass(frozen=True, slots=True)
class BattleRound:
    attack: list[int]
    """The dice as rolled, highest first, like `defense`. A side's factors apply to its first die."""
    defense: list[int]
    winners: list[Role]
    """The winner of each pair of dice."""
    attackers_left: int
    defenders_left: int
    text: str


@dataclass(frozen=True, slots=True)
class Battle:
    title: str
    sides: Sequence[BattleSide]
    """The attacker is first."""
    result: Text
    rule: str
    """The rule that decides a battle of this kind."""
    notes: Sequence[Text] = ()
    rounds: Sequence[BattleRound] = ()


def format_losses(count: int, noun: str) -> str:
    return format_count(count, noun) if count else ""


def explain_rounds(
    rounds: Sequence[CombatRound], attackers: int, defenders: int, attack_bonus: int = 0, defense_bonus: int = 0
) -> list[BattleRound]:
    """`attackers` and `defenders` are the counts before the first round. Each bonus applies to that side's top die."""
    explained = []
    for number, combat_round in enumerate(rounds, start=1):
        attack, defense = sorted(combat_round.attack, reverse=True), sorted(combat_round.defense, reverse=True)
        bonuses = [(attack_bonus, defense_bonus), (0, 0)]
        pairs = [
            _explain_pair(attack_die, defense_die, *bonus)
            for attack_die, defense_die, bonus in zip(attack, defense, bonuses, strict=False)
        ]
        attackers -= combat_round.attackers_lost
        defenders -= combat_round.defenders_lost
        text = f"Roll {number}: {'; '.join([phrase for _, phrase in pairs])}. {_describe_losses(combat_round)}"
        explained.append(BattleRound(attack, defense, [winner for winner, _ in pairs], attackers, defenders, text))
    return explained


def _explain_pair(attack_die: int, defense_die: int, attack_bonus: int, defense_bonus: int) -> tuple[Role, str]:
    attacker = f"the attacker’s {_format_die(attack_die, attack_bonus)}"
    defender = f"the defender’s {_format_die(defense_die, defense_bonus)}"
    _, defenders_lost = count_losses([attack_die], [defense_die], attack_bonus - defense_bonus)
    if defenders_lost:
        return "attacker", f"{attacker} beats {defender}"
    is_tie = attack_die + attack_bonus == defense_die + defense_bonus
    return "defender", f"{defender} {'wins the tie with' if is_tie else 'beats'} {attacker}"


def _format_die(face: int, bonus: int) -> str:
    total = str(face + bonus).replace("-", "−")
    return f"{total} ({face} {'+' if bonus > 0 else '−'} {abs(bonus)})" if bonus else total


def _describe_losses(combat_round: CombatRound) -> str:
    if combat_round.attackers_lost and combat_round.defenders_lost:
        return "Each side loses one."
    loser = "attacker" if combat_round.attackers_lost else "defender"
    count = combat_round.attackers_lost + combat_round.defenders_lost
    return to_plain_text(format_text("The {loser} loses {count}.", loser=loser, count=count))
