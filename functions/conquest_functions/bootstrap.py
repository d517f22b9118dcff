"""The CloudFormation custom resource that initializes the site after a stack is created or updated."""

import json
import urllib.request
from typing import Any

from aws_lambda_powertools import Logger
from aws_lambda_powertools.utilities.typing import LambdaContext

from conquest.core.logs import with_request_id

logger = Logger()

# Constant, because CloudFormation deletes the old resource when the id changes.
PHYSICAL_ID = "first-pages"
MAX_REASON_LENGTH = 500
# After these timeouts, each job continues by queue.
RESTORE_TIMEOUT_SECONDS = 120
MIGRATION_TIMEOUT_SECONDS = 20


@with_request_id
def handler(event: dict[str, Any], context: LambdaContext) -> None:
    try:
        if event["RequestType"] == "Delete":
            _empty_bucket_on_rollback(event["StackId"])
        else:
            set_up_site()
    except Exception as error:  # Without a response, the deploy would hang.
        logger.exception("Bootstrap failed")
        _send_response(event, "FAILED", f"{type(error).__name__}: {error}"[:MAX_REASON_LENGTH])
    else:
        _send_response(event, "SUCCESS", "")


def set_up_site() -> None:
    """Idempotent."""
    # Imported here so that a failure to import is reported too.
    from conquest.daily.generation_job import generate_todays_puzzles
    from conquest.news.daily_job import run_daily_job
    from conquest.orchestration.lobby_page import refresh_lobby
    from conquest.publish.assets import upload_assets
    from conquest.publish.static_pages import publish_static_pages
    from conquest.store.secret_parameters import create_missing_keys

    create_missing_keys()
    upload_assets()
    run_daily_job()
    generate_todays_puzzles()
    restore_and_migrate()
    publish_static_pages()
    refresh_lobby()


def restore_and_migrate() -> None:
    from conquest.admin.migrations import migrate_wars
    from conquest.admin.restore import restore_if_needed

    if failed_ids := restore_if_needed(RESTORE_TIMEOUT_SECONDS).failed:
        logger.error("The restore failed in part: run `conquest admin finish-restore`", failed=failed_ids)
    if failed_ids := migrate_wars(MIGRATION_TIMEOUT_SECONDS).failed:
        logger.error("The migration failed for some wars, and repeats at the next deploy", failed=failed_ids)


def _empty_bucket_on_rollback(stack_id: str) -> None:
    """The keys, table and bucket are retained on deletion, but rolling back a first deploy needs an empty bucket."""
    from conquest.core import aws
    from conquest.publish import s3

    [stack] = aws.get_cloudformation_client().describe_stacks(StackName=stack_id)["Stacks"]
    if stack["StackStatus"] == "ROLLBACK_IN_PROGRESS":
        s3.delete_directory("/")


def _send_response(event: dict[str, Any], status: str, reason: str) -> None:
    response = {name: event[name] for name in ("StackId", "RequestId", "LogicalResourceId")}
    body = json.dumps(response | {"Status": status, "Reason": reason, "PhysicalResourceId": PHYSICAL_ID}).encode()
    # The URL is presigned for an empty content type.
    request = urllib.request.Request(event["ResponseURL"], body, {"Content-Type": ""}, method="PUT")
    urllib.request.urlopen(request, timeout=15).close()
