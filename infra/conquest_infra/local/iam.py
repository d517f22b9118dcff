"""IAM: checks a function's AWS calls against the policies in the template."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

from conquest_infra.local.boto_interceptor import Payload
from conquest_infra.local.dynamodb_storage import COMPARISON, find_request_items
from conquest_infra.local.template_loader import ACCOUNT, REGION, Properties, Stack

S3_ACTIONS = {"HeadObject": "GetObject"}
TRANSACTION_ACTIONS = {
    "ConditionCheck": "ConditionCheckItem",
    "Delete": "DeleteItem",
    "Get": "GetItem",
    "Put": "PutItem",
    "Update": "UpdateItem",
}


class Permission(NamedTuple):
    action: str
    resource: str
    partition: str = ""
    """The partition key of a table or index, matched against `dynamodb:LeadingKeys`."""


class Grants:
    def __init__(self, stack: Stack) -> None:
        managed_policies = stack.get_resources("AWS::IAM::ManagedPolicy")
        self._granted = {
            name: [
                Permission(action, resource, partition)
                for policy in function["Policies"]
                for statement in _get_statements(policy, managed_policies)
                for action in _to_list(statement["Action"])
                for resource in _to_list(statement["Resource"])
                for partition in _get_leading_keys(statement)
            ]
            for name, function in stack.get_functions().items()
        }
        self.is_allowed = lru_cache(maxsize=4096)(self._match_permission)

    def _match_permission(self, function: str, permission: Permission) -> bool:
        return any(all(map(fnmatchcase, permission, patterns)) for patterns in self._granted[function])


def list_required_permissions(service: str, operation: str, arguments: Payload) -> Iterator[Permission]:
    arn_scope = f"{REGION}:{ACCOUNT}"
    match service:
        case "dynamodb":
            for action, request in _split_table_requests(operation, arguments):
                index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
                table = f"arn:aws:dynamodb:{arn_scope}:table/{request['TableName']}{index}"
                yield from (
                    Permission(f"dynamodb:{action}", table, key) for key in _get_partition_keys(request) or {""}
                )
        case "s3" if operation == "ListObjectsV2":
            yield Permission("s3:ListBucket", f"arn:aws:s3:::{arguments['Bucket']}")
        case "s3":
            yield Permission(
                f"s3:{S3_ACTIONS.get(operation, operation)}", f"arn:aws:s3:::{arguments['Bucket']}/{arguments['Key']}"
            )
        case "sqs":
            queue = arguments["QueueUrl"].rpartition("/")[2]
            yield Permission(f"sqs:{operation.removesuffix('Batch')}", f"arn:aws:sqs:{arn_scope}:{queue}")
        case "ssm":
            yield Permission(f"ssm:{operation}", f"arn:aws:ssm:{arn_scope}:parameter{arguments['Name']}")
        case "sesv2":
            yield Permission(f"ses:{operation}", f"arn:aws:ses:{arn_scope}:identity/*")
        case "apigatewaymanagementapi":
            yield Permission(
                "execute-api:ManageConnections", f"arn:aws:execute-api:{arn_scope}:SocketApi/ws/POST/@connections/*"
            )


def _split_table_requests(operation: str, arguments: Payload) -> Iterator[tuple[str, Payload]]:
    """Yields (action, request). IAM has no action for a transaction, and authorizes each of its operations."""
    if "TransactItems" in arguments:
        for part in arguments["TransactItems"]:
            yield from ((TRANSACTION_ACTIONS[kind], request) for kind, request in part.items())
    elif "RequestItems" in arguments:
        yield from ((operation, {"TableName": name, "part": part}) for name, part in arguments["RequestItems"].items())
    else:
        yield operation, arguments


def _get_partition_keys(request: Payload) -> set[str]:
    if partition_condition := COMPARISON.search(request.get("KeyConditionExpression", "")):
        return {request["ExpressionAttributeValues"][partition_condition[3]]["S"]}
    return {item["pk"]["S"] for item in find_request_items(request)}


def _get_leading_keys(statement: Properties) -> list[str]:
    condition = statement.get("Condition", {}).get("ForAllValues:StringLike", {})
    return _to_list(condition.get("dynamodb:LeadingKeys", "*"))


def _get_statements(policy: str | Properties, managed_policies: dict[str, Properties]) -> list[Properties]:
    document = managed_policies[policy]["PolicyDocument"] if isinstance(policy, str) else policy
    return list(document.get("Statement", []))  # SAM's poller policy is for Lambda's poller, not the handler.


def _to_list(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]
