"""A nation's connected groups of land. The main one holds its capital, and the rest are cut off."""

from conquest.games.nations.definitions.state_models import Purse
from conquest.games.nations.state import GameState


def find_sections(state: GameState, nation: int) -> list[set[int]]:
    """The main section is first. Allies share sections, and a subject's land connects its master's."""
    team = state.get_team(nation)
    lands = state.get_lands(*team)
    if nation == state.aliens or not lands:
        return [lands]
    subjects = state.list_subjects(*team)
    components = [
        component & lands
        for component in state.map.find_components(lands | state.get_lands(*subjects))
        if component & lands
    ]
    if len(components) == 1:
        return components
    components = _merge_components(components, [component for component in components if component & state.spaceports])
    capitals = _get_governing_capitals(state, team) & lands
    if not capitals:
        capitals = max(components, key=lambda component: (len(component & state.map.earth), len(component)))
    to_merge = [component for component in components if component & capitals]
    if any(component & state.spaceports or component & state.map.moon for component in to_merge):
        to_merge += [
            component for component in components if component & state.spaceports or _is_lunar_base(state, component)
        ]
    return _merge_components(components, to_merge)


def get_cut_off_lands(state: GameState, nation: int) -> set[int]:
    return set[int]().union(*find_sections(state, nation)[1:])


def sync_purses(state: GameState) -> list[Purse]:
    """Rebuilds the turn's purses from the current sections, and returns those merged into the main section."""
    turn = state.turn
    main, *others = turn.purses
    sections = find_sections(state, turn.nation)
    main.lands = next((section for section in sections if section & main.lands), sections[0])
    absorbed = [purse for purse in others if purse.lands & main.lands]
    turn.purses = [main]
    for section in sections:
        if section is not main.lands:
            parts = [purse for purse in others if purse.lands & section and purse not in absorbed]
            others = [purse for purse in others if purse not in parts]
            turn.purses.append(
                Purse(
                    section,
                    points=sum(purse.points for purse in parts),
                    potential=sum(purse.potential for purse in parts),
                    entries=[entry for purse in parts for entry in purse.entries],
                )
            )
    return absorbed


def _get_governing_capitals(state: GameState, team: list[int]) -> set[int]:
    earth_capitals = {land for land, owner in state.capitals.items() if owner in team and land in state.map.earth}
    return earth_capitals | {capital for member in team if (capital := state.nations[member].capital) is not None}


def _is_lunar_base(state: GameState, component: set[int]) -> bool:
    return any(land in state.capitals or land in state.forts for land in component & state.map.moon)


def _merge_components(components: list[set[int]], to_merge: list[set[int]]) -> list[set[int]]:
    rest = [component for component in components if component not in to_merge]
    return [set[int]().union(*to_merge), *rest] if to_merge else rest
