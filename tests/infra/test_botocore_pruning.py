"""Pruned botocore data produces the same requests as the original."""

import shutil
from importlib.resources import files

import pytest
from botocore.awsrequest import AWSResponse
from botocore.loaders import Loader
from botocore.session import get_session

from conquest_infra.botocore_pruning import SERVICES, prune_botocore_data

DATA = files("botocore") / "data"
CALLS = {
    "apigatewaymanagementapi": ("PostToConnection", {"ConnectionId": "a", "Data": b"{}"}),
    "cloudformation": ("DescribeStacks", {}),
    "dynamodb": ("GetItem", {"TableName": "table", "Key": {"pk": {"S": "a"}}}),
    "s3": ("HeadObject", {"Bucket": "site", "Key": "index.html"}),
    "sesv2": ("GetAccount", {}),
    "sqs": ("SendMessage", {"QueueUrl": "queue", "MessageBody": "a"}),
    "ssm": ("GetParameter", {"Name": "origin"}),
}


@pytest.fixture(scope="module")
def pruned_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("trimmed") / "data"
    shutil.copytree(str(DATA), directory)
    prune_botocore_data(directory)
    return directory


def capture_request(data, service, region):
    session, requests = get_session(), []
    session.register_component("data_loader", Loader([str(data)], include_default_search_paths=False))
    client = session.create_client(service, region)

    def record_request(params, **_):
        requests.append((params["url"], params["body"], client.meta.region_name))
        return AWSResponse("", 200, {}, None), {}

    client.meta.events.register_last("before-call", record_request)
    client._make_api_call(*CALLS[service])
    return requests.pop()


@pytest.mark.parametrize("service", sorted(SERVICES))
@pytest.mark.parametrize("region", ["us-east-1", "eu-west-2"])
def test_trimmed_descriptions_make_the_same_requests(pruned_directory, service, region):
    assert capture_request(pruned_directory, service, region) == capture_request(DATA, service, region)
