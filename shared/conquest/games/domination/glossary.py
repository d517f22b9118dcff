"""Static Domination reference data for the site: the map, the cards and the initial allotments."""

from conquest.core.model import Model
from conquest.games.domination.definitions import cards, geography
from conquest.games.domination.definitions.cards import Figurine
from conquest.games.domination.definitions.geography import StateRegion
from conquest.games.domination.rules import setup


class StateFacts(Model):
    name: str
    figurine: Figurine
    neighbours: list[str]


class TableDeal(Model):
    seats: int
    states: int
    battalions: int
    neutral: int


class DominationGlossary(Model):
    states: dict[str, StateFacts]
    regions: list[StateRegion]
    sea_links: list[tuple[str, str]]
    sets: dict[str, int]
    seal_bonus: int
    full_hand: int
    neutral_garrison: int
    deals: list[TableDeal]


GLOSSARY = DominationGlossary(
    states={
        state: StateFacts(name=name, figurine=cards.FIGURINES[state], neighbours=geography.NEIGHBORS[state])
        for state, name in geography.NAMES.items()
    },
    regions=geography.REGIONS,
    sea_links=geography.SEA_LINKS,
    sets={f"Three {kind}": value for kind, value in cards.THREE_ALIKE_VALUES.items()}
    | {"One of each": cards.MIXED_SET_VALUE},
    seal_bonus=cards.SEAL_BONUS,
    full_hand=cards.FORCED_TRADE_HAND_SIZE,
    neutral_garrison=setup.NEUTRAL_GARRISON,
    deals=[
        TableDeal(seats=seats, neutral=len(geography.STATES) - seats * each.states, **each._asdict())
        for seats, each in setup.ALLOTMENTS.items()
    ],
)
