"""Checks, before a deploy, what would make it fail or leave the site unusable."""

from collections.abc import Callable
from functools import partial
from typing import Any

from botocore.exceptions import ClientError

from conquest_infra.deployment.target import DeployTarget
from conquest_infra.diagnostics.checks import CheckError, run_checks
from conquest_infra.diagnostics.stack_checks import AWS_ERRORS
from conquest_infra.local.template_loader import Stack

UNSUPPORTED_REGIONS = {"ap-east-1"}
"""CloudFormation there lacks SES's resource types, and so rejects the template even with mail off."""
MIN_FREE_CONCURRENCY = 2
"""Executions that remain for requests and turns while every limited queue uses its maximum."""
RECOMMENDED_CONCURRENCY = 100
QUOTA_HINT = 'In Service Quotas, request more "Concurrent executions" for AWS Lambda.'
DELETE_HINT = "A stack in this state cannot be updated: run `make delete` with the same ENV, then deploy again."
HINTS_BY_STATUS = {
    "ROLLBACK_COMPLETE": DELETE_HINT,
    "ROLLBACK_FAILED": DELETE_HINT,
    "DELETE_FAILED": DELETE_HINT,
    "UPDATE_ROLLBACK_FAILED": "Run `aws cloudformation continue-update-rollback` for it, then deploy again.",
}
DENIED_ERROR_CODES = {"AccessDenied", "AccessDeniedException"}


def run_preflight(target: DeployTarget) -> bool:
    """Returns whether the deploy can proceed."""
    account_checks = {"stack": check_stack_status, "concurrency": check_concurrency, "mail": check_mail}
    return (
        run_checks({"region": partial(check_region, target)})
        and run_checks({"credentials": partial(check_credentials, target)})
        and run_checks(
            {name: partial(run_if_permitted, check, target) for name, check in account_checks.items()}, AWS_ERRORS
        )
    )


def check_region(target: DeployTarget) -> None:
    if not target.session.region_name:
        raise CheckError("None is configured. Set AWS_DEFAULT_REGION, such as eu-west-1, or run `aws configure`.")
    if target.session.region_name in UNSUPPORTED_REGIONS:
        raise CheckError(f"{target.session.region_name} has no SES, which the template requires. Choose another.")


def check_credentials(target: DeployTarget) -> None:
    try:
        target.create_client("sts").get_caller_identity()
    except AWS_ERRORS as error:
        raise CheckError(
            f"{error}. Check the region's name, and run `aws configure` or `aws sso login`, or set AWS_PROFILE."
        ) from error


def check_stack_status(target: DeployTarget) -> None:
    status = (target.find_stack() or {}).get("StackStatus", "")
    if status in HINTS_BY_STATUS:
        raise CheckError(f"{target.stack_name} is {status}. {_describe_last_failure(target)}{HINTS_BY_STATUS[status]}")
    # A stack is in review until its first change set is executed, which a deploy does.
    if status.endswith("_IN_PROGRESS") and status != "REVIEW_IN_PROGRESS":
        raise CheckError(f"{target.stack_name} is {status}. Wait until that ends.")


def check_concurrency(target: DeployTarget) -> str | None:
    limit = target.create_client("lambda").get_account_settings()["AccountLimit"]["UnreservedConcurrentExecutions"]
    mappings = Stack(**target.load_parameters()).get_resources("AWS::Lambda::EventSourceMapping").values()
    queue_total = sum(int(mapping.get("ScalingConfig", {}).get("MaximumConcurrency", 0)) for mapping in mappings)
    if limit < queue_total + MIN_FREE_CONCURRENCY:
        raise CheckError(
            f"The account allows {limit} concurrent executions, and background jobs may use {queue_total}."
            f" Lower the parameter DueConcurrency if you raised it. {QUOTA_HINT}"
        )
    if limit < RECOMMENDED_CONCURRENCY:
        return f"The account allows {limit} concurrent executions, which suits a few tables at once. {QUOTA_HINT}"
    return None


def check_mail(target: DeployTarget) -> str | None:
    if not (sender := target.load_parameters()["MailFrom"]):
        return None
    ses, domain = target.create_client("sesv2"), sender.rpartition("@")[2].lower()
    identity = _find_domain_identity(ses, domain)
    if identity is None:
        raise CheckError(
            f"SES has no identity for the domain {domain} in {target.session.region_name}. Create one with Easy DKIM:"
            " mailbox providers reject mail from an address that is verified alone."
        )
    dkim = identity.get("DkimAttributes", {})
    if not (identity["VerifiedForSendingStatus"] and dkim.get("SigningEnabled") and dkim.get("Status") == "SUCCESS"):
        raise CheckError(
            f"SES does not sign mail from {domain} (DKIM status {dkim.get('Status')}). Publish the identity's three"
            " CNAME records, enable its signing, and wait until SES has verified it."
        )
    if not ses.get_account()["ProductionAccessEnabled"]:
        return "SES is in its sandbox, so only verified addresses get mail. Request production access in SES."
    return None


def run_if_permitted(check: Callable[[DeployTarget], str | None], target: DeployTarget) -> str | None:
    """A role that may deploy need not be allowed to read the account's settings."""
    try:
        return check(target)
    except ClientError as error:
        if error.response["Error"]["Code"] not in DENIED_ERROR_CODES:
            raise
        return f"Skipped, because these credentials may not call {error.operation_name}."


def _find_domain_identity(ses: Any, domain: str) -> Any:
    """Returns the identity of `domain` or of its nearest parent domain, which also covers it, or None."""
    try:
        return ses.get_email_identity(EmailIdentity=domain)
    except ses.exceptions.NotFoundException:
        parent = domain.partition(".")[2]
        return _find_domain_identity(ses, parent) if "." in parent else None


def _describe_last_failure(target: DeployTarget) -> str:
    """Returns the first failure of the latest operation, which caused the others, or "" if none is recorded."""
    paginator = target.create_client("cloudformation").get_paginator("describe_stack_events")
    description = ""
    for event in paginator.paginate(StackName=target.stack_name).search("StackEvents"):  # Newest first.
        reason = event.get("ResourceStatusReason", "")
        if reason == "User Initiated":
            break
        if event["ResourceStatus"].endswith("_FAILED"):
            description = f"{event['LogicalResourceId']} failed: {reason.rstrip('.')}. "
    return description
