"""Stores the times at which each player won each bonus of the daily games."""

from collections.abc import Iterable
from typing import get_args

from pynamodb.attributes import JSONAttribute, NumberAttribute

from conquest.core import clock
from conquest.core.scalar_types import Timestamp
from conquest.engine.news_inputs import Bonus
from conquest.store.base import Item, translate_write_errors
from conquest.store.retry import retry_on_conflict

KEY_PREFIX = "EARNINGS#"
RETENTION_SECONDS = 90 * clock.DAY
"""Longer than any turn can stay open."""

WinTimes = dict[Bonus, list[Timestamp]]
"""The epoch seconds of each win, oldest first."""


class BonusWinsItem(Item):
    """`clues`, `marco` and `fake` hold the time of the latest win, and `earlier` the times of those before it."""

    clues = NumberAttribute(null=True)
    marco = NumberAttribute(null=True)
    fake = NumberAttribute(null=True)
    earlier = JSONAttribute(null=True)
    version = NumberAttribute(null=True)

    def get_win_times(self) -> WinTimes:
        earlier = self.earlier or {}
        return {
            bonus: [*earlier.get(bonus, []), won_at] for bonus in get_args(Bonus) if (won_at := getattr(self, bonus))
        }


@retry_on_conflict
def record_win(player: str, bonus: Bonus, timestamp: Timestamp) -> None:
    """Adds a win at `timestamp`. Idempotent."""
    empty = _build_item(player)
    item = BonusWinsItem.find(empty.pk, empty.sk) or empty
    *earlier, newest = sorted({*item.get_win_times().get(bonus, []), timestamp})
    retained = [won_at for won_at in earlier if won_at > newest - RETENTION_SECONDS]
    actions = [
        getattr(BonusWinsItem, bonus).set(newest),
        BonusWinsItem.earlier.set({**(item.earlier or {}), bonus: retained}),
        BonusWinsItem.version.add(1),
        BonusWinsItem.format.set(BonusWinsItem.format | empty.format),
    ]
    unchanged = BonusWinsItem.version == item.version if item.version else BonusWinsItem.version.does_not_exist()
    with translate_write_errors():
        item.update(actions, condition=unchanged)


def delete_player_data(player: str) -> None:
    _build_item(player).delete()


def load_win_times(players: Iterable[str]) -> dict[str, WinTimes]:
    keys = [(item.pk, item.sk) for item in map(_build_item, players)]
    items = BonusWinsItem.batch_get(keys, consistent_read=True)
    return {item.pk.removeprefix(KEY_PREFIX): item.get_win_times() for item in items}


def load_latest_wins(players: Iterable[str]) -> dict[str, dict[Bonus, Timestamp]]:
    return {
        player: {bonus: times[-1] for bonus, times in win_times.items()}
        for player, win_times in load_win_times(players).items()
    }


def _build_item(player: str) -> BonusWinsItem:
    return BonusWinsItem(f"{KEY_PREFIX}{player}", "LATEST")
