"""One day's two puzzles, including their answers. These models are never sent to clients."""

from conquest.core.clock import DAY
from conquest.core.model import Model
from conquest.engine.news_quoting import format_plain_sentence, mentions_victims
from conquest.news import source_config
from conquest.store import stored_names
from conquest.store.news import DocumentRepository

CLUE_COUNT = 5
HEADLINE_COUNT = 4
BLANK = "_____"
FAKE_COOLDOWN_DAYS = 90


class Source(Model):
    title: str
    outlet: str = ""
    url: str = ""


class PuzzleCity(Model):
    name: str
    country: str
    """The country's name, not its code."""
    lat: float
    lon: float


class Fact(Model):
    """A true statement about Marco's hideout."""

    text: str
    rules_out: list[str]


class Clue(Model):
    city: str
    blanked: str
    hint: str
    source: Source
    fact: Fact

    def paraphrase_victim_headline(self, city_name: str) -> "Clue":
        if not mentions_victims(self.source.title):
            return self
        source = self.source.copy_with(title=format_plain_sentence(None, f"near {city_name}"))
        return self.copy_with(blanked=format_plain_sentence(None, f"near {BLANK}"), source=source)


class MarcoPuzzle(Model):
    """Stores its own copy of the cities, because the week's board can be recreated during the day."""

    cities: dict[str, PuzzleCity]
    hideout: str
    clues: list[Clue]
    invented: bool


class BullshitPuzzle(Model):
    """`fake` is the index of the fake in `headlines`."""

    headlines: list[Source]
    fake: int
    invented: bool
    """Whether the other three headlines come from the sample week."""


class Puzzles(Model):
    model_config = stored_names.build_config(stored_names.PUZZLES)

    marco: MarcoPuzzle
    map: str
    """The URL path of the Where's Marco map."""
    bullshit: BullshitPuzzle

    def list_titles(self) -> list[str]:
        """The headlines of the clues, unredacted, and of the Bullshit puzzle."""
        return [source.title for source in (*(clue.source for clue in self.marco.clues), *self.bullshit.headlines)]

    def paraphrase_victim_headlines(self) -> "Puzzles":
        """The generators use no headline with victims, but a puzzle that another version stored can have one."""
        clues = [clue.paraphrase_victim_headline(self.marco.cities[clue.city].name) for clue in self.marco.clues]
        headlines = [
            source.copy_with(title=format_plain_sentence(None))
            if index != self.bullshit.fake and mentions_victims(source.title)
            else source
            for index, source in enumerate(self.bullshit.headlines)
        ]
        return self.copy_with(
            marco=self.marco.copy_with(clues=clues), bullshit=self.bullshit.copy_with(headlines=headlines)
        )


def get_puzzle_store() -> DocumentRepository[Puzzles]:
    """The store is keyed by ISO date."""
    return DocumentRepository(
        source_config.get_config().edition, "PUZZLES", Puzzles, ttl_seconds=(FAKE_COOLDOWN_DAYS + 2) * DAY
    )
