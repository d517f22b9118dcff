"""The local DynamoDB table: persistence, transactions, streams and pagination."""

import json
import os
import random

import pytest

from conquest_infra.local.database import Database
from conquest_infra.local.dynamodb import Table
from conquest_infra.local.template_loader import Stack
from tests.support.moto_fixtures import get_dynamodb_client

TABLE_NAME = os.environ["TABLE_NAME"]


class LocalTableClient:
    def __init__(self, database):
        self.changes = []
        definition = Stack().get_single_resource("AWS::DynamoDB::Table")
        self.table = Table(database, TABLE_NAME, definition, lambda *change: self.changes.append(change))

    def __call__(self, operation, **request):
        return json.loads(self.table.handle_request(operation, request)[1])

    def put(self, item):
        self("PutItem", TableName=TABLE_NAME, Item=item)

    def get(self, key):
        return self("GetItem", TableName=TABLE_NAME, Key=key).get("Item")


@pytest.fixture
def local(database):
    return LocalTableClient(database)


def build_key(pk, sk="HEAD"):
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def test_an_item_is_on_disk_as_dynamodb_json_when_the_reply_comes(local, tmp_path):
    item = build_key("WAR#1") | {"turn": {"N": "3"}, "packed": {"B": "AAEC"}}
    local.put(item)
    [(row,)] = Database(tmp_path).execute_sql("SELECT item FROM items")
    assert json.loads(row) == item


def test_a_cancelled_transaction_writes_nothing(local):
    local.put(build_key("taken"))
    puts = [
        {"TableName": TABLE_NAME, "Item": build_key(pk), "ConditionExpression": "attribute_not_exists(pk)"}
        for pk in ("new", "taken")
    ]
    response = local("TransactWriteItems", TransactItems=[{"Put": put} for put in puts])
    assert [reason["Code"] for reason in response["CancellationReasons"]] == ["None", "ConditionalCheckFailed"]
    assert local.get(build_key("new")) is None


def test_only_a_write_that_changes_something_reaches_the_stream(local):
    for turn in ("1", "1", "2"):
        local.put(build_key("war") | {"turn": {"N": turn}})
    for _ in range(2):
        local("DeleteItem", TableName=TABLE_NAME, Key=build_key("war"))
    assert [change for change, _ in local.changes] == ["INSERT", "MODIFY", "REMOVE"]


def test_batches_reach_every_item_that_they_name(local):
    local.put(build_key("old"))
    writes = [
        {"PutRequest": {"Item": build_key("a")}},
        {"PutRequest": {"Item": build_key("b")}},
        {"DeleteRequest": {"Key": build_key("old")}},
    ]
    local("BatchWriteItem", RequestItems={TABLE_NAME: writes})
    response = local(
        "BatchGetItem", RequestItems={TABLE_NAME: {"Keys": [build_key("a"), build_key("b"), build_key("old")]}}
    )
    assert sorted(item["pk"]["S"] for item in response["Responses"][TABLE_NAME]) == ["a", "b"]


def test_items_expire(local):
    for pk, extra in {
        "past": {"expires_at": {"N": "99"}},
        "future": {"expires_at": {"N": "1000"}},
        "never": {},
    }.items():
        local.put(build_key(pk) | extra)
    local.table.delete_expired(100)
    assert [item["pk"]["S"] for item in local("Scan", TableName=TABLE_NAME)["Items"]] == ["future", "never"]


def read_all_pages(call, request):
    items, start = [], {}
    while True:
        page = call(**request, **start)
        items += page["Items"]
        if "LastEvaluatedKey" not in page:
            return items
        start = {"ExclusiveStartKey": page["LastEvaluatedKey"]}


@pytest.mark.parametrize(
    ("index", "condition", "values"),
    [
        (None, "pk = :a", [{"S": "p1"}]),
        (None, "(pk = :a AND begins_with (sk, :b))", [{"S": "p1"}, {"S": "s1"}]),
        (None, "(pk = :a AND sk BETWEEN :b AND :c)", [{"S": "p0"}, {"S": "s12"}, {"S": "s3"}]),
        ("listing", "(list_key = :a AND list_order > :b)", [{"S": "open"}, {"S": "2"}]),
        ("due", "(due_shard = :a AND due_at <= :b)", [{"S": "0"}, {"N": "120"}]),
    ],
)
def test_queries_agree_with_moto_page_by_page(local, aws, index, condition, values):
    rng = random.Random(7)
    for number, order in enumerate(rng.sample(range(200), 40)):
        item = build_key(f"p{number % 2}", f"s{number}")
        if number % 3:
            item |= {"list_key": {"S": "open"}, "list_order": {"S": str(order)}}
            item |= {"due_shard": {"S": "0"}, "due_at": {"N": str(order)}}
        local.put(item)
        get_dynamodb_client().put_item(TableName=TABLE_NAME, Item=item)
    for is_ascending, limit in [(True, 100), (True, 3), (False, 1)]:
        request = {
            "TableName": TABLE_NAME,
            "KeyConditionExpression": condition,
            "ExpressionAttributeValues": dict(zip((":a", ":b", ":c"), values, strict=False)),
            "ScanIndexForward": is_ascending,
            **({"IndexName": index} if index else {}),
        }
        expected = read_all_pages(get_dynamodb_client().query, request)
        assert len(expected) > 3
        assert read_all_pages(lambda **page: local("Query", **page), request | {"Limit": limit}) == expected


def test_a_scan_in_pages_sees_each_item_once(local):
    keys = [build_key(f"p{number % 3}", f"s{number}") for number in range(10)]
    for item_key in keys:
        local.put(item_key)
    items = read_all_pages(lambda **page: local("Scan", **page), {"TableName": TABLE_NAME, "Limit": 4})
    assert sorted(items, key=str) == sorted(keys, key=str)


def test_transaction_is_idempotent_only_until_the_next_request(local):
    put = {"Put": {"TableName": TABLE_NAME, "Item": build_key("a"), "ConditionExpression": "attribute_not_exists(pk)"}}

    def is_rejected():
        return "CancellationReasons" in local("TransactWriteItems", TransactItems=[put], ClientRequestToken="once")

    assert [is_rejected(), is_rejected()] == [False, False]
    local.get(build_key("a"))
    assert is_rejected()


def test_a_repeated_query_reflects_each_write(local):
    query = {"KeyConditionExpression": "pk = :pk", "ExpressionAttributeValues": {":pk": {"S": "a"}}}
    for turn in "121":
        item = build_key("a") | {"turn": {"N": turn}}
        local.put(item)
        assert [local("Query", TableName=TABLE_NAME, **query)["Items"] for _ in range(2)] == [[item], [item]]
    local("DeleteItem", TableName=TABLE_NAME, Key=build_key("a"))
    assert local("Query", TableName=TABLE_NAME, **query)["Items"] == []
