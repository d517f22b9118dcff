"""Selects the wars in each lobby list, so that every player gets an equal share of it."""

from collections import Counter
from collections.abc import Callable, Iterator

from conquest.store import wars
from conquest.store.models.war import WarStatus, WarSummary

MAX_SCANNED_COUNT = 1000
BOT_NAME_PREFIX = "Bot "
"""No player's name can start with it, so it identifies a bot in `WarSummary.names`."""


def select_wars(status: WarStatus, limit: int, load_published: Callable[[], list[WarSummary]]) -> list[WarSummary]:
    """Returns up to `limit` wars, newest first. Each player's newest war is selected before anyone's second.

    `load_published` returns the list as it was last published.
    """
    war_counts: Counter[str] = Counter()
    # A war's priority is the lowest number of newer wars that any of its players has. 0 is selected first.
    prioritized: list[tuple[int, WarSummary]] = []
    top_priority_count = 0
    for war in _iterate_candidates(status, load_published):
        names = {name for name in war.names if not name.startswith(BOT_NAME_PREFIX)}
        priority = min((war_counts[name] for name in names), default=0)
        war_counts.update(names)
        prioritized.append((priority, war))
        top_priority_count += priority == 0
        if top_priority_count == limit:
            break
    selected_ids = {war.id for _, war in sorted(prioritized, key=lambda pair: pair[0])[:limit]}
    return [war for _, war in prioritized if war.id in selected_ids]


def _iterate_candidates(status: WarStatus, load_published: Callable[[], list[WarSummary]]) -> Iterator[WarSummary]:
    """Yields the newest MAX_SCANNED_COUNT wars, then each older published war that still has `status`."""
    scanned_ids = set()
    for war in wars.iterate_listed(status, MAX_SCANNED_COUNT):
        scanned_ids.add(war.id)
        yield war
    if len(scanned_ids) < MAX_SCANNED_COUNT:
        return
    for published in load_published():
        if published.id not in scanned_ids:
            current = wars.iterate_listed(status, MAX_SCANNED_COUNT, since=published.since)
            yield from (war for war in current if war.id == published.id)
