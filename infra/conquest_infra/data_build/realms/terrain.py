"""Assigns each cell a terrain kind, which determines its output and its name."""

from collections.abc import Callable
from math import sin
from random import Random

import shapely
from shapely import Point, Polygon

from conquest.games.realms.definitions.geography import CROWN
from conquest_infra.data_build.realms.landforms import Landforms

FIRST_TERRITORY_NUMBER = 101
NAMES_BY_KIND = {
    "H": "Varrowick Tessaly Kestrin Ormsgard Quillon Sarnhold Ludmere Ysmouth Pellamy Wyvenham",
    "R": "Raven_Scar Grim_Tor Skarn Wolf_Crag Bleak_Fell Ironhowe Stormcap Shale_End Kite_Rock Thrall_Tor Rimeside "
    "Old_Cairn Slatefell Windgap Ram’s_Leap Tarn_Head Scree Jagmoor",
    "M": "Sedgemire Toad_Fen Wispmarsh Saltings Rushey Mudlark Teal_Moss Sloughby Leechmere Otter_Carr Mistfen "
    "Snipe_Bog Peatholm Withy_Fen",
    "V": "Sweetvale Pearcombe Vinedale Larkdale Meadvale Sunhollow Plumstow Rosecombe Lindale Quincey Silverdale "
    "Merrivale Damsondell",
    "L": "Yewshade Thornholt Rookwood Stagshaw Mossbough Nightwood Oakenshaw Pinemarch Boarholt Tanglewood Hollyhurst "
    "Wrenwood Lynxholt Sallows Briarshaw Larchley Rowanby Mastwood Ivyholt Charwood",
    "F": "Wheatley Sheafield Millacre Tithing Longfurrow Strawby Threshing Maltby Sickleham Loamshire Beanacre "
    "Ploughley Rickyard Speltham Oxlease Gleaning Seedley Harrowby Broadacre Tillbrook",
    "G": "Chalkdown Ewe_Hill Barrows Gorseley Hare_Down Windle Knapwold Tumbling Shepwold Thymehill Beacon Rollwold "
    "Furze_Hill Lambrigg Warrens Whinmoor",
}
"""An underscore represents a space. The number of names of a kind is its number of territories."""
TERRITORY_COUNT = 1 + sum(len(names.split()) for names in NAMES_BY_KIND.values())


def name_cells(cells: list[Polygon], landforms: Landforms, rng: Random) -> list[tuple[str, str]]:
    """Returns (territory id, name) for each cell. Each kind in turn takes the free cells of the lowest cost."""
    centers = [cell.centroid for cell in cells]
    ridges, lakes = shapely.union_all(landforms.ridges), shapely.union_all(landforms.lakes)
    towns = [centers[0]]
    cost_by_kind: dict[str, Callable[[Point], float]] = {
        "H": lambda point: -min(*(point.distance(town) for town in towns), 4 * point.distance(landforms.land.exterior)),
        "R": lambda point: point.distance(ridges) + 50 * _sample_noise(point, 1),
        "M": lambda point: point.distance(landforms.land.exterior) + 110 * _sample_noise(point, 2),
        "V": lambda point: min(point.distance(lakes), 260) + 110 * _sample_noise(point, 3),
        "L": lambda point: _sample_noise(point, 4),
        "F": lambda point: _sample_noise(point, 5),
        "G": lambda point: point.y,
    }
    territories = {0: (CROWN, "The Crown")}
    for kind, names in NAMES_BY_KIND.items():
        for number, name in enumerate(sorted(names.split(), key=lambda _: rng.random()), FIRST_TERRITORY_NUMBER):
            costs = {i: cost_by_kind[kind](center) for i, center in enumerate(centers) if i not in territories}
            index = min(costs, key=costs.__getitem__)
            territories[index] = (f"{kind}{number}", name.replace("_", " "))
            if kind == "H":
                towns.append(centers[index])
    return [territories[index] for index in range(len(cells))]


def _sample_noise(point: Point, phase: int) -> float:
    """Returns a value in [-1, 1] that varies over several cells, so that cells of one kind form regions."""
    return sin(point.x / 150 + 2.3 * phase + sin(point.y / 310)) * sin(point.y / 150 + 1.1 * phase + sin(point.x / 270))
