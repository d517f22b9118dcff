"""Collects the cities, towns and regions that a headline names, as candidates for the location of its event."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from conquest.news.reading.city_detection import CityMention
from conquest.news.reading.disambiguation import find_address_states, find_qualifier
from conquest.news.reading.gazetteer import CityRow, Region, find_towns
from conquest.news.reading.name_matching import NameMatch, load_name_index
from conquest.news.reading.region_geometry import DIRECTION_VECTORS, find_region_part
from conquest.news.reading.region_matching import RegionMatch, load_region_index
from conquest.news.reading.tokenizer import TokenizedTitle, load_dictionary, to_lookup_key
from conquest.news.story import Location

MAX_REGION_RADIUS_KM = 800
"""A larger region has no one location. France, Japan and Iran are within it; India and the United States are not."""
MAX_TOWN_WORD_COUNT = 3


class Candidate(NamedTuple):
    start: int
    end: int
    location: Location
    is_precise: bool = True
    is_adjective: bool = False


def collect_candidates(
    headline: TokenizedTitle, cities: list[CityMention], regions: list[RegionMatch]
) -> list[Candidate]:
    """Returns cities, towns and regions in the order named. A word belongs to the first of those that covers it."""
    candidates: list[Candidate] = []
    for candidate in chain(
        (Candidate(mention.name.start, mention.name.end, _to_city_location(mention.city)) for mention in cities),
        _iter_towns(headline, regions),
        _iter_regions(headline, regions),
    ):
        if not any(other.start < candidate.end and candidate.start < other.end for other in candidates):
            candidates.append(candidate)
    return sorted(candidates, key=lambda candidate: candidate.start)


def _iter_towns(headline: TokenizedTitle, regions: list[RegionMatch]) -> Iterator[Candidate]:
    """Yields towns whose country or state is named. An address of an unknown town yields its state."""
    if not regions:
        return
    region_indexes = {index for region in regions for index in range(region.start, region.end)}
    for start, word in enumerate(headline.words):
        if word.islower() and not headline.text.islower():
            continue
        for end in range(min(start + MAX_TOWN_WORD_COUNT, len(headline.keys)), start, -1):
            key = headline.get_phrase(start, end)
            towns, cities = find_towns(key), load_name_index().cities.get(key, [])
            # A town can share a country's name, as in "Cuba, N.M.".
            is_country = any(region.is_country and region.form == "name" and region.key == key for region in regions)
            if not towns and not cities and not is_country:
                continue
            qualifier = find_qualifier(headline, NameMatch(key, start, end, cities, []), regions)
            is_plain_name = start not in region_indexes and key not in load_dictionary() and not cities
            containers = [qualifier] if qualifier else [region for region in regions if region.form != "word"]
            matches = [town for town in towns if any(region.contains(town) for region in containers)]
            if matches and (qualifier or (is_plain_name and len(matches) == 1)):
                yield Candidate(start, end, _to_city_location(matches[0]))
            elif qualifier and (is_country or cities or key not in load_dictionary()):
                states = find_address_states(qualifier) or qualifier.regions
                candidate = _to_region_candidate(start, end, states[0])
                # With an ambiguous state, as in "Denmark, WA", the candidate only masks the country of that name.
                if len(states) == 1 or is_country:
                    yield candidate._replace(is_precise=candidate.is_precise and len(states) == 1)


def _iter_regions(headline: TokenizedTitle, matches: list[RegionMatch]) -> Iterator[Candidate]:
    countries = {region.country for match in matches if match.is_country for region in match.regions}
    for match in matches:
        if match.form == "word" or (match.form == "abbreviation" and len(match.key) <= 2):
            continue
        if match.key in load_name_index().ambiguous or load_name_index().cities.get(match.key):
            continue
        regions = [region for region in match.regions if region.lat]
        if len(regions) > 1:
            own = [region for region in regions if region.code == region.country]
            is_us_state = any(region.code.startswith("US.") for region in regions)
            regions = [region for region in regions if region.country in countries] or [
                region
                for region in regions
                if (region.country == "US" and not own) or (region in own and not is_us_state)
            ]
        if regions and len({region.country for region in regions}) == 1:
            direction = _find_direction(headline, match)
            part = find_region_part(regions[0], direction) if direction else None
            candidate = _to_region_candidate(match.start, match.end, part or regions[0])
            yield candidate._replace(is_adjective=match.form == "adjective")


def _find_direction(headline: TokenizedTitle, match: RegionMatch) -> str | None:
    """Returns the compass direction in "southern Peru", "south-west France" or "Italy's north"."""
    spans = [(match.start - 2, match.start), (match.start - 1, match.start)]
    if headline.keys[match.end : match.end + 1] == ["'s"]:
        spans += [(match.end + 1, match.end + 3), (match.end + 1, match.end + 2)]
    for start, end in spans:
        is_joined = all(map(headline.is_joined_to_previous, range(min(start, match.start) + 1, max(end, match.end))))
        if is_joined and (direction := "".join(headline.keys[start:end]).removesuffix("ern")) in DIRECTION_VECTORS:
            return direction
    return None


def _to_city_location(city: CityRow) -> Location:
    return Location(
        name=city.name,
        level="city",
        country=city.country,
        lat=float(city.lat),
        lon=float(city.lon),
        city_id=city.id or None,
    )


def _to_region_candidate(start: int, end: int, region: Region) -> Candidate:
    has_article = to_lookup_key(region.name) in load_region_index().with_article
    location = Location(
        name=f"the {region.name}" if has_article else region.name.replace("The ", "the "),
        level="country" if region.code == region.country else "region",
        country=region.country,
        lat=float(region.lat),
        lon=float(region.lon),
    )
    return Candidate(start, end, location, is_precise=int(region.radius_km) <= MAX_REGION_RADIUS_KM)
