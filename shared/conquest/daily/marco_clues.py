"""Generates five true facts about Marco's hideout that together match no other city."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from conquest.daily.models import CLUE_COUNT, Fact, PuzzleCity
from conquest.maps.distance import compute_distance_km
from conquest.news.reading.tokenizer import fold_to_ascii

MATCH_SHARE_RANGE = (0.25, 0.65)
"""The minimum and maximum share of the board's cities that one fact matches."""
RADII_KM = range(3000, 11_000, 1000)
LANDMARK_PAIR_COUNT = 80
MAX_SAMPLE_COUNT = 4000
MIN_MARGIN = 0.03
"""The minimum distance of the hideout from a fact's threshold, as a share of that fact's scale."""


@dataclass(frozen=True)
class Statement:
    kind: str
    text: str
    matching_ids: frozenset[str]


def generate_facts(
    hideout: str, cities: Mapping[str, PuzzleCity], excluded_ids: Collection[str], rng: Random
) -> list[Fact] | None:
    """Returns five necessary facts of distinct kinds, or None. No fact names a city in `excluded_ids`."""
    landmarks = [city for id_, city in cities.items() if id_ != hideout and id_ not in excluded_ids]
    by_kind: dict[str, list[Statement]] = {}
    for statement in _iter_true_statements(hideout, cities, landmarks, rng):
        if MATCH_SHARE_RANGE[0] <= len(statement.matching_ids) / len(cities) <= MATCH_SHARE_RANGE[1]:
            by_kind.setdefault(statement.kind, []).append(statement)
    for _ in range(MAX_SAMPLE_COUNT if len(by_kind) >= CLUE_COUNT else 0):
        sample = [rng.choice(by_kind[kind]) for kind in rng.sample(list(by_kind), CLUE_COUNT)]
        if _count_matching_cities(sample) == 1 and all(
            _count_matching_cities(subset) > 1 for subset in combinations(sample, CLUE_COUNT - 1)
        ):
            return [
                Fact(text=statement.text, rules_out=sorted(cities.keys() - statement.matching_ids))
                for statement in sample
            ]
    return None


def _count_matching_cities(statements: Sequence[Statement]) -> int:
    return len(frozenset.intersection(*(statement.matching_ids for statement in statements)))


def _iter_true_statements(
    hideout: str, cities: Mapping[str, PuzzleCity], landmarks: list[PuzzleCity], rng: Random
) -> Iterator[Statement]:
    for kind, above, below, measure in _iter_questions(landmarks, rng):
        if abs(hideout_value := measure(cities[hideout])) >= MIN_MARGIN:
            matching_ids = frozenset(id_ for id_, city in cities.items() if measure(city) * hideout_value > 0)
            yield Statement(kind, above if hideout_value > 0 else below, matching_ids)


Question = tuple[str, str, str, Callable[[PuzzleCity], float]]
"""(kind, text for a positive measure, text for a negative measure, measure function)."""


def _iter_questions(landmarks: list[PuzzleCity], rng: Random) -> Iterator[Question]:
    for landmark in landmarks:
        yield _build_latitude_question(landmark)
        yield _build_equator_question(landmark)
        yield _build_radius_question(landmark, rng.choice(RADII_KM))
    for _ in range(LANDMARK_PAIR_COUNT):
        yield _build_nearer_question(*rng.sample(landmarks, 2))
    yield from map(_build_initial_question, "FGHIJKLMNOP")
    yield from map(_build_length_question, range(5, 9))
    yield from map(_build_letter_question, "AEINORS")


def _build_latitude_question(landmark: PuzzleCity) -> Question:
    north, south = (f"Marco is further {way} than {landmark.name}." for way in ("north", "south"))
    return "latitude", north, south, lambda city: (city.lat - landmark.lat) / 90


def _build_equator_question(landmark: PuzzleCity) -> Question:
    further, nearer = (f"Marco is {way} the equator than {landmark.name} is." for way in ("further from", "nearer to"))
    return "climate", further, nearer, lambda city: (abs(city.lat) - abs(landmark.lat)) / 90


def _build_radius_question(landmark: PuzzleCity, km: int) -> Question:
    beyond, within = (f"Marco is {way} than {km:,} km from {landmark.name}." for way in ("more", "less"))
    return "radius", beyond, within, lambda city: compute_distance_km(city, landmark) / km - 1


def _build_nearer_question(landmark: PuzzleCity, other: PuzzleCity) -> Question:
    first, second = (
        f"Marco is nearer to {a.name} than to {b.name}." for a, b in ((landmark, other), (other, landmark))
    )
    return (
        "nearer",
        first,
        second,
        lambda city: (compute_distance_km(city, other) - compute_distance_km(city, landmark)) / 10_000,
    )


def _build_initial_question(last: str) -> Question:
    late, early = (
        f"His city begins with a letter from {span}." for span in (f"{chr(ord(last) + 1)} to Z", f"A to {last}")
    )
    return "initial", late, early, lambda city: 1 if extract_letters(city.name)[0] > last else -1


def _build_length_question(max_length: int) -> Question:
    long, short = f"His city has more than {max_length} letters.", f"His city has {max_length} letters or fewer."
    return "spelling", long, short, lambda city: len(extract_letters(city.name)) - max_length - 0.5


def _build_letter_question(letter: str) -> Question:
    has, lacks = f"His city has an {letter} in its name.", f"His city has no {letter} in its name."
    return "spelling", has, lacks, lambda city: 1 if letter in extract_letters(city.name) else -1


def extract_letters(name: str) -> str:
    return "".join(filter(str.isalpha, fold_to_ascii(name))).upper()
