"""Builds a round's ledger, with one section per general's turn."""

from collections.abc import Sequence
from dataclasses import replace

from conquest.engine.narration.protocol import LedgerLine, LedgerPhase, NarrationStep
from conquest.engine.narration.text import Text, format_text, join_text, join_with_and, to_plain_text
from conquest.games.domination import events
from conquest.games.domination.definitions.cards import FIGURINES
from conquest.games.domination.definitions.geography import NAMES
from conquest.games.domination.narration.battles import explain_attack
from conquest.games.domination.narration.turn_data import read_step_events, read_turns

LEDGER_NOTE = ("Every order of the round as it was given, with every die. A card is named only once it is no secret.",)
SELF_ATTRIBUTED_EVENTS = (events.ForcesDeployed, events.NeutralsGrew, events.TurnTimedOut, events.GeneralResigned)
"""Event types whose ledger line already names the actor."""


def build_ledger(steps: Sequence[NarrationStep], generals: Sequence[Text]) -> list[LedgerPhase]:
    if steps[-1].turn == 1:
        deployments = [
            event for event in read_step_events(steps[1:]) if not isinstance(event, events.ReinforcementsCalled)
        ]
        lines = [_format_event(event, generals) for event in deployments]
        return [LedgerPhase("Deployment", "Ordered in secret, and revealed together.", lines)]
    return [
        LedgerPhase(
            to_plain_text(generals[turn.called.seat]),
            _format_income(turn.called),
            [_format_event(event, generals) for event in turn.events],
        )
        for turn in read_turns(steps)
    ]


def build_step_lines(step: NarrationStep, generals: Sequence[Text]) -> list[LedgerLine]:
    """Returns one line for each event. A step can span two generals' turns, so each line names its general."""
    lines = []
    for event in read_step_events([step]):
        line = _format_event(event, generals)
        if isinstance(event, events.StateAttacked):
            summary = _summarize_attack(event, generals, step.viewer)
            line = replace(line, text=summary, details=[LedgerLine(line.text), *line.details])
        elif not isinstance(event, SELF_ATTRIBUTED_EVENTS):
            line = replace(line, text=_prepend_subject(generals[event.seat], line.text))
        lines.append(line)
    return lines


def _prepend_subject(subject: Text, predicate: Text) -> Text:
    """`predicate` starts with a capitalized verb."""
    first = to_plain_text(predicate[:1])
    return (*subject, f" {first[:1].lower()}{first[1:]}", *predicate[1:])


def _summarize_attack(battle: events.StateAttacked, generals: Sequence[Text], viewer: int | None) -> Text:
    """Short enough for the status bar on a phone."""
    return format_text(
        "{who} {verb} {owner}{target}{region}: lost {lost:#}, destroyed {killed:#}.",
        who=generals[battle.seat],
        verb="took" if battle.garrison else "retreated from" if battle.lost < battle.send else "failed at",
        owner="your " if viewer is not None and battle.rival == viewer else "",
        target=NAMES[battle.target],
        region=f", and all of {battle.region_won}" if battle.region_won else "",
        lost=battle.lost,
        killed=battle.killed,
    )


def _format_income(called: events.ReinforcementsCalled) -> str:
    parts = [format_text("{base:#} for {n:#state}", base=called.base, n=called.states)]
    parts += [(f"{bonus} for {region}",) for region, bonus in called.regions.items()]
    return to_plain_text(format_text("Called up {n:#battalion}: {parts}.", n=called.total, parts=join_with_and(parts)))


def _format_event(event: events.Event, generals: Sequence[Text]) -> LedgerLine:  # noqa: C901
    match event:
        case events.ForcesDeployed():
            return LedgerLine(
                format_text("{who}: {counts}.", who=generals[event.seat], counts=_format_counts(event.battalions))
            )
        case events.ReinforcementsCalled():
            return LedgerLine((_format_income(event),))
        case events.SetTraded():
            return _format_trade(event)
        case events.BattalionsPlaced():
            return LedgerLine((f"Placed {event.count} in {NAMES[event.state]}.",))
        case events.StateAttacked():
            return _format_attack(event, generals)
        case events.RivalDestroyed():
            cards = f" ({', '.join(map(_format_card, event.cards))})" if event.cards else ""
            text = format_text(
                "Destroyed {who}, and took {n:#card}{cards}.", who=generals[event.rival], n=event.count, cards=cards
            )
            return LedgerLine(text, kind="major")
        case events.BattalionsMoved():
            return LedgerLine((f"Moved {event.count} from {NAMES[event.source]} to {NAMES[event.target]}.",))
        case events.CardEarned():
            drew = "Reshuffled the discards and drew" if event.reshuffled else "Drew"
            card = _format_card(event.card) if event.card else "a card"
            return LedgerLine(
                (f"{drew} {card}.",), details=[LedgerLine((f"Hash {_format_receipt(event.receipt)}",), kind="dice")]
            )
        case events.NeutralsGrew():
            return LedgerLine(
                format_text("As the round ended, the neutrals grew: {counts}.", counts=_format_counts(event.battalions))
            )
        case events.TurnTimedOut():
            return LedgerLine(format_text("{who} ran out of time.", who=generals[event.seat]), kind="fizzle")
        case events.GeneralResigned():
            template = "{who} resigned: {n:#state} turned neutral, and {cards:#card} went to the discards unseen."
            return LedgerLine(
                format_text(template, who=generals[event.seat], n=len(event.states), cards=event.cards), kind="major"
            )


def _format_trade(traded: events.SetTraded) -> LedgerLine:
    seals = join_text([", and the cards of held states paid", _format_counts(traded.seals)]) if traded.seals else ""
    cards = join_with_and(_format_card(held_card.card) for held_card in traded.cards)
    return LedgerLine(
        format_text("Traded {cards} for {n:#}{seals}.", cards=cards, n=traded.value, seals=seals),
        details=[
            LedgerLine(
                (f"{held_card.card} with salt {held_card.salt} opens hash {held_card.receipt[:16]}…",), kind="dice"
            )
            for held_card in traded.cards
        ],
    )


def _format_attack(battle: events.StateAttacked, generals: Sequence[Text]) -> LedgerLine:
    do_or_die = battle.send == battle.risk == battle.leave
    wiped_out = battle.lost == battle.send
    text = format_text(
        "{source} against {target} ({defenders:#}, {rival}): sent {send:#}, {stakes}. "
        "{end}, having lost {lost:#} and destroyed {killed:#}.",
        source=NAMES[battle.source],
        target=NAMES[battle.target],
        defenders=battle.defenders,
        rival="neutral" if battle.rival is None else generals[battle.rival],
        send=battle.send,
        stakes="do or die" if do_or_die else f"risking {battle.risk}, to leave {battle.leave}",
        end=f"Conquered with {battle.garrison}" if battle.garrison else "Wiped out" if wiped_out else "Retreated",
        lost=battle.lost,
        killed=battle.killed,
    )
    explanation = explain_attack(battle, generals)
    rolls = [LedgerLine((battle_round.text,)) for battle_round in explanation.rounds]
    return LedgerLine(text, details=rolls, kind="major" if battle.garrison else "plain", battle=explanation)


def _format_card(card: str) -> str:
    return f"{NAMES[card]} ({FIGURINES[card]})" if card in NAMES else "a wildcard"


def _format_counts(battalions: dict[str, int]) -> Text:
    return join_with_and(f"{count} in {NAMES[state]}" for state, count in sorted(battalions.items()))


def _format_receipt(receipt: str) -> str:
    """Splits `receipt` into 16-character groups so that it wraps on a narrow screen."""
    return " ".join(receipt[start : start + 16] for start in range(0, len(receipt), 16))
