"""Formats each event as a ledger line."""

from collections.abc import Iterator
from functools import singledispatch
from typing import Literal

from conquest.engine.narration.protocol import LedgerLine
from conquest.engine.narration.text import TemplateValue, format_sentence, join_text, join_with_and
from conquest.games.realms import events
from conquest.games.realms.choices.strength_forecasts import format_shortfall, format_strength
from conquest.games.realms.definitions import prices
from conquest.games.realms.definitions.discoveries import SITE_DESCRIPTIONS, describe_effect
from conquest.games.realms.definitions.geography import format_territory_name
from conquest.games.realms.narration.turn_data import TurnData, format_pillage_share
from conquest.games.realms.orders import SealedOrder

VOID_REASON_TEXT: dict[events.VoidReason, str] = {
    "allied_land": "the land is an ally’s",
    "no_invasion": "the Force that it supported was not invading",
    "invasion_barred": "the invasion that it supported was stopped by Strength",
    "out_of_reach": "it does not border the territory that was invaded",
    "passage_only": "it had only passage through an ally’s land",
    "off_limits": "an alliance puts that land off limits",
    "common_enemy": "an alliance names that Realm as its common enemy",
}
END_CAUSE_TEXT = {"tribute_short": "The tribute fell short.", "enemy_out": "The common enemy is out."}
SPECIAL_ORDER_TEMPLATES = {
    "levy": "{who} called a Levy in {place}.",
    "sabotage": "{who} Sabotaged {place}, which counts as a Sunder.",
    "portal": "{who} opened a Portal in {place}, which now has a Gateway.",
}
PACT_TEMPLATES = {
    "sealed": "Sealed: {pact}.",
    "renounced": "{by} gave notice to end {pact}.",
    "begun": "Now in force: {pact}.",
    "ended": "No longer in force: {pact}.",
}


def _build_line(
    template: str,
    territory: str | None = None,
    kind: Literal["plain", "major", "fizzle", "dice"] = "plain",
    details: Iterator[LedgerLine] | None = None,
    **facts: TemplateValue,
) -> LedgerLine:
    text = format_sentence(template, place=format_territory_name(territory) if territory else "", **facts)
    return LedgerLine(text, [territory] if territory else [], list(details or ()), kind)


def format_order_line(order: SealedOrder, turn_data: TurnData) -> LedgerLine:
    return LedgerLine(turn_data.format_order_with_force(order))


@singledispatch
def format_ledger_line(event: object, turn_data: TurnData) -> LedgerLine:
    raise TypeError(f"No ledger formatter is registered for event {event!r}.")


@format_ledger_line.register
def _format_revealed_orders(event: events.RealmOrdersRevealed, turn_data: TurnData) -> LedgerLine:
    order_lines = (format_order_line(order, turn_data) for order in event.orders)
    return _build_line(
        "{who} gave {n:order}.", details=order_lines, who=turn_data.realm_names[event.realm], n=len(event.orders)
    )


@format_ledger_line.register
def _format_cast(event: events.ScrollCast, turn_data: TurnData) -> LedgerLine:
    facts = {"who": turn_data.realm_names[event.realm], "scroll": turn_data.format_scroll(event.scroll)}
    if event.effect:
        facts["effect"] = (describe_effect(event.effect),)
        return _build_line("{who} cast {scroll}: {effect}.", event.scroll.target, "plain", None, **facts)
    if event.fizzled:
        return _build_line("{who} cast {scroll}, which was no longer there.", None, "fizzle", None, **facts)
    return _build_line(
        "{who} cast {scroll}.", None if event.scroll.spell == "halt" else event.scroll.target, "plain", None, **facts
    )


@format_ledger_line.register
def _format_learned_scroll(event: events.ScrollLearned, turn_data: TurnData) -> LedgerLine:
    template = "Every Realm now knows that {spell} is {effect}."
    return _build_line(template, kind="major", spell=event.scroll.spell.title(), effect=event.effect.title())


@format_ledger_line.register
def _format_special_order(event: events.SpecialOrderResolved, turn_data: TurnData) -> LedgerLine:
    template = SPECIAL_ORDER_TEMPLATES[event.order.type]
    return _build_line(template, event.order.territory, who=turn_data.realm_names[event.realm])


@format_ledger_line.register
def _format_investigation(event: events.SiteInvestigated, turn_data: TurnData) -> LedgerLine:
    result = f" and found {SITE_DESCRIPTIONS[event.find]}" if event.find else ". Only its Realm knows what it found"
    force = turn_data.format_force(event.force)
    return _build_line("{force} investigated {place}{result}.", event.territory, force=force, result=result)


@format_ledger_line.register
def _format_tribute(event: events.TributePaid, turn_data: TurnData) -> LedgerLine:
    template = "{who} paid {to} {paid} in tribute for the next phase."
    if event.is_short:
        template += " That is short, so the alliance ends with that phase."
    who, to = turn_data.realm_names[event.payer], turn_data.realm_names[event.recipient]
    return _build_line(template, kind="major" if event.is_short else "plain", who=who, to=to, paid=str(event.paid))


@format_ledger_line.register
def _format_default_fortify(event: events.FortifiedByDefault, turn_data: TurnData) -> LedgerLine:
    return _build_line(
        "No Force of {who} had an order, so all of them Fortified.", who=turn_data.realm_names[event.realm]
    )


@format_ledger_line.register
def _format_duplicates(event: events.DuplicatesResolved, turn_data: TurnData) -> LedgerLine:
    outcomes = [(order, "was of the same class, and the dice passed over it") for order in event.undrawn]
    outcomes += [(order, "was of a later class") for order in event.outranked]
    return _build_line(
        "{force} had more than one order. The one that counted: {order}.",
        kind="dice" if event.undrawn else "plain",
        details=(
            _build_line("{order} {fate}.", order=turn_data.format_order(order), fate=outcome)
            for order, outcome in outcomes
        ),
        force=turn_data.format_force(event.counted.force),
        order=turn_data.format_order(event.counted),
    )


@format_ledger_line.register
def _format_cession(event: events.LandCeded, turn_data: TurnData) -> LedgerLine:
    template = (
        "{who} kept {place}, because {to} had left the game." if event.fizzled else "{who} ceded {place} to {to}."
    )
    who, to = turn_data.realm_names[event.realm], turn_data.realm_names[event.order.to]
    return _build_line(template, event.order.territory, "fizzle" if event.fizzled else "major", who=who, to=to)


@format_ledger_line.register
def _format_muster(event: events.LandMustered, turn_data: TurnData) -> LedgerLine:
    who, territory = turn_data.realm_names[event.realm], event.order.territory
    if event.owner is None:
        return _build_line(
            "{order}, from {who}, fizzled: nobody owns it.",
            territory,
            "fizzle",
            who=who,
            order=turn_data.format_order(event.order),
        )
    payer = "" if event.owner == event.realm else join_text([", paid for by", who])
    if event.force:
        return _build_line(
            "{force} was raised in {place}{payer}.", territory, force=turn_data.format_force(event.force), payer=payer
        )
    return _build_line(
        "{who} gained a Stronghold in {place}{payer}.", territory, who=turn_data.realm_names[event.owner], payer=payer
    )


@format_ledger_line.register
def _format_disband(event: events.ForceDisbanded, turn_data: TurnData) -> LedgerLine:
    template = "{force} disbanded in {place}, adding {pay} to the next collection."
    return _build_line(
        template, event.territory, force=turn_data.format_force(event.force), pay=str(prices.DISBAND_REFUND)
    )


@format_ledger_line.register
def _format_strength(event: events.StrengthComputed, turn_data: TurnData) -> LedgerLine:
    order_lines = (format_order_line(order, turn_data) for order in event.orders)
    total = format_strength(event.reckoning.total)
    return _build_line(
        "{place}: Strength {total} ({sum}).",
        event.territory,
        details=order_lines,
        total=total,
        sum=str(event.reckoning) or "no Force and no Stronghold",
    )


@format_ledger_line.register
def _format_pillage(event: events.LandPillaged, turn_data: TurnData) -> LedgerLine:
    losses = [
        "its output",
        f"its {event.improvement.title()}" if event.improvement else "",
        "its Gateway" if event.gateway else "",
    ]
    return _build_line(
        "{who} pillaged {place} for {loot}, destroying {ruins}.",
        event.territory,
        "major",
        who=join_with_and(turn_data.realm_names[realm] for realm in event.realms),
        loot=format_pillage_share(event),
        ruins=join_with_and(filter(None, losses)),
    )


@format_ledger_line.register
def _format_void_order(event: events.ForceIdled, turn_data: TurnData) -> LedgerLine:
    force, order = turn_data.format_force(event.order.force), turn_data.format_order(event.order)
    template = "{force} stood idle. Its order, {order}, was void because {why}."
    return _build_line(template, kind="fizzle", force=force, order=order, why=VOID_REASON_TEXT[event.why])


@format_ledger_line.register
def _format_blocked_force(event: events.ForceBlocked, turn_data: TurnData) -> LedgerLine:
    return _build_line(
        "{force} failed to {order} and stayed put: {place} had Strength {n:#}. It needed {more}.",
        event.at,
        "fizzle",
        force=turn_data.format_force(event.order.force),
        order=turn_data.format_order(event.order),
        n=event.strength,
        more=format_shortfall(event.strength),
    )


@format_ledger_line.register
def _format_entry(event: events.EntryContested, turn_data: TurnData) -> LedgerLine:
    order_lines = (format_order_line(order, turn_data) for bid in event.bids for order in bid.orders)
    entered = join_with_and(turn_data.realm_names[bid.realm] for bid in event.bids if bid.enters)
    if len(event.bids) == 1:
        return _build_line("{who} entered {place} unopposed.", event.territory, details=order_lines, who=entered)
    totals = join_text((join_text([turn_data.realm_names[bid.realm], str(bid.total)]) for bid in event.bids), ", ")
    if entered:
        template = "Entry to {place} was contested ({totals}). {who} got in."
        return _build_line(template, event.territory, details=order_lines, totals=totals, who=entered)
    template = "Entry to {place} was contested ({totals}). A tie stops everyone, so all stayed put."
    return _build_line(template, event.territory, "fizzle", order_lines, totals=totals)


@format_ledger_line.register
def _format_claim(event: events.LandClaimed, turn_data: TurnData) -> LedgerLine:
    who = turn_data.realm_names[event.realm]
    if event.loser == event.realm:
        return _build_line("{who} invaded and kept {place}.", event.territory, who=who)
    loser = "" if event.loser is None else join_text([" from", turn_data.realm_names[event.loser]])
    template = "{who} took {place} and {n:Stronghold}{loser}." if event.strongholds else "{who} took {place}{loser}."
    return _build_line(template, event.territory, "major", who=who, n=event.strongholds, loser=loser)


@format_ledger_line.register
def _format_tie(event: events.ClaimTied, turn_data: TurnData) -> LedgerLine:
    allies = join_with_and(turn_data.realm_names[realm] for realm in event.realms)
    return _build_line("Nobody claimed {place}: the allies {who} tied.", event.territory, "fizzle", who=allies)


@format_ledger_line.register
def _format_treasure(event: events.TreasureFound, turn_data: TurnData) -> LedgerLine:
    template = "{force} found the Crown’s treasure, and has Invasion Strength 2 for good."
    return _build_line(template, kind="major", force=turn_data.format_force(event.force))


@format_ledger_line.register
def _format_destruction(event: events.ForceDestroyed, turn_data: TurnData) -> LedgerLine:
    template = "{force} was destroyed: it was still in {place} when {who} invaded it."
    return _build_line(
        template,
        event.territory,
        "major",
        force=turn_data.format_force(event.force),
        who=turn_data.realm_names[event.by],
    )


@format_ledger_line.register
def _format_elimination(event: events.RealmEliminated, turn_data: TurnData) -> LedgerLine:
    reason = (
        "resigned: its orders and Forces vanished, and its land is unowned"
        if event.resigned
        else "has no land and no Force left, and is out"
    )
    return _build_line("The Realm of {who} {why}.", kind="major", who=turn_data.realm_names[event.realm], why=reason)


@format_ledger_line.register
def _format_pact(event: events.RealmPactChanged, turn_data: TurnData) -> LedgerLine:
    first, other = (turn_data.realm_names[realm] for realm in event.terms.realms)
    pact = join_text(
        ["the alliance of", first, "and", other]
        if event.terms.kind == "alliance"
        else ["the vassalage of", first, "to", other]
    )
    if event.terms.conditions:
        pact = join_text([pact, " (", turn_data.format_conditions(event.terms.conditions), ")"], "")
    template = PACT_TEMPLATES[event.change] + (f" {END_CAUSE_TEXT[event.cause]}" if event.cause else "")
    return _build_line(template, pact=pact, by="" if event.by is None else turn_data.realm_names[event.by])


@format_ledger_line.register
def _format_improvement(event: events.LandImproved, turn_data: TurnData) -> LedgerLine:
    who = turn_data.realm_names[event.realm]
    return _build_line("{who} added a {what} to {place}.", event.territory, who=who, what=event.improvement.title())
