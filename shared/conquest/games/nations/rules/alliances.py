"""Allies pool their land, share its income and upkeep, and pass unspent points along."""

from conquest.games.nations.definitions.state_models import Alliance
from conquest.games.nations.orders import BareOrder
from conquest.games.nations.rules import income, ownership
from conquest.games.nations.rules.order_handler import (
    OrderHandler,
    Quote,
    make_single_candidate,
    require,
    require_first_order,
)
from conquest.games.nations.state import GameState

VERSION_2_MAX_MEMBER_COUNT = 4


def get_max_member_count(state: GameState) -> int:
    return len(state.order) if state.has_version_3_rules else VERSION_2_MAX_MEMBER_COUNT


def validate_alliance(state: GameState, founder: int, other: int) -> None:
    founder_team, other_team = state.get_team(founder), state.get_team(other)
    members = founder_team + other_team
    require(other not in founder_team, "already_allied", "You are allies already.")
    require(min(len(founder_team), len(other_team)) == 1, "two_alliances", "Two alliances cannot join.")
    max_count = get_max_member_count(state)
    require(len(members) <= max_count, "alliance_full", f"An alliance has at most {max_count} members.")
    require(all(state.nations[member].master is None for member in members), "subject", "A subject can have no allies.")
    require(
        set(other_team) & set(state.list_neighbors(state.get_lands(*founder_team))),
        "not_linked",
        "Allies' lands must be linked.",
    )
    holds_capitals = all(state.nations[member].capital in state.list_own_capitals(member) for member in members)
    require(holds_capitals, "capital_lost", "Every member must hold its own capital.")
    if state.nations[founder].old_allies & set(other_team) or state.nations[other].old_allies & set(founder_team):
        return
    incomes = {member: income.compute_income(state, member) for member in members}
    richest = max(members, key=incomes.__getitem__)
    required_funds = 2 * incomes[richest] // 3 + 1
    for member in members:
        funds = incomes[member] + state.nations[member].savings
        shortfall = f"the {state.get_name(member)} need {required_funds} in income and savings, and have {funds}"
        reason = f"The {state.get_name(richest)} earn {incomes[richest]}, so {shortfall}."
        require(member == richest or funds >= required_funds, "unequal", reason)


def create_alliance(state: GameState, founder: int, other: int) -> None:
    """Called on `founder`'s turn, and ends that turn."""
    members = sorted([*state.get_team(founder), *state.get_team(other)], key=state.order.index)
    state.alliances = [alliance for alliance in state.alliances if alliance.members[0] not in members]
    state.alliances.append(Alliance(members, state.round))
    for member in members:
        state.nations[member].old_allies = set()
    state.turn.founded_alliance = state.turn.over = True
    state.log_event("allied", founder, other, amount=len(members))


def quote_leave(state: GameState, nation: int, order: BareOrder) -> Quote:
    require(state.find_alliance(nation), "no_alliance", "You have no allies.")
    require_first_order(state, "Leaving an alliance")
    return Quote(description="You keep your own land, and cannot attack your old allies this turn")


def leave_alliance(state: GameState, nation: int, order: BareOrder) -> None:
    state.turn.spared = set(state.get_team(nation)) - {nation}
    ownership.drop_from_alliance(state, nation)
    state.log_event("left_alliance", nation, min(state.turn.spared))


LEAVE = OrderHandler(quote_leave, leave_alliance, make_single_candidate(BareOrder(type="leave_alliance")))
