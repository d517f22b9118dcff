"""Moving a capital, placing a secondary one, and revamping it."""

from collections.abc import Collection

from conquest.games.nations.definitions import costs
from conquest.games.nations.definitions.map_data import MOON
from conquest.games.nations.orders import LandOrder
from conquest.games.nations.rules import capital_capture, ownership
from conquest.games.nations.rules.cost_columns import build_quote, get_cost_column
from conquest.games.nations.rules.order_handler import (
    OrderHandler,
    Quote,
    get_purse_index,
    get_territory,
    make_land_candidates,
    require,
    require_first_order,
)
from conquest.games.nations.state import GameState


def quote_move(state: GameState, nation: int, order: LandOrder) -> Quote:
    require_first_order(state, "Moving the capital")
    old, new = state.nations[nation].capital, order.territory
    is_held = old in state.list_own_capitals(nation) and old not in state.secondary
    require(is_held, "no_full_capital", "Only a full capital in your own hands can be moved.")
    in_main = get_purse_index(state, new) == 0 and state.holders[new] == nation
    require(in_main, "not_main_section", "A capital moves only to land of your own in your main section.")
    if state.map[new].lunar:
        is_valid = new != old and state.capitals.get(new) == nation and new not in state.secondary
        require(is_valid, "not_a_lunar_capital", "On the Moon it must go to one of your lunar capitals.")
        return build_quote(costs.MOVE_CAPITAL, "moon")
    require(new not in state.capitals, "already_a_capital", "That is a capital already.")
    return build_quote(costs.MOVE_CAPITAL, get_cost_column(state, nation, new))


def move_capital(state: GameState, nation: int, order: LandOrder) -> None:
    nation_state, new = state.nations[nation], order.territory
    if nation_state.capital in state.map.earth:
        ownership.remove_capital(state, nation_state.capital)
    state.capitals[new] = nation
    nation_state.capital, nation_state.home = new, state.map[new].continent
    nation_state.exiled &= state.map[new].lunar
    state.log_event("moved_capital", nation, place=new)


def quote_revamp(state: GameState, nation: int, order: LandOrder) -> Quote:
    land = order.territory
    purse = get_purse_index(state, land)
    require(
        land in state.secondary and land in state.list_own_capitals(nation),
        "not_secondary",
        "It is not your secondary.",
    )
    return build_quote(costs.REVAMP, "moon" if state.map[land].lunar else "home")._replace(purse=purse)


def revamp_capital(state: GameState, nation: int, order: LandOrder) -> None:
    state.secondary.remove(order.territory)
    if order.territory == state.nations[nation].capital:
        state.nations[nation].home = state.map[order.territory].continent
    state.log_event("revamped", nation, place=order.territory)


def quote_place(state: GameState, nation: int, order: LandOrder) -> Quote:
    land, turn = order.territory, state.turn
    lunar = get_territory(state, land).lunar
    if turn.may_resite and not turn.begun:
        require(
            land in get_capital_sites(state, nation, lunar=False),
            "unfit_site",
            "Choose Earth land of yours, not a capital.",
        )
        return Quote(description="In place of the site chosen for you. This turn's points stay with their sections")
    is_needed = needs_lunar_capital(state, nation) if lunar else is_seized(state, nation)
    require(is_needed, "no_secondary_due", "You have no need of a secondary capital there.")
    require(
        land in get_capital_sites(state, nation, lunar), "unfit_site", "Choose land of your own that is not a capital."
    )
    require(land not in turn.refuges, "already_chosen", "You have chosen it already.")
    return Quote(description="Placed as your turn ends, unless you have retaken your capital")


def place_capital(state: GameState, nation: int, order: LandOrder) -> None:
    turn, land = state.turn, order.territory
    if turn.may_resite and not turn.begun:
        _install_secondary(state, nation, land)
    else:
        turn.refuges = {other for other in turn.refuges if state.map[other].lunar != state.map[land].lunar} | {land}


def is_seized(state: GameState, nation: int) -> bool:
    capital = state.nations[nation].capital
    return capital is not None and state.holders.get(capital) != nation


def needs_lunar_capital(state: GameState, nation: int) -> bool:
    lunar = [land for land in state.map.moon if state.capitals.get(land) == nation]
    is_held = any(state.holders.get(land) == nation for land in lunar)
    return not is_held and bool(state.get_lands(nation) & state.map.moon)


def replace_lost_capital(state: GameState, nation: int) -> None:
    """For a capital that was nuked, or seized and not retaken."""
    nation_state = state.nations[nation]
    site = choose_capital_site(state, get_capital_sites(state, nation, lunar=nation_state.home == MOON))
    if site is not None:
        _install_secondary(state, nation, site)
    elif capital_capture.try_exile(state, nation, recipient=None):
        return
    elif nation_state.capital is None:
        ownership.eliminate_nation(state, nation, recipient=None)
    else:
        ownership.transfer_lands(state, state.get_lands(nation), None)
        ownership.defeat_if_landless(state, nation)


def get_capital_sites(state: GameState, nation: int, lunar: bool) -> set[int]:
    return (state.get_lands(nation) & (state.map.moon if lunar else state.map.earth)).difference(state.capitals)


def choose_capital_site(state: GameState, lands: Collection[int]) -> int | None:
    """The site that the player chose, or else the least exposed territory of the main section."""

    def get_site_priority(land: int) -> tuple[bool, bool, bool, int, int]:
        exposed = any(state.holders.get(other) != state.holders[land] for other in state.map[land].links)
        in_main = any(land in purse.lands for purse in state.turn.purses[:1])
        return land in state.turn.refuges, in_main, not exposed, state.forts.get(land, 0), len(state.map[land].links)

    return max(sorted(lands), key=get_site_priority, default=None)


def _install_secondary(state: GameState, nation: int, land: int) -> None:
    nation_state = state.nations[nation]
    if nation_state.capital is not None:
        ownership.give_up_capital(state, nation_state.capital)
    state.capitals[land], nation_state.capital = nation, land
    state.secondary.add(land)
    state.log_event("fled", nation, place=land)


MOVE = OrderHandler(
    quote_move, move_capital, make_land_candidates("move_capital", lambda state, nation: not state.turn.begun)
)
REVAMP = OrderHandler(
    quote_revamp, revamp_capital, make_land_candidates("revamp", lambda state, nation: state.secondary)
)
PLACE = OrderHandler(
    quote_place,
    place_capital,
    make_land_candidates(
        "place_capital",
        lambda state, nation: state.turn.may_resite or is_seized(state, nation) or needs_lunar_capital(state, nation),
    ),
)
