"""Constraints on template.yaml that `make lint` does not check."""

import json
import subprocess
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, requires

import botocore.session
import cfnlint.api
import pytest
from cfnlint.helpers import REGIONS
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from conquest.core import aws
from conquest.core.settings import Settings, get_settings
from conquest_infra.deployment.preflight import UNSUPPORTED_REGIONS
from conquest_infra.local.cloudfront import resolve_index_path
from conquest_infra.local.iam import Grants, list_required_permissions
from conquest_infra.local.template_loader import Stack, load_template
from tests.support.imports import HANDLERS, find_reachable_modules
from tests.support.reference import ROOT

STACK = Stack()
RESTORED_TABLE_ARN = "arn:aws:dynamodb:us-east-1:000000000000:table/restored"
get_installed_packages = cache(packages_distributions)


def is_call_allowed(function, service, operation, stack=STACK, **arguments):
    required = list(list_required_permissions(service, operation, arguments))
    assert required
    return all(Grants(stack).is_allowed(function, permission) for permission in required)


@cache
def resolve_dependencies(library):
    try:
        required = [Requirement(text) for text in requires(library) or []]
    except PackageNotFoundError:
        required = []
    needed = (
        requirement.name
        for requirement in required
        if not requirement.marker or requirement.marker.evaluate({"extra": ""})
    )
    return {canonicalize_name(library)}.union(*map(resolve_dependencies, needed))


@pytest.mark.parametrize("function", HANDLERS)
def test_a_function_is_built_with_every_library_that_it_can_import(function):
    listed = [
        name
        for part in ("Layer", function)
        for name in load_template()["Resources"][part]["Metadata"].get("Requires", [])
    ]
    bundled = set(listed).union(*(resolve_dependencies(name) for name in listed if not name.startswith("conquest")))
    imported = {module.partition(".")[0] for module in find_reachable_modules(function)} - {"conquest_functions"}
    libraries = {
        name if name.startswith("conquest") else canonicalize_name(get_installed_packages()[name][0])
        for name in imported
    }
    assert libraries - bundled == set()


def test_the_template_is_valid_in_every_commercial_region():
    commercial_regions = set(botocore.session.get_session().get_available_regions("lambda")) & set(REGIONS)
    config = cfnlint.api.ManualArgs(regions=sorted(commercial_regions - UNSUPPORTED_REGIONS))
    assert cfnlint.api.lint((ROOT / "template.yaml").read_text(), config=config) == []


def test_every_setting_is_given():
    assert {name.upper() for name in Settings.model_fields} <= STACK.get_environment().keys()


def test_only_the_functions_that_sign_can_read_the_keys():
    readers = {
        name for name in HANDLERS if is_call_allowed(name, "ssm", "GetParameter", Name="/conquest/local/signing")
    }
    assert readers == {"Api", "Notifier"}


def find_allowed_functions(service, operation, **arguments):
    return {name for name in HANDLERS if is_call_allowed(name, service, operation, **arguments)} - {
        "Admin",
        "AdminWorker",
        "Bootstrap",
    }


@pytest.mark.parametrize(
    ("key", "writers"),
    [
        ("static/conquest.js", set()),
        ("sw.js", set()),
        ("index.html", {"LobbyPublisher"}),
        ("daily/maps/0.html", {"NewsIngest", "NewsDaily"}),
        (
            "wars/0/war.json",
            {"Api", "HistoryWorker", "AccountWorker", "WarSetupWorker", "Resolver", "DeadlineWorker"},
        ),
    ],
)
def test_a_file_can_be_written_only_by_the_functions_that_publish_it(key, writers):
    assert find_allowed_functions("s3", "PutObject", Bucket="SiteBucket", Key=key) == writers


@pytest.mark.parametrize(
    ("operation", "partition", "functions"),
    [
        (
            "GetItem",
            "WAR#0",
            {
                "Api",
                "ArchiveApi",
                "HistoryWorker",
                "AccountWorker",
                "WarSetupWorker",
                "Notifier",
                "OrdersApi",
                "Resolver",
                "DeadlineWorker",
            },
        ),
        ("DeleteItem", "PLAYER#0", {"Api", "AccountWorker"}),
        ("PutItem", "PLAYER#0", {"Api", "AccountWorker", "Notifier", "Resolver", "DeadlineWorker"}),
        ("GetItem", "CODE#0", {"Api", "AccountWorker"}),
        ("PutItem", "EARNINGS#0", {"Api", "AccountWorker"}),
    ],
)
def test_an_item_is_open_only_to_the_functions_whose_job_needs_it(operation, partition, functions):
    assert find_allowed_functions("dynamodb", operation, TableName="Table", Key={"pk": {"S": partition}}) == functions


def test_no_role_has_more_managed_policies_than_a_new_account_allows():
    for function in STACK.get_functions().values():
        assert sum(isinstance(policy, str) for policy in function["Policies"]) < 10  # SAM adds one, for logs.


def test_two_stacks_can_share_an_account():
    assert all(schedule["OmitName"] for _, schedule in STACK.get_events("ScheduleV2"))


def test_self_queueing_function_allows_recursive_loops():
    for mapping in STACK.get_resources("AWS::Lambda::EventSourceMapping").values():
        function, source = mapping["FunctionName"], mapping["EventSourceArn"].rpartition(":")[2]
        if is_call_allowed(function, "sqs", "SendMessage", QueueUrl=source):
            assert STACK.get_functions()[function]["RecursiveLoop"] == "Allow"


def test_a_transaction_needs_each_of_its_parts():
    update, put = ({kind: {"TableName": "Table", "Key": {"pk": {"S": "WAR#0"}}}} for kind in ("Update", "Put"))
    assert is_call_allowed("OrdersApi", "dynamodb", "TransactWriteItems", TransactItems=[update])
    assert not is_call_allowed("OrdersApi", "dynamodb", "TransactWriteItems", TransactItems=[update, put])


def test_nothing_may_send_mail_until_mail_is_on():
    assert not any(is_call_allowed(name, "sesv2", "SendEmail") for name in HANDLERS)
    assert is_call_allowed("Notifier", "sesv2", "SendEmail", stack=Stack(MailFrom="marco@conquest.example"))


def test_restored_table_replaces_the_stack_table_everywhere():
    stack = Stack(RestoredTableStreamArn=f"{RESTORED_TABLE_ARN}/stream/2027-01-02T00:00:00.000")
    kinds = ("AWS::Serverless::Function", "AWS::IAM::ManagedPolicy", "AWS::Lambda::EventSourceMapping")
    assert stack.get_environment()["TABLE_NAME"] == "restored"
    assert "table/Table" not in json.dumps([stack.get_resources(kind) for kind in kinds])
    assert is_call_allowed("Sweeper", "dynamodb", "Query", stack=stack, TableName="restored", IndexName="due")


def test_a_custom_domain_becomes_the_origin(monkeypatch):
    stack = Stack(DomainName="war.example", CertificateArn="certificate")
    monkeypatch.setattr(get_settings(), "site_domain", stack.get_environment()["SITE_DOMAIN"])
    assert aws.get_site_origin() == "https://war.example"
    # Warm functions cache the parameter, so it must not depend on the domain.
    assert stack.get_single_resource("AWS::SSM::Parameter") == STACK.get_single_resource("AWS::SSM::Parameter")
    assert stack.get_single_resource("AWS::CloudFront::Distribution")["DistributionConfig"]["Aliases"] == [
        "war.example"
    ]


def test_the_origin_secret_is_generated_and_shared_with_cloudfront():
    secret = STACK.get_environment()["ORIGIN_SECRET"]
    origins = STACK.get_single_resource("AWS::CloudFront::Distribution")["DistributionConfig"]["Origins"]
    assert [header["HeaderValue"] for origin in origins for header in origin.get("OriginCustomHeaders", [])] == [
        secret
    ] * 2
    assert secret != Stack().get_environment()["ORIGIN_SECRET"]


def test_no_queue_waits_for_a_batching_window():
    for mapping in STACK.get_resources("AWS::Lambda::EventSourceMapping").values():
        assert "MaximumBatchingWindowInSeconds" not in mapping
        assert mapping["BatchSize"] <= 10


def test_the_stream_has_one_reader_which_cannot_block_for_long():
    mappings = STACK.get_resources("AWS::Lambda::EventSourceMapping").values()
    readers = [mapping for mapping in mappings if "/stream/" in mapping["EventSourceArn"]]
    assert len(readers) == 1
    for reader in readers:
        assert reader["MaximumRetryAttempts"] <= 3
        assert reader["StartingPosition"] == "TRIM_HORIZON"
        assert reader["DestinationConfig"]["OnFailure"]["Destination"].endswith(":DeadLetters")


def test_visibility_timeout_is_six_times_the_function_timeout():
    queues = STACK.get_resources("AWS::SQS::Queue")
    timeouts = {
        mapping["EventSourceArn"].rpartition(":")[2]: STACK.get_functions()[mapping["FunctionName"]]["Timeout"]
        for mapping in STACK.get_resources("AWS::Lambda::EventSourceMapping").values()
    }
    for name in queues.keys() - {"DeadLetters"}:
        assert queues[name]["VisibilityTimeout"] >= 6 * timeouts[name]


def test_cloudfronts_function_and_the_local_runtime_find_the_same_files():
    paths = ["/", "/wars/abc/", "/wars/abc", "/wars/abc/war.json", "/sw.js", "/v1.2/rules"]
    code = STACK.get_single_resource("AWS::CloudFront::Function")["FunctionCode"]
    script = f"{code}; console.log({paths}.map((uri) => handler({{ request: {{ uri }} }}).uri).join(' '))"
    assert subprocess.check_output(["node", "-e", script], text=True).split() == [
        resolve_index_path(path) for path in paths
    ]
