"""Dependencies, vassals and satellites."""

from collections.abc import Iterator

from conquest.games.nations.definitions.state_models import Tie
from conquest.games.nations.orders import NationOrder
from conquest.games.nations.rules import ownership
from conquest.games.nations.rules.order_handler import OrderHandler, Quote, require, require_first_order
from conquest.games.nations.state import GameState

RETAINED_POINTS_DIVISORS: dict[Tie, int] = {"dependency": 1, "vassal": 2, "satellite": 3}
TRIBUTE_DESCRIPTIONS: dict[Tie, str] = {
    "dependency": "nothing",
    "vassal": "half their points",
    "satellite": "two thirds of their points",
}


def describe_tie(tie: Tie) -> str:
    return f"They pay you {TRIBUTE_DESCRIPTIONS[tie]}, half their land scores for you, and neither can attack the other"


def validate_tie(state: GameState, master: int, subject: int) -> None:
    require(master != state.aliens, "aliens_refuse", "The Hozzlerns make no offers.")
    require(state.nations[master].master is None, "subject", "A subject can have no subjects.")
    require_unattached(state, subject)


def require_unattached(state: GameState, subject: int) -> None:
    require(
        state.list_friends(subject) == [subject],
        "not_unattached",
        "A subject has one master, and no subjects or allies.",
    )


def create_tie(state: GameState, master: int, subject: int, tie: Tie) -> None:
    state.nations[subject].master, state.nations[subject].tie = master, tie
    state.log_event("subjected", master, subject, detail=tie)


def compute_tribute(points: int, tie: Tie | None) -> int:
    return points - points // RETAINED_POINTS_DIVISORS[tie] if tie else 0


def pay_tribute(state: GameState, subject: int, points: int) -> int:
    """Returns the tribute. Without a link to the master, only the latest is retained. The aliens need no link."""
    nation_state = state.nations[subject]
    tribute = compute_tribute(points, nation_state.tie)
    deliver_tribute(state, subject)  # The previous tribute, which the new one otherwise replaces.
    nation_state.tribute_held = tribute
    deliver_tribute(state, subject)
    return tribute


def deliver_tribute(state: GameState, subject: int) -> None:
    nation_state = state.nations[subject]
    if nation_state.tribute_held and nation_state.master is not None:
        neighbors = state.list_neighbors(state.get_lands(subject))
        is_linked = any(member in neighbors for member in state.get_team(nation_state.master))
        if is_linked or nation_state.master == state.aliens:
            state.nations[nation_state.master].savings += nation_state.tribute_held
            nation_state.tribute_held = 0


def quote_end_tie(state: GameState, nation: int, order: NationOrder) -> Quote:
    tied = order.nation == state.nations[nation].master or order.nation in state.list_subjects(nation)
    require(tied, "no_tie", "They are neither your master nor your subject.")
    require_first_order(state, "Ending a tie")
    consequence = ", and they will never deal with you again" if order.nation == state.aliens else ""
    return Quote(description=f"It lasts until this turn ends{consequence}")


def end_tie(state: GameState, nation: int, order: NationOrder) -> None:
    state.turn.ending_ties.add(order.nation)


def remove_ended_ties(state: GameState, nation: int) -> None:
    """Called at the end of `nation`'s turn."""
    for other in sorted(state.turn.ending_ties):
        subject, master = (nation, other) if state.nations[nation].master == other else (other, nation)
        if state.nations[subject].master == master:
            ownership.clear_tie(state, subject)
            state.nations[subject].deserted_aliens |= master == state.aliens
            state.log_event("tie_ended", nation, other)


def _list_end_tie_orders(state: GameState, nation: int) -> Iterator[NationOrder]:
    return (NationOrder(type="end_tie", nation=other) for other in state.list_friends(nation))


END_TIE = OrderHandler(quote_end_tie, end_tie, _list_end_tie_orders)
