"""The interceptor skips botocore's serializers and parsers, so its results are compared with botocore's own."""

import os

import pytest
from botocore.client import BaseClient
from botocore.exceptions import ClientError, ParamValidationError

from conquest.core import aws as aws_clients
from conquest_infra.local import boto_interceptor
from conquest_infra.local.boto_interceptor import Services, intercept_boto_calls
from conquest_infra.local.dynamodb import Table
from conquest_infra.local.s3 import Bucket
from conquest_infra.local.template_loader import Stack

TABLE_NAME = os.environ["TABLE_NAME"]
KEY = {"pk": {"S": "a"}, "sk": {"S": "é"}}
ITEM = KEY | {
    "B": {"B": b"\x00\xff"},
    "BS": {"BS": [b"\x01"]},
    "nested": {"M": {"B": {"S": "text"}, "list": {"L": [{"B": b"\x02"}, {"NULL": True}, {"N": "1.5"}]}}},
}

pytestmark = pytest.mark.usefixtures("aws")


@pytest.fixture
def start_interceptor(database, monkeypatch):
    """Calls go to moto until the returned function is called."""
    monkeypatch.setattr(BaseClient, "_make_api_call", BaseClient._make_api_call)
    monkeypatch.setattr(boto_interceptor, "_replace_aws_environment", lambda: None)
    table = Table(database, TABLE_NAME, Stack().get_single_resource("AWS::DynamoDB::Table"), lambda *_: None)
    return lambda: intercept_boto_calls(Services(table.handle_request, {"s3": Bucket(database)}, lambda *_: None))


def run_table_calls():
    client = aws_clients.get_client("dynamodb")
    put = {"TableName": TABLE_NAME, "Item": ITEM, "ConditionExpression": "attribute_not_exists(pk)"}
    client.put_item(**put)
    with pytest.raises(client.exceptions.ConditionalCheckFailedException) as put_failure:
        client.put_item(**put, ReturnValuesOnConditionCheckFailure="ALL_OLD")
    with pytest.raises(client.exceptions.TransactionCanceledException) as transaction_failure:
        client.transact_write_items(TransactItems=[{"Put": put}])
    query = {"KeyConditionExpression": "pk = :pk", "ExpressionAttributeValues": {":pk": KEY["pk"]}}
    return [
        client.get_item(TableName=TABLE_NAME, Key=KEY)["Item"],
        client.get_item(TableName=TABLE_NAME, Key=KEY, ProjectionExpression="sk")["Item"],
        client.get_item(TableName=TABLE_NAME, Key=KEY | {"sk": {"S": "missing"}}).get("Item"),
        client.query(TableName=TABLE_NAME, **query)["Items"],
        put_failure.value.response["Error"],
        put_failure.value.response["Item"],
        [reason["Code"] for reason in transaction_failure.value.response["CancellationReasons"]],
    ]


def test_table_calls_have_the_same_results_as_through_botocore(start_interceptor):
    expected = run_table_calls()
    start_interceptor()
    assert run_table_calls() == expected
    assert expected[0] == ITEM


def test_invalid_requests_are_rejected(start_interceptor):
    start_interceptor()
    client = aws_clients.get_client("dynamodb")
    client.put_item(TableName=TABLE_NAME, Item=ITEM)
    for request in ({"TableName": "other", "Key": KEY}, {"TableName": TABLE_NAME, "Key": KEY | {"extra": {"S": "a"}}}):
        with pytest.raises(ClientError):
            client.get_item(**request)
    with pytest.raises(ParamValidationError):
        aws_clients.get_s3_client().put_object(Bucket="bucket", Key="", Body=b"")


def test_an_operation_that_is_not_emulated_raises_instead_of_being_sent(start_interceptor):
    start_interceptor()
    with pytest.raises(NotImplementedError, match="sqs ListQueues"):
        aws_clients.get_sqs_client().list_queues()
