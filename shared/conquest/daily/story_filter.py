"""Filters stories for the daily games. A news feed also contains page titles, live blogs and other languages."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from conquest.news.headline_filter import is_sensitive
from conquest.news.reading.city_detection import detect_cities
from conquest.news.reading.name_matching import find_names
from conquest.news.reading.tokenizer import TokenizedTitle, load_dictionary

WORD_COUNT_RANGE = range(5, 21)
MAX_TITLE_LENGTH = 125
MIN_ENGLISH_SHARE = 0.8

PLAIN_TEXT = re.compile(r"[\w .,:;?!%$£€'‘’\"“”–—-]+")
BOILERPLATE_PATTERN = re.compile(
    r"\b(?:live|watch|video|photos?|pictures|podcast|newsletter|subscribe|horoscopes?|archives?|page \d+|fact check"
    r"|(?:latest|top) news|letters?|editorial|opinion|review|quiz|recap|bulletin|briefing|lineups?|brings you"
    r"|replay|sponsored|coupon|casino)\b"
    r"|\.\.\.|\w\.(?:com|org|net)\b| [-–—] | :|news:|^[\"“‘'][^:]*[\"”’']$|^[^‘']*[^s]’(?!\w)",
    re.IGNORECASE,
)
TRUNCATED_ENDING = re.compile(
    r"(?:\b(?:an?|the|and|or|but|of|to|into|in|at|as|by|for|from|with|amid|after|its)|[,:;-])$"
)

# Capitalized words that do not name a person or a company.
ALLOWED_PROPER_NOUNS = re.compile(
    r"AI|EU|UN|TV|GDP|EVs?|MPs?|I|(?:Europe|Africa|Asia|America)(?:a?ns?)?|Arctic|Antarctica?|Atlantic|Pacific|Alps"
    r"|Mediterranean|Baltic|Nordic|Earth|Moon|Mars|World|Cup|Gen|Z|Roman|English|Britons|(?:Mon|Tues|Wednes|Thurs|Fri"
    r"|Satur|Sun)day|January|February|March|April|May|June|July|August|September|October|November|December"
)
# At the start of a headline, these names are indistinguishable from ordinary words.
NAMES_THAT_ARE_WORDS = re.compile(
    r"Trump|Bush|Musk|Gates|Swift|Reeves|Pope|King|Queen|Prince|Princess|Apple|Amazon|Meta|Google|Shell|Ford|Tesla"
    r"|Oracle|Uber|Twitter|Target|Visa|Delta|Paramount|Alphabet|Anthropic|Arsenal|Spurs|Reform|Labour|Emirates|Air"
)
OFFICE_TITLES = re.compile(r"\b(?:president|minister|leader|ambassador|chief|king|queen|prince|princess|mayor)\b")
CLAUSE_START = re.compile(r"[:?.!] |^\W*$")


def is_valid_headline(title: str) -> bool:
    """Requires one complete English sentence in sentence case, so that capitalization identifies names."""
    if (
        len(title) > MAX_TITLE_LENGTH
        or not PLAIN_TEXT.fullmatch(title)
        or BOILERPLATE_PATTERN.search(title)
        or TRUNCATED_ENDING.search(title)
    ):
        return False
    words = TokenizedTitle(title)
    ordinary = [word for word in words.words if word.isalpha() and word.islower()]
    if len(words.words) not in WORD_COUNT_RANGE or 2 * len(ordinary) < len(words.words) or not words.is_sentence_case():
        return False
    unknown = [word for word in ordinary if word not in load_dictionary()]
    return len(unknown) <= (1 - MIN_ENGLISH_SHARE) * len(ordinary) and words.words[-1] not in unknown


def find_proper_nouns(titles: Iterable[str]) -> set[str]:
    """The words that `titles` capitalize in mid-sentence."""
    return {
        word
        for words in map(TokenizedTitle, titles)
        for word, gap in zip(words.words[1:], words.separators[1:], strict=False)
        if gap == " " and word.istitle()
    }


def is_harmless(title: str, known_names: Collection[str] = ()) -> bool:
    """Reports no death, crime or disaster, and names no person, even by office, and no company. Places may be named."""
    if is_sensitive(title) or OFFICE_TITLES.search(title):
        return False
    words = TokenizedTitle(title)
    names = find_names(words)
    cities = detect_cities(words, names)
    places = [name for name in names if name.regions or any(city in cities for city in name.cities)]
    place_word_indexes = {index for name in places for index in range(name.start, name.end)}
    for index, word in enumerate(words.words):
        if index in place_word_indexes or word == word.lower() or ALLOWED_PROPER_NOUNS.fullmatch(word):
            continue
        starts_clause = (index == 0 or CLAUSE_START.match(words.separators[index])) and word.istitle()
        is_a_name = word in known_names or NAMES_THAT_ARE_WORDS.fullmatch(word) or word.lower() not in load_dictionary()
        if not starts_clause or is_a_name:
            return False
    return True


@lru_cache(maxsize=4096)
def find_countries(title: str) -> set[str]:
    """The codes of the countries that `title` names, directly or through a state or city."""
    words = TokenizedTitle(title)
    names = find_names(words)
    regions = {region.partition(".")[0] for name in names for region in name.regions}
    return regions | {city.country for city in detect_cities(words, names)}
