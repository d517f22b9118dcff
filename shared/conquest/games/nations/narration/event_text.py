"""One plain sentence for each kind of event, for the ledger and the digest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from conquest.engine.narration.text import LiteralText, TemplateValue, Text, add_article, format_sentence, join_with_and
from conquest.games.nations.definitions.map_data import MapData
from conquest.games.nations.events import DeclineReason, Event, Kind
from conquest.games.nations.state import ALIENS_NAME

EVENT_TEMPLATES: dict[Kind, str] = {
    "picked": "{general} takes command of {nation}.",
    "resigned": "{general} resigns.",
    "timed_out": "The clock runs out, and the computer finishes the turn of {nation}.",
    "began": "{nation} have {amount:#take point} to spend.",
    "missed_turn": "{nation} miss their turn.",
    "settled": "{nation} settle {place}.",
    "took": "{nation} take {place} from {other}.",
    "stormed": "{nation} storm {amount:fort} to take {place}.",
    "wore_down": "{nation} destroy a fort in {place}.",
    "fortified": "{nation} fortify {place}.",
    "dismantled": "{nation} dismantle a fort in {place}.",
    "seized": "{nation} seize {place}, a capital of {other}.",
    "retook": "{nation} win back their capital, {place}, from {other}.",
    "fled": "{nation} set up a secondary capital in {place}.",
    "revamped": "{nation} make {place} a full capital.",
    "moved_capital": "{nation} move their capital to {place}.",
    "exiled": "{nation} are driven from the Earth, and govern from {place} on the Moon.",
    "occupied": "{nation} occupy {other}, from {place}.",
    "revolted": "{nation} revolt against {other} and take back {place}.",
    "released": "{nation} regain {place} and their independence from {other}.",
    "surrendered": "{nation} surrender to {other}.",
    "eliminated": "{other} have fallen.",
    "ruined": "{nation} are {amount:#} in debt.",
    "shed": "{nation} lose {place} to their debts.",
    "scrapped": "{nation} cannot keep up the silo in {place}.",
    "reunited": "{nation} link up with their land around {place}, and gain {amount:#}.",
    "extended": "{nation} extend their border to {place}.",
    "pushed_back": "{nation} push the border of {other} back from {place}.",
    "retracted": "{nation} retract their border from {place}.",
    "split": "{nation} split {detail} off {place}.",
    "merged": "{nation} merge {detail} into {place}.",
    "port": "{nation} link {place} and {detail} by water.",
    "ocean_port": "{nation} open an ocean route from {place} to {detail}.",
    "offered": "{nation} make {other} an offer of {terms}.",
    "declined": "{nation} decline an offer of {terms} from {other}.",
    "lapsed": "An offer of {terms} from {nation} to {other} lapses.",
    "allied": "{nation} ally with {other}.",
    "left_alliance": "{nation} leave their alliance with {other}.",
    "coalesced": "{nation} and their allies coalesce: {amount} nations are one.",
    "subjected": "{other} become {a_detail} of {nation}.",
    "tie_ended": "{nation} end their tie with {other}.",
    "gave": "{nation} add {amount:#} to the savings of {other}.",
    "ceded": "{nation} cede {place} to {other}.",
    "researched": "{nation} complete the Manhattan Project.",
    "silo": "{nation} build a silo in {place}.",
    "nuked": "{nation} nuke {place}. Black until round {amount:#}.",
    "dirty_bomb": "{nation} drop a U-Mainiach on {place}. Black until round {amount:#}, and spreading.",
    "fallout_spread": "Fallout spreads to {place}, until round {amount:#}.",
    "cleared": "The fallout clears from {place}.",
    "moon_opened": "The Moon is within reach, and large empires earn less from now on.",
    "spaceport": "{nation} build a spaceport in {place}.",
    "landed": "{nation} land on the Moon at {place}.",
    "lunar_secondary": "{nation} set up a secondary lunar capital in {place}.",
    "quit_moon": "{nation} lose their lunar land to {other}.",
    "station": "{nation} put a station in orbit.",
    "station_silo": "{nation} arm a station.",
    "took_station": "{nation} take a station from {other}.",
    "station_lost": "{nation} lose a station.",
    "wave": "{nation} arrive with {amount:ship} of {detail} HP each.",
    "touched_down": "{nation} land in {place}.",
    "damaged": "{nation} take {amount:#} HP off a ship of {other}.",
    "wrecked": "{nation} destroy a ship of {other}.",
    "commandeered": "{nation} board and take a ship of {other}, with {amount:#} HP.",
    "repaired": "{nation} repair {amount:#} HP.",
    "new_ship": "{nation} launch a new ship.",
    "alien_truce": "{nation} grant {other} a truce for {place}, on a roll of {amount:#} ({detail} needed).",
    "alien_vassal": "{nation} accept {other} as their vassal, on a roll of {amount:#} ({detail} needed).",
    "deal_ignored": "{nation} ignore an offer from {other}, on a roll of {amount:#} ({detail} needed).",
    "truce_ended": "The truce between {other} and {nation} ends.",
    "would_end": "{general} votes to end the game.",
    "would_go_on": "{general} withdraws the vote to end the game.",
    "round_ended": "Round {amount:#} ends.",
    "ended": "The game is over.",
}
OFFER_NAMES = {
    "service": "service as a vassal",
    "coalesce": "union",
    "vassal": "vassalage",
    "satellite": "satellite status",
}
DECLINE_TEXTS: dict[DeclineReason, str] = {
    "recent_attack": "You attacked us too recently.",
    "lower_score": "Allies share their score, and yours is lower than ours.",
    "too_small": "We serve only a nation three times our size.",
    "not_neighbor": "We serve only a neighbour.",
    "harsh_terms": "No free nation gives up two thirds of its points.",
}

GROUPED_KINDS: frozenset[Kind] = frozenset(
    {"settled", "took", "fortified", "shed", "nuked", "fallout_spread", "cleared", "touched_down"}
)
"""Events of these kinds in one turn are grouped into one sentence."""
CRITICAL_KINDS: frozenset[Kind] = frozenset({"seized", "occupied", "eliminated", "nuked", "dirty_bomb", "revolted"})


@dataclass(frozen=True)
class EventFormatter:
    map_data: MapData
    generals: Sequence[Text] = ()
    seats: Mapping[int, int] = field(default_factory=dict)
    """The seat of each played nation, used to style its name."""

    def format_nation(self, number: int | None) -> Text:
        if number is None:
            return ("nobody",)
        name = self.map_data.nations[number].name if number < len(self.map_data.nations) else ALIENS_NAME
        return "the ", LiteralText(name, self.seats[number]) if number in self.seats else name

    def get_template_values(self, run: Sequence[Event]) -> dict[str, TemplateValue]:
        event = run[0]
        places = dict.fromkeys(self.map_data.cells[other.place].name for other in run if other.place is not None)
        has_general = event.amount < len(self.generals)
        return {
            "nation": self.format_nation(event.nation),
            "other": self.format_nation(event.other),
            "general": self.generals[event.amount] if has_general and event.amount >= 0 else "a player",
            "place": join_with_and(places),
            "amount": event.amount,
            "detail": event.detail,
            "a_detail": add_article(event.detail) if event.detail else "",
            "terms": OFFER_NAMES.get(event.detail, event.detail),
        }

    def format_events(self, run: Sequence[Event]) -> Text:
        event = run[0]
        quotation = f" “{DECLINE_TEXTS[event.reason]}”" if event.reason else ""
        return format_sentence(EVENT_TEMPLATES[event.kind] + quotation, **self.get_template_values(run))


def group_events(events: Sequence[Event]) -> list[list[Event]]:
    runs: list[list[Event]] = []
    open_runs: dict[object, list[Event]] = {}
    for event in events:
        if runs and runs[-1][0].nation != event.nation:
            open_runs = {}
        key = (event.kind, event.other if event.kind == "took" else None, event.kind != "fortified" and event.amount)
        if event.kind in GROUPED_KINDS and key in open_runs:
            open_runs[key].append(event)
        else:
            runs.append([event])
            open_runs[key] = runs[-1]
    return runs
