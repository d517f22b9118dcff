"""One round's events and views, loaded from its stored steps."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from conquest.engine.narration.common import build_general_labels, parse_view, read_events
from conquest.engine.narration.protocol import NarrationContext, NarrationStep
from conquest.engine.narration.text import TemplateSelector, TemplateValue, to_plain_text
from conquest.games.nations.definitions.map_data import load_map_data
from conquest.games.nations.events import EVENTS_CODEC, Event
from conquest.games.nations.narration.event_text import EventFormatter, group_events
from conquest.games.nations.narration.templates import STORIES
from conquest.games.nations.view import NationRow, NationsView

SEAT_INVOLVEMENT_WEIGHT = 20


class TurnData:
    def __init__(self, narration: NarrationContext, steps: Sequence[NarrationStep]) -> None:
        self.narration, self.round = narration, steps[-1].turn
        self.events = read_events(EVENTS_CODEC, (step.events for step in steps[1:]))
        self.view = parse_view(NationsView, steps[-1].view())
        self.first_step = steps[0]
        self.rows = self.view.board.nations
        seats = {nation: row.seats[0] for nation, row in enumerate(self.rows) if row.seats}
        self.formatter = EventFormatter(load_map_data(self.view.map), build_general_labels(narration), seats)

    def create_selector(self) -> TemplateSelector:
        return TemplateSelector(self.narration.war_id, self.round)

    @cached_property
    def stories(self) -> list[list[Event]]:
        return select_notable_events(self.events, set(self.formatter.seats))

    @cached_property
    def opening_holders(self) -> dict[int, int]:
        return parse_view(NationsView, self.first_step.view()).board.holders

    @cached_property
    def gains(self) -> Counter[int]:
        return _count_exclusive_lands(self.view.board.holders, self.opening_holders)

    @cached_property
    def losses(self) -> Counter[int]:
        return _count_exclusive_lands(self.opening_holders, self.view.board.holders)

    def get_ranked_nations(self) -> list[tuple[int, NationRow]]:
        return sorted(
            ((nation, row) for nation, row in enumerate(self.rows) if row.rank), key=lambda item: item[1].rank or 0
        )

    def get_template_values(self, run: Sequence[Event]) -> dict[str, TemplateValue]:
        event = run[0]
        nations_by_key = {"Nation": event.nation, "Other": event.other}
        return self.formatter.get_template_values(run) | {
            key: to_plain_text(self.formatter.format_nation(nation)[1:]) for key, nation in nations_by_key.items()
        }


def _count_exclusive_lands(holders: dict[int, int], other_holders: dict[int, int]) -> Counter[int]:
    """By nation, the territories that it holds in `holders` and not in `other_holders`."""
    return Counter(nation for land, nation in sorted(holders.items()) if other_holders.get(land) != nation)


def select_notable_events(events: Sequence[Event], seated: set[int]) -> list[list[Event]]:
    """Sorted by descending weight. Omits a seizure that an occupation, elimination or recapture supersedes."""
    runs = [run for run in group_events(events) if run[0].kind in STORIES]
    superseded = {(run[0].other, run[0].place) for run in runs if run[0].kind in ("occupied", "eliminated")}
    superseded |= {(run[0].nation, run[0].place) for run in runs if run[0].kind == "retook"}
    runs = [run for run in runs if run[0].kind != "seized" or (run[0].other, run[0].place) not in superseded]
    return sorted(runs, key=lambda run: -get_event_weight(run[0], seated))


def get_event_weight(event: Event, seated: set[int]) -> float:
    return STORIES[event.kind].weight + SEAT_INVOLVEMENT_WEIGHT * (event.nation in seated or event.other in seated)
