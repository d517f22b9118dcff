"""Token buckets that limit how many alerts one war sends to one player."""

from typing import NamedTuple

from conquest.core.clock import HOUR, MINUTE
from conquest.core.scalar_types import Timestamp
from conquest.store.models.alerts import AlertKind, BucketName, SentAlerts


class TokenBucket(NamedTuple):
    burst: int
    refill_seconds: int


BUCKETS: dict[BucketName, TokenBucket] = {
    "turns": TokenBucket(3, 5 * MINUTE),
    "reminders": TokenBucket(1, 10 * MINUTE),
    "mentions": TokenBucket(3, 5 * MINUTE),
    "mail": TokenBucket(3, HOUR),
}
BUCKET_BY_ALERT_KIND: dict[AlertKind, BucketName] = {
    "reminder": "reminders",
    "only_you": "turns",
    "rolled": "turns",
    "mention": "mentions",
}


def get_next_allowed_time(sent_alerts: SentAlerts, bucket_name: BucketName) -> Timestamp:
    bucket = BUCKETS[bucket_name]
    return Timestamp(sent_alerts.rate_limit_reset_at.get(bucket_name, 0) - (bucket.burst - 1) * bucket.refill_seconds)


def consume_token(sent_alerts: SentAlerts, bucket_name: BucketName, now: Timestamp) -> SentAlerts:
    reset_at = max(now, sent_alerts.rate_limit_reset_at.get(bucket_name, 0)) + BUCKETS[bucket_name].refill_seconds
    return sent_alerts.copy_with(rate_limit_reset_at={**sent_alerts.rate_limit_reset_at, bucket_name: reset_at})
