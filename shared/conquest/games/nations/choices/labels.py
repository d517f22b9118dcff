"""Button labels for orders, and inbox messages for offers."""

from conquest.engine.narration.text import join_with_and, to_plain_text
from conquest.games.nations import orders
from conquest.games.nations.definitions.state_models import OfferKind
from conquest.games.nations.orders import Order
from conquest.games.nations.rules.nukes import WEAPONS
from conquest.games.nations.state import GameState

LABELS = {
    "take": "Take {place}",
    "wear_down": "Destroy one fort in {place}",
    "fort": "Build a fort in {place}",
    "dismantle": "Dismantle a fort in {place}",
    "move_capital": "Move your capital to {place}",
    "place_capital": "Put your secondary capital in {place}",
    "revamp": "Make {place} a full capital",
    "extend": "Extend your border to {place}",
    "retract": "Retract your border from {place}",
    "ocean_port": "Build an ocean port in {place}",
    "silo": "Build a silo in {place}",
    "spaceport": "Build a spaceport in {place}",
    "merge": "Merge {other} into {place}",
    "port": "Link {place} and {other} by water",
    "split": "Split {cells} off {place}",
    "nuke": "{weapon} on {place}",
    "station_silo": "Add a silo to the station",
    "take_station": "Take the station",
    "bombard": "Fire an ICBM into orbit",
    "commandeer": "Commandeer the ship",
    "damage": "Damage the ship by {hit_points} HP",
    "repair": "Repair the ship by {hit_points} HP",
    "choose": "Play the {nation}",
    "surrender": "Surrender to the {nation}",
    "end_tie": "End your tie with the {nation}",
    "release": "Free the {nation}{tie}",
    "give": "Give the {nation} {points} points",
    "end": "End the turn",
    "research": "Research the Manhattan Project",
    "station": "Build a space station",
    "leave_alliance": "Leave the alliance",
    "quit_moon": "Quit the Moon",
    "new_ship": "Build a ship",
    "vote_to_end": "Vote to end the game now",
}

OFFER_LABELS: dict[OfferKind, str] = {
    "alliance": "Offer the {nation} an alliance",
    "coalesce": "Propose to coalesce with the {nation}",
    "land": "Offer {place} to the {nation}",
    "service": "Offer to be a vassal of the {nation}",
    "dependency": "Ask the {nation} to be your dependency",
    "vassal": "Ask the {nation} to be your vassal",
    "satellite": "Ask the {nation} to be your satellite",
}
TRUCE_LABEL = "Offer {place} to the {nation} for a truce"

OFFER_MESSAGES: dict[OfferKind, str] = {
    "alliance": "The {sender} offer the {receiver} an alliance, with land, income and score shared.",
    "coalesce": "The {sender} propose that the alliance become one nation, with their turn and one score.",
    "land": "The {sender} offer {place} to the {receiver}.",
    "service": "The {sender} offer to be a vassal of the {receiver}, and pay half their points.",
    "dependency": "The {sender} ask the {receiver} to be their dependency, paying nothing.",
    "vassal": "The {sender} ask the {receiver} to be their vassal, and pay half their points.",
    "satellite": "The {sender} ask the {receiver} to be their satellite, and pay two thirds of their points.",
}


def format_order_label(state: GameState, order: Order) -> str:
    """`order` must already be validated."""
    if isinstance(order, orders.AnswerOrder):
        return "Accept" if order.accept else "Decline"
    cells, values = state.map_data.cells, dict(vars(order))
    if values.get("territory") is not None:
        values["place"] = cells[values["territory"]].name
    if "nation" in values:
        values["nation"] = state.get_name(values["nation"])
    match order:
        case orders.PairOrder():
            values["other"] = cells[order.other].name
        case orders.SplitOrder():
            values["cells"] = to_plain_text(join_with_and(cells[cell].name for cell in order.cells))
        case orders.NukeOrder():
            values["weapon"] = WEAPONS[order.weapon].name
        case orders.ReleaseOrder():
            values["tie"] = f" as your {order.tie}" if order.tie else ""
        case orders.OfferOrder(kind="land") if order.nation == state.aliens:
            return TRUCE_LABEL.format_map(values)
    return (OFFER_LABELS[order.kind] if isinstance(order, orders.OfferOrder) else LABELS[order.type]).format_map(values)
