"""Builds a phase's stories, sorted by descending weight."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from conquest.engine.narration.stories import Story, TemplateValues, Topic, Variants, rank_by_weight
from conquest.engine.narration.text import Text, format_text, join_with_and
from conquest.games.realms import events
from conquest.games.realms.definitions.discoveries import describe_effect
from conquest.games.realms.definitions.geography import CROWN, format_territory_name
from conquest.games.realms.definitions.pieces import get_force_realm
from conquest.games.realms.definitions.seasons import get_season
from conquest.games.realms.narration import templates
from conquest.games.realms.narration.turn_data import TurnData, format_pillage_share

DESTROYED_FORCE_WEIGHT = 12


def _create_story(topic: Topic, facts: TemplateValues, territory: str | None = None, bonus: int = 0) -> Story:
    return Story.from_topic(
        topic, facts | ({"place": format_territory_name(territory)} if territory else {}), territory, bonus
    )


def build_stories(turn_data: TurnData) -> list[Story]:
    finders = (
        _find_claim_stories,
        _find_failure_stories,
        _find_realm_stories,
        _find_pact_stories,
        _find_muster_stories,
        _find_discovery_stories,
    )
    stories = rank_by_weight(story for find in finders for story in find(turn_data))
    return stories or [_create_story(templates.QUIET, {"season": get_season(turn_data.phase)})]


def _find_claim_stories(turn_data: TurnData) -> Iterator[Story]:
    settled = defaultdict(list)
    for claim in turn_data.filter_events(events.LandClaimed):
        story = _build_claim_story(turn_data, claim)
        if story.topic is templates.SETTLED and not story.asides:
            settled[claim.realm].append(claim.territory)
        elif story.topic is not templates.PURGED or story.weight > templates.PURGED.weight:
            yield story
    yield from (
        _build_grouped_story(templates.SETTLED, turn_data.realm_names[realm], land) for realm, land in settled.items()
    )


def _build_claim_story(turn_data: TurnData, claim: events.LandClaimed) -> Story:
    names, territory = turn_data.realm_names, claim.territory
    if claim.loser == claim.realm:
        topic = templates.PURGED
    elif territory == CROWN:
        topic = templates.CROWN_TAKEN
    elif claim.loser is None:
        topic = templates.SETTLED
    else:
        topic = templates.STORMED if claim.strongholds else templates.CONQUERED
    destroyed_realms = [
        get_force_realm(event.force)
        for event in turn_data.filter_events(events.ForceDestroyed)
        if event.territory == territory
    ]
    facts: TemplateValues = {"who": names[claim.realm], "places": format_territory_name(territory)}
    facts["rival"] = "" if claim.loser is None else names[claim.loser]
    asides: list[tuple[Variants, TemplateValues]] = []
    scrolls = (cast.scroll for cast in turn_data.filter_events(events.ScrollCast))
    if any(scroll.spell == "sunder" and scroll.target == territory for scroll in scrolls):
        asides.append((templates.SUNDERED, {}))
    bids = next(entry.bids for entry in turn_data.filter_events(events.EntryContested) if entry.territory == territory)
    if outnumbered := [names[bid.realm] for bid in bids if not bid.enters]:
        asides.append((templates.OUTNUMBERED, {"rival": join_with_and(outnumbered)}))
    asides.extend(
        (templates.DESTROYED, {"rival": names[realm], "n": destroyed_realms.count(realm)})
        for realm in sorted(set(destroyed_realms))
    )
    finds = turn_data.filter_events(events.TreasureFound) if territory == CROWN else []
    asides.extend((templates.TREASURE, {"force": turn_data.format_force(find.force)}) for find in finds)
    return replace(
        _create_story(topic, facts, territory, DESTROYED_FORCE_WEIGHT * len(destroyed_realms)), asides=asides
    )


def _find_failure_stories(turn_data: TurnData) -> Iterator[Story]:
    invasions = (
        invasion for invasion in turn_data.filter_events(events.ForceBlocked) if invasion.order.type == "invade"
    )
    strengths = {(get_force_realm(invasion.order.force), invasion.at): invasion.strength for invasion in invasions}
    for (realm, territory), strength in strengths.items():
        yield _create_story(templates.REPULSED, {"who": turn_data.realm_names[realm], "n": strength}, territory)
    for entry in turn_data.filter_events(events.EntryContested):
        if not any(bid.enters for bid in entry.bids):
            best = max(bid.total for bid in entry.bids)
            tied = join_with_and(turn_data.realm_names[bid.realm] for bid in entry.bids if bid.total == best)
            yield _create_story(templates.STANDOFF, {"who": tied}, entry.territory)


def _find_realm_stories(turn_data: TurnData) -> Iterator[Story]:
    names = turn_data.realm_names
    for event in turn_data.events:
        match event:
            case events.RealmEliminated():
                yield _create_story(
                    templates.ABDICATED if event.resigned else templates.FALLEN, {"who": names[event.realm]}
                )
            case events.LandPillaged():
                pillagers = join_with_and(names[realm] for realm in event.realms)
                yield _create_story(
                    templates.PILLAGED, {"who": pillagers, "loot": format_pillage_share(event)}, event.territory
                )
            case events.TributePaid(is_short=True):
                yield _create_story(
                    templates.TRIBUTE_SHORT, {"who": names[event.payer], "rival": names[event.recipient]}
                )
            case events.LandCeded(fizzled=False):
                yield _create_story(
                    templates.CEDED, {"who": names[event.realm], "rival": names[event.order.to]}, event.order.territory
                )


def _find_pact_stories(turn_data: TurnData) -> Iterator[Story]:
    for event in turn_data.filter_events(events.RealmPactChanged):
        terms = event.terms
        first = terms.realms[0] if event.by is None else event.by
        facts: TemplateValues = {
            "who": turn_data.realm_names[first],
            "rival": turn_data.realm_names[terms.get_partner(first)],
        }
        if event.change == "sealed":
            term = format_text(" for {n:phase}", n=terms.phases) if terms.phases else ""
            story = _create_story(
                templates.ALLIED if terms.kind == "alliance" else templates.KNELT, facts | {"term": term}
            )
            if terms.conditions:
                conditions = turn_data.format_conditions(terms.conditions)
                story = replace(story, asides=[(templates.CONDITIONS, {"conditions": conditions})])
            yield story
        elif event.change == "renounced":
            yield _create_story(templates.RENOUNCED if terms.kind == "alliance" else templates.RELEASED, facts)
        elif event.cause == "enemy_out":
            yield _create_story(templates.ENEMY_OUT, facts)
        elif event.change == "ended" and terms.phases and not event.cause:
            yield _create_story(templates.EXPIRED, facts)


def _find_discovery_stories(turn_data: TurnData) -> Iterator[Story]:
    """No story reads `SiteInvestigated.find`, so a headline is the same before and after the war ends."""
    names = turn_data.realm_names
    for event in turn_data.events:
        match event:
            case events.ScrollLearned():
                facts = {"spell": event.scroll.spell.title(), "effect": describe_effect(event.effect)}
                yield _create_story(templates.LEARNED, {"who": names[event.realm], **facts}, event.scroll.target)
            case events.SiteInvestigated():
                yield _create_story(templates.INVESTIGATED, {"who": names[event.realm]}, event.territory)
            case events.SpecialOrderResolved(order=order):
                facts = {"order": order.type.title()}
                yield _create_story(templates.SPECIAL_ORDER, {"who": names[event.realm], **facts}, order.territory)


def _find_muster_stories(turn_data: TurnData) -> Iterator[Story]:
    sites = defaultdict(list)
    for event in turn_data.filter_events(events.LandMustered):
        if event.owner is not None:
            sites[event.owner, event.order.type].append(event.order.territory)
    for (realm, kind), land in sites.items():
        yield _build_grouped_story(
            templates.RAISED if kind == "raise" else templates.BUILT, turn_data.realm_names[realm], land
        )


def _build_grouped_story(topic: Topic, who: Text, land: list[str]) -> Story:
    places = join_with_and(map(format_territory_name, dict.fromkeys(land)))
    return _create_story(topic, {"who": who, "places": places, "n": len(land)}, land[0], bonus=len(land))
