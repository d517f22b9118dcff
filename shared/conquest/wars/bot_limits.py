"""Rate limits on hard bots, whose search costs hundreds of milliseconds of CPU in each turn."""

from collections.abc import Iterable
from threading import Lock

from cachetools import LRUCache, cached

from conquest.core import clock
from conquest.engine.protocol import BotLevel
from conquest.store.models.war import War
from conquest.store.rate_limits import InMemoryRateLimit, RateLimit

HARD_BOT_SEAT_LIMIT = RateLimit("hard bots seated in an hour", 120, clock.HOUR)
HARD_BOT_TURN_LIMITS = (
    InMemoryRateLimit("turns of hard bots in a minute", 120, clock.MINUTE),
    InMemoryRateLimit("turns of hard bots in an hour", 2400, clock.HOUR),
)


def charge_bot_seats(player: str, levels: Iterable[BotLevel]) -> None:
    if bot_count := list(levels).count("hard"):
        HARD_BOT_SEAT_LIMIT.consume_quota(player, bot_count)


@cached(LRUCache(4096), key=lambda war, player: (war.id, war.progress.turn, player), lock=Lock())
def charge_bot_turns(war: War, player: str) -> None:
    """Charges `player` for each living hard bot, once for each turn however many requests the turn takes."""
    if bot_count := sum(war.seats[seat].bot == "hard" for seat in war.living_seats):
        for limit in HARD_BOT_TURN_LIMITS:
            limit.consume_quota(player, bot_count)
