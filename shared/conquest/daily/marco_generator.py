"""Generates the Where's Marco puzzle."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from conquest.daily.marco_clues import extract_letters, generate_facts
from conquest.daily.models import BLANK, CLUE_COUNT, Clue, MarcoPuzzle, PuzzleCity, Source
from conquest.daily.redaction import WORD, has_city_description, redact_city
from conquest.daily.story_filter import find_countries
from conquest.daily.story_pool import StoryPool
from conquest.daily.world_regions import get_world_region
from conquest.engine.map_models import City, Week
from conquest.news.deduplication import is_duplicate_story
from conquest.news.headline import Headline
from conquest.news.reading import gazetteer
from conquest.news.reading.name_matching import find_names
from conquest.news.reading.tokenizer import TokenizedTitle

MIN_VISIBLE_WORD_COUNT = 5
MIN_UNAMBIGUOUS_POPULATION = 1_000_000
"""The name of a city with at least this population is assumed to refer to that city."""

PLACE_CONTEXT = re.compile(rf"\b(?:in|near) {BLANK}|{BLANK}['’]s")
DISASTER_KINDS = {"fighting", "quake", "storm", "wildfire"}

# Penalties for ranking stories as clues. Random noise adds up to 1.
AGE_PENALTY_PER_DAY = 0.25
NON_ROUTINE_PENALTY = 1.5
NO_COUNTRY_PENALTY = 0.6
WRONG_COUNTRY_PENALTY = 1.2
RECENT_CITY_PENALTY = 1.2
REUSED_CLUE_PENALTY = 20


def generate_marco_puzzle(
    week: Week, pool: StoryPool, recent: Sequence[MarcoPuzzle], rng: Random
) -> MarcoPuzzle | None:
    """Returns None if `pool` is insufficient. Excludes `recent` hideouts, and prefers cities without disasters."""
    stories = _select_clue_stories(week, pool, recent, rng)
    if len(stories) < CLUE_COUNT:
        return None
    countries = {region.code: region.name for region in gazetteer.load_regions()}
    cities = {
        id_: PuzzleCity(name=city.name, country=countries.get(city.country, ""), lat=city.lat, lon=city.lon)
        for id_, city in week.cities.items()
    }
    hideouts = sorted(cities.keys() - stories.keys() - {puzzle.hideout for puzzle in recent})
    disaster_cities = {place for story in pool.stories if story.kind in DISASTER_KINDS for place in story.places}
    for hideout in sorted(hideouts, key=lambda city: (city in disaster_cities, rng.random())):
        if facts := generate_facts(hideout, cities, stories, rng):
            clues = [
                Clue(
                    city=city,
                    blanked=redact_city(story.title, city),
                    hint=_format_hint(story, week.cities[city]),
                    source=Source(title=story.title, outlet=story.outlet, url=story.url),
                    fact=fact,
                )
                for (city, story), fact in zip(stories.items(), facts, strict=True)
            ]
            return MarcoPuzzle(cities=cities, hideout=hideout, clues=clues, invented=pool.is_sample)
    return None


def _select_clue_stories(
    week: Week, pool: StoryPool, recent: Sequence[MarcoPuzzle], rng: Random
) -> dict[str, Headline]:
    recent_cities = {clue.city for puzzle in recent[-2:] for clue in puzzle.clues}
    old_clues = {clue.source.title for puzzle in recent for clue in puzzle.clues}

    def compute_penalty(story: Headline) -> float:
        [city] = story.places
        named = _find_visible_countries(story)
        return (
            rng.random()
            + AGE_PENALTY_PER_DAY * pool.get_age_days(story)
            + NON_ROUTINE_PENALTY * (not story.is_routine)
            + (0 if week.cities[city].country in named else WRONG_COUNTRY_PENALTY if named else NO_COUNTRY_PENALTY)
            + RECENT_CITY_PENALTY * (city in recent_cities)
            + REUSED_CLUE_PENALTY * (story.title in old_clues)
        )

    chosen: dict[str, Headline] = {}
    for story in sorted(_iter_usable_stories(week, pool.stories), key=compute_penalty):
        excluded_titles = [*pool.excluded_titles, *(other.title for other in chosen.values())]
        if (
            len(chosen) < CLUE_COUNT
            and story.places[0] not in chosen
            and not is_duplicate_story(story.title, excluded_titles)
        ):
            chosen[story.places[0]] = story
    return dict(rng.sample(list(chosen.items()), len(chosen)))


def _iter_usable_stories(week: Week, stories: Sequence[Headline]) -> Iterator[Headline]:
    """Stories with enough words that name exactly one board city; a second could mislead or answer another clue."""
    for story in stories:
        is_suitable = story.is_victim_free and story.kind not in DISASTER_KINDS
        if is_suitable and len(story.places) == 1 and story.places[0] in week.cities and not _is_city_ambiguous(story):
            text = redact_city(story.title, story.places[0])
            named = {city.id for name in find_names(TokenizedTitle(text)) for city in name.cities}
            hides_city = BLANK in text and not has_city_description(text)
            if hides_city and len(WORD.findall(text)) >= MIN_VISIBLE_WORD_COUNT and named.isdisjoint(week.cities):
                yield story


def _is_city_ambiguous(story: Headline) -> bool:
    """A small city's name may mean another place (Windsor) or a company (Raleigh), so it needs supporting context."""
    for name in find_names(TokenizedTitle(story.title)):
        for city in name.cities:
            if city.id in story.places and not city.capital and int(city.population) < MIN_UNAMBIGUOUS_POPULATION:
                is_unambiguous = len(set(name.cities)) == 1 and PLACE_CONTEXT.search(redact_city(story.title, city.id))
                return not is_unambiguous and city.country not in _find_visible_countries(story)
    return False


def _find_visible_countries(story: Headline) -> set[str]:
    return find_countries(redact_city(story.title, story.places[0]))


def _format_hint(story: Headline, city: City) -> str:
    """Adds the length of the city's name if the headline does not name its country."""
    region_hint = f"In {get_world_region(city.country)}"
    return (
        region_hint
        if city.country in _find_visible_countries(story)
        else f"{region_hint}, {len(extract_letters(city.name))} letters"
    )
