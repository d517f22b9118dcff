"""Deletes every item with a given partition key."""

from conquest.store.base import Item


def delete_partition(pk: str) -> None:
    with Item.batch_write() as batch:
        for item in Item.query(pk, consistent_read=True, attributes_to_get=["pk", "sk"]):
            batch.delete(item)
