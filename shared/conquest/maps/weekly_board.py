"""Builds the layout and map of the week's whole board."""

from conquest.engine.map_models import Map, Week
from conquest.maps.layout import Layout


def build_world_layout(week: Week) -> Layout:
    return Layout(week.cities, wraps=True, whole_globe=True)


def build_world_map(week: Week) -> Map:
    return build_world_layout(week).to_map()
