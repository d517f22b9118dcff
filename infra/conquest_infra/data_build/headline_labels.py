"""The classifier's training data: invented examples, and model-labelled real headlines keyed by hash.

Real headlines belong to their publishers, so the repository has only their hashes. `read_corpus` supplies the text.
"""

import csv
import gzip
import hashlib
import html
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, cast

from conquest.news.reading.topics import TOPICS
from conquest.news.story import TopicKind

EXAMPLE_DIRECTORY = Path(__file__).parent / "examples"
LABEL_DIRECTORY = Path(__file__).parent / "labels"
VALIDATION_MONTHS = ("2026-05",)
TEST_MONTHS = ("2026-06", "2026-09")

Split = Literal["train", "validation", "test", "blind_test"]
"""`blind_test` is a second random sample of the test months, labelled before any prediction for it was made."""
Stance = Literal["report", "mention", "ambiguous", ""]


class Label(NamedTuple):
    topic: TopicKind
    stance: Stance
    """Empty for `none`. A mention is commentary, a denial or a setback. An ambiguous headline could be `none`."""
    has_victims: bool | None
    """None if it was not labelled."""
    city_ids: list[str]
    """Labelled in the test splits only."""


class CorpusEntry(NamedTuple):
    title: str
    outlet: str
    split: Split


def hash_title(title: str) -> str:
    return hashlib.sha256(title.encode()).hexdigest()[:16]


def load_labels(split: Split) -> dict[str, Label]:
    """Returns the labels of `split` by `hash_title`."""
    with (LABEL_DIRECTORY / f"{split}.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["hash"]: Label(
                topic=cast(TopicKind, row["topic"]),
                stance=cast(Stance, row["stance"]),
                has_victims=row["victims"] == "1" if row["victims"] else None,
                city_ids=row["cities"].split(),
            )
            for row in csv.DictReader(file)
        }


def match_labels(corpus: Iterable[CorpusEntry], split: Split) -> dict[str, Label]:
    """Returns the labels of `split` by title, for the titles that `corpus` contains."""
    labels = load_labels(split)
    return {entry.title: label for entry in corpus if (label := labels.get(hash_title(entry.title)))}


def load_examples() -> list[tuple[str, TopicKind]]:
    """Returns the invented, model-written headlines in `examples/`."""
    return [
        (title, topic)
        for topic in TOPICS
        for title in (EXAMPLE_DIRECTORY / f"{topic}.txt").read_text(encoding="utf-8").splitlines()
    ]


def read_corpus(paths: Iterable[Path]) -> list[CorpusEntry]:
    """Reads gzipped story files and zipped GKG files. A repeated title keeps its first entry."""
    entries: dict[str, CorpusEntry] = {}
    for path in paths:
        for entry in _read_gkg_file(path) if path.suffix == ".zip" else _read_story_file(path):
            entries.setdefault(entry.title, entry)
    return list(entries.values())


def _read_story_file(path: Path) -> Iterator[CorpusEntry]:
    for story in map(json.loads, gzip.decompress(path.read_bytes()).splitlines()):
        month = story["published"][:7]
        split: Split = "test" if month in TEST_MONTHS else "validation" if month in VALIDATION_MONTHS else "train"
        yield CorpusEntry(story["title"], story["outlet"], split)


def _read_gkg_file(path: Path) -> Iterator[CorpusEntry]:
    with zipfile.ZipFile(path) as archive:
        text = archive.read(archive.namelist()[0]).decode(errors="replace")
    for title in re.findall("<PAGE_TITLE>(.*?)</PAGE_TITLE>", text):
        yield CorpusEntry(html.unescape(title), "", "train")
