"""The local S3 bucket: conditional writes and listings."""

import io

import pytest

from conquest_infra.local.boto_interceptor import ServiceError
from conquest_infra.local.s3 import Bucket


@pytest.fixture
def bucket(database):
    return Bucket(database)


def put_object(bucket, key, body=b"", **extra):
    return bucket.put_object({"Key": key, "Body": io.BytesIO(body), **extra})["ETag"]


def test_conditional_put_requires_its_precondition(bucket):
    with pytest.raises(ServiceError, match="NoSuchKey"):
        put_object(bucket, "war.json", b"0", IfMatch='"any"')
    first = put_object(bucket, "war.json", b"1", IfNoneMatch="*")
    put_object(bucket, "war.json", b"2", IfMatch=first, Metadata={"version": "2"})
    for stale in ({"IfNoneMatch": "*"}, {"IfMatch": first}):
        with pytest.raises(ServiceError, match="PreconditionFailed"):
            put_object(bucket, "war.json", b"3", **stale)
    assert bucket.read("war.json")[1] == b"2"
    assert bucket.head_object({"Key": "war.json"})["Metadata"] == {"version": "2"}


def test_listing_filters_by_prefix_and_paginates(bucket, monkeypatch):
    monkeypatch.setattr("conquest_infra.local.s3.MAX_KEYS_PER_PAGE", 2)
    for key in ("wars/a", "wars/b", "wars/c", "wars/d", "warship", "index.html"):
        put_object(bucket, key)
    bucket.delete_object({"Key": "wars/b"})
    first = bucket.list_objects_v2({"Prefix": "wars/"})
    second = bucket.list_objects_v2({"Prefix": "wars/", "ContinuationToken": first["NextContinuationToken"]})
    assert [file["Key"] for file in first["Contents"] + second["Contents"]] == ["wars/a", "wars/c", "wars/d"]
    assert "IsTruncated" not in second
