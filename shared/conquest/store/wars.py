"""Stores a war's head item. Every change to a war is a conditional write to it."""

import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from pynamodb.attributes import MapAttribute, NumberAttribute, UnicodeAttribute
from pynamodb.expressions.condition import And, Condition, size
from pynamodb.indexes import GlobalSecondaryIndex, KeysOnlyProjection

from conquest.core import clock
from conquest.core.errors import NotFoundError, RequestError
from conquest.core.scalar_types import SeatIndex, Timestamp
from conquest.core.settings import get_settings
from conquest.store import memberships
from conquest.store.base import (
    CompressedJsonAttribute,
    ConditionFailedError,
    Item,
    ScanCursor,
    TransactionConflictError,
    translate_write_errors,
    write_transaction,
)
from conquest.store.documents import dump_document, load_document
from conquest.store.models.seat import Submission
from conquest.store.models.step import StoredStep, WarMap
from conquest.store.models.war import War, WarStatus, WarSummary
from conquest.store.scans import IdPage, scan_id_page
from conquest.store.steps import build_map_item, build_step_item, build_war_key, cache_step, offload_large_step
from conquest.store.stored_names import ITEM_ATTRIBUTES

HEAD_SORT_KEY = "HEAD"
DUE_SHARD_COUNT = 16
"""A shard accepts 1,000 writes a second, and every live war is due at midnight. Never decrease this value."""
LISTING_PAGE_SIZE = 50
LISTED_STATUSES: tuple[WarStatus, ...] = ("waiting", "live", "finished")


class RestorePendingError(RequestError):
    """The war came from a backup, and the restore job has not reached it."""


class DueIndex(GlobalSecondaryIndex["HeadItem"]):
    class Meta:
        index_name = "due"
        projection = KeysOnlyProjection()

    due_shard = UnicodeAttribute(hash_key=True)
    due_at = NumberAttribute(range_key=True)


class HeadItem(Item):
    """Submissions are stored outside the compressed war, so that concurrent submissions do not conflict.

    Every write except a submission makes the war due immediately, so the sweep finds it if its stream record is lost.
    The item stores the name of the table that wrote it. In any other table it came from a backup, and its secret may
    since have been revealed.
    """

    war = CompressedJsonAttribute(War, is_cached=True)
    version = NumberAttribute()
    revision = NumberAttribute()
    source_table_name = UnicodeAttribute(attr_name=ITEM_ATTRIBUTES["source_table_name"])
    submissions = MapAttribute[str, Any](attr_name=ITEM_ATTRIBUTES["submissions"])  # type: ignore[no-untyped-call]
    due_shard = UnicodeAttribute()
    due_at = NumberAttribute(null=True)
    due = DueIndex()

    @property
    def is_from_backup(self) -> bool:
        return self.source_table_name != get_settings().table_name

    def to_war(self) -> War:
        submissions = {
            int(seat): load_document(Submission, saved) for seat, saved in self.submissions.as_dict().items()
        }
        # An earlier release could store a host who is out of the war.
        return self.war.copy_with(version=int(self.version), submissions=submissions).assign_living_host()


def parse_war_id(key: str) -> str:
    return key.removeprefix(build_war_key(""))


def get_due_shard(war_id: str) -> str:
    return str(zlib.crc32(war_id.encode()) % DUE_SHARD_COUNT)


def find_war(war_id: str) -> War | None:
    head = HeadItem.find(build_war_key(war_id), HEAD_SORT_KEY)
    if head and head.is_from_backup:
        raise RestorePendingError("restoring", "This war is being restored from a backup. Try again in a few minutes.")
    return head.to_war() if head else None


def load_war(war_id: str) -> War:
    war = find_war(war_id)
    if war is None:
        raise NotFoundError("no_such_war", "There is no war at this address.")
    return war


def load_wars(war_ids: Iterable[str]) -> list[War]:
    keys = [(build_war_key(war_id), HEAD_SORT_KEY) for war_id in war_ids]
    return [head.to_war() for head in HeadItem.batch_get(keys, consistent_read=True)]


def scan_war_ids(cursor: ScanCursor | None) -> IdPage:
    return scan_id_page(build_war_key(""), Item.sk == HEAD_SORT_KEY, cursor)


def scan_unscheduled_ids(cursor: ScanCursor | None) -> IdPage:
    """Lists the wars that the sweep never visits. It omits those from a backup, which the restore makes due."""
    is_unscheduled = HeadItem.due_at.does_not_exist() & (HeadItem.source_table_name == get_settings().table_name)
    return scan_id_page(build_war_key(""), (Item.sk == HEAD_SORT_KEY) & is_unscheduled, cursor)


def has_war(war_id: str) -> bool:
    return Item.find(build_war_key(war_id), HEAD_SORT_KEY) is not None


def load_for_restore(war_id: str) -> tuple[War, bool]:
    """Returns the war, and whether it came from a backup and has not been restored yet."""
    head = HeadItem.get(build_war_key(war_id), HEAD_SORT_KEY, consistent_read=True)
    return head.to_war(), head.is_from_backup


def save_war(
    before: War | None,
    after: War,
    step: StoredStep | None = None,
    war_map: WarMap | None = None,
    items: Iterable[Item] = (),
) -> War:
    """Writes atomically if the stored war is `before`. Raises ConditionFailedError or TransactionConflictError."""
    version, revision = (before.version, before.revision) if before else (0, 0)
    after = after.copy_with(revision=revision + 1).assign_living_host()
    is_private_write = step and step.private_step_index and before and before.submissions == after.submissions
    if not is_private_write:
        after = after.copy_with(version=version + 1).with_publication(last_full_publish_version=version + 1)
    head = _build_head_item(after)
    unchanged = _build_unchanged_condition(before) if before else HeadItem.pk.does_not_exist()
    added, removed = memberships.diff_items(before, after)
    added += items
    if step:
        added.append(offload_large_step(build_step_item(after.id, step)))
    if war_map:
        added.append(build_map_item(after.id, war_map))
    if not added and not removed:
        with translate_write_errors():
            head.save(unchanged)
        return after
    with write_transaction() as writes:
        writes.save(head, condition=unchanged)
        for item in added:
            writes.save(item)
        for item in removed:
            writes.delete(item)
    if step:
        cache_step(after, step)
    return after


def add_submission(war: War, seat: SeatIndex, submission: Submission) -> None:
    """Allows other submissions since `war` was read. Any other change raises ConditionFailedError.

    Only the last submission makes the war due. One that has become the last since the read also fails, and is retried.
    """
    slot = HeadItem.submissions[str(seat)]
    actions = [slot.set(submission.model_dump_json()), HeadItem.version.add(1)]
    condition = (HeadItem.revision == war.revision) & slot.does_not_exist()
    if war.awaited_seats == [seat]:
        actions.append(HeadItem.due_at.set(submission.at))
    else:
        condition &= size(HeadItem.submissions) < len(war.submissions) + len(war.awaited_seats) - 1
    with translate_write_errors():
        HeadItem(build_war_key(war.id), HEAD_SORT_KEY).update(actions, condition=condition)


def set_due_time(war: War, due_at: Timestamp | None) -> None:
    """Sets when the sweep next finds `war`, or never if `due_at` is None. Does nothing if the war has changed."""
    action = HeadItem.due_at.remove() if due_at is None else HeadItem.due_at.set(due_at)
    with suppress(ConditionFailedError, TransactionConflictError), translate_write_errors():
        HeadItem(build_war_key(war.id), HEAD_SORT_KEY).update([action], condition=_build_unchanged_condition(war))


def iterate_due_wars(timestamp: Timestamp) -> Iterator[tuple[str, Timestamp]]:
    """Yields the id and due time of each war that is due at or before `timestamp`."""
    for shard in range(DUE_SHARD_COUNT):
        for head in HeadItem.due.query(str(shard), HeadItem.due_at <= timestamp):
            yield parse_war_id(head.pk), Timestamp(int(head.due_at or 0))


def iterate_listed(status: WarStatus, limit: int, since: Timestamp | None = None) -> Iterator[WarSummary]:
    """Yields up to `limit` public wars, newest first. With `since`, only those listed at exactly that time."""
    condition = None if since is None else Item.list_order == f"{since:011}"
    heads = Item.listing.query(
        f"WARS#{status}", condition, scan_index_forward=False, limit=limit, page_size=LISTING_PAGE_SIZE
    )
    return (load_document(WarSummary, head.summary or "") for head in heads)


def build_summary(war: War) -> WarSummary:
    has_winners = war.status == "finished" and war.outcome.reason != "called_off"
    return WarSummary(
        id=war.id,
        name=war.name,
        settings=war.settings,
        status=war.status,
        names=[seat.name for seat in war.seats],
        since=war.outcome.dated_at or war.schedule.started_at or war.lobby.opened_at,
        winners=[standing.seat for standing in war.standings if has_winners and standing.rank == 1],
    )


def _build_unchanged_condition(war: War) -> Condition:
    return And(HeadItem.version == war.version, HeadItem.revision == war.revision)


def _build_head_item(war: War) -> HeadItem:
    head = HeadItem(
        build_war_key(war.id),
        HEAD_SORT_KEY,
        war=war,
        version=war.version,
        revision=war.revision,
        source_table_name=get_settings().table_name,
        submissions={str(seat): dump_document(submission) for seat, submission in war.submissions.items()},
        due_shard=get_due_shard(war.id),
        due_at=clock.now(),
    )
    if war.status in LISTED_STATUSES and not war.settings.private:
        summary = build_summary(war)
        head.list_key = f"WARS#{war.status}"
        head.list_order = f"{summary.since:011}"
        head.summary = summary.model_dump_json()
    return head
