"""The map legend, and the tables shown on the rules page."""

from conquest.core.model import Model
from conquest.games.nations.definitions import costs, deal_terms, income_brackets, scenarios
from conquest.games.nations.definitions.costs import PriceRow, WeaponPrices
from conquest.games.nations.definitions.income_brackets import Bracket
from conquest.games.nations.narration.map_figure import MapFigure, build_map_figure
from conquest.games.nations.view import NationsView


class NationsGlossary(Model):
    """Only its fields are sent with a match page. Templates also use the rest."""

    marks: dict[str, str]

    @property
    def price_rows(self) -> list[PriceRow]:
        return [row for row in vars(costs).values() if isinstance(row, PriceRow)]

    @property
    def weapon_prices(self) -> list[WeaponPrices]:
        return [row for row in vars(costs).values() if isinstance(row, WeaponPrices)]

    @property
    def brackets(self) -> dict[str, tuple[Bracket, ...]]:
        return {
            "Phase 1": income_brackets.EARTH,
            "Phases 2 and 3": income_brackets.SPACE_AGE,
            "The Hozzlerns": income_brackets.ALIEN,
        }

    @property
    def costs(self) -> object:
        return costs

    @property
    def scenarios(self) -> object:
        return scenarios

    @property
    def deal_terms(self) -> object:
        return deal_terms

    def build_map_figure(self, view: object) -> MapFigure:
        return build_map_figure(NationsView.model_validate(view))


GLOSSARY = NationsGlossary(
    marks={
        "full": "A capital. Land beside any capital that you hold costs 1.",
        "six_pointed": "The capital of a nation that discovered the bomb. It is dearer to take.",
        "secondary": "A secondary capital. Whoever takes it eliminates the nation and gets its land.",
        "lost": "A seized or occupied capital, in the colour of its own nation.",
        "fort": "A fort. Each one adds to the price of the territory.",
        "port": "A port: any territory with a link over water. It earns 1 a turn.",
        "silo": "A silo. It fires once a turn.",
        "spaceport": "A spaceport. It earns 2 a turn, and reaches the Moon and the ships.",
        "border": "A national border. Held whole, it earns 3 for every 10 territories in it.",
        "cut_off": "Land cut off from its capital. It spends its own points, last, at the amber prices.",
        "loss": "Land that you have lost since your last turn.",
        "fallout": "Fallout, with the round in which it clears. Nobody can enter it. Dark grey land is next.",
    }
)
