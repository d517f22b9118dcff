"""Selects where a headline's event happened, as distinct from who caused it and where someone spoke of it."""

from conquest.news.reading.city_detection import CityMention
from conquest.news.reading.features import Term
from conquest.news.reading.location_candidates import Candidate, collect_candidates
from conquest.news.reading.location_roles import ROLES, EventContext
from conquest.news.reading.name_matching import load_name_index
from conquest.news.reading.region_matching import RegionMatch, find_regions
from conquest.news.reading.tokenizer import TokenizedTitle
from conquest.news.story import Location, TopicKind

_LEVELS = ("city", "region", "country")


def locate_event(
    headline: TokenizedTitle, cities: list[CityMention], terms: list[Term], topic: TopicKind
) -> Location | None:
    """Returns None unless the wording places the event, and the place is small enough to have one location."""
    if topic not in ROLES:
        return None
    regions = find_regions(headline)
    candidates = collect_candidates(headline, cities, regions)
    context = EventContext(headline, terms, topic, candidates)
    scenes = [
        (_LEVELS.index(candidate.location.level), ROLES[topic].index(role), candidate)
        for candidate in candidates
        if (role := context.find_role(candidate)) in ROLES[topic]
    ]
    if not scenes:
        return None
    best = min(scenes, key=lambda scene: scene[1])[2]
    # "Peru: quake shakes Lima" is in Lima, but "quake hits Peru as Santiago braces" is not in Santiago.
    nested = [scene for scene in scenes if scene[2].location.country == best.location.country]
    best = min(nested, key=lambda scene: scene[:2])[2]
    is_ambiguous = _is_ambiguous_city(best, cities, regions) or context.has_foreign_address(best, regions)
    return best.location if best.is_precise and not is_ambiguous else None


def _is_ambiguous_city(candidate: Candidate, cities: list[CityMention], regions: list[RegionMatch]) -> bool:
    """Whether a state abroad is named, which may have a namesake that is too small for the gazetteer."""
    if not any(mention.name.start == candidate.start for mention in cities):
        return False
    states = [
        match
        for match in regions
        if match.form == "name" and match.key in load_name_index().regions and not match.is_country
        if not load_name_index().cities.get(match.key)
    ]
    named_countries = {
        region.country for match in regions if match.start != candidate.start for region in match.regions
    }
    return bool(states) and candidate.location.country not in named_countries
