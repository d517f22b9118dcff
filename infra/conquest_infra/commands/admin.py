"""`conquest admin`: operator tasks, backup and restore."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import parse_qs

import typer

app = typer.Typer()
admin = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(admin, name="admin")

DEFAULT_PORT = 8000

WarArgument = Annotated[str, typer.Argument(help="The war's id, or the address of its page.")]
DataDirectoryOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", show_default="your app-data directory")
]


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class Target(NamedTuple):
    stack: str | None
    port: int | None
    data_directory: Path | None
    output_format: OutputFormat


@admin.callback()
def select_target(
    context: typer.Context,
    stack: Annotated[str | None, typer.Option(metavar="NAME", help="A stack on AWS.")] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="Without --stack: the port of `conquest play`.", show_default="8000")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The data directory of `conquest play`.", show_default="found by --port"),
    ] = None,
    output_format: Annotated[
        OutputFormat | None,
        typer.Option("--format", help="How to print a result.", show_default="text on a terminal, else json"),
    ] = None,
) -> None:
    """Look after a running site."""
    default_format = OutputFormat.TEXT if sys.stdout.isatty() else OutputFormat.JSON
    context.obj = Target(stack, port, data, output_format or default_format)


def _send_task(context: typer.Context, **arguments: Any) -> None:
    from conquest_infra import admin_client, admin_output

    if "war" in arguments:
        arguments["war"] = arguments["war"].rpartition("/wars/")[2].partition("/")[0]
    if "club" in arguments:
        query = arguments["club"].partition("/?")[2].partition("#")[0]
        arguments["club"] = parse_qs(query).get("id", [arguments["club"]])[0]
    event = {"task": context.info_name} | {name: value for name, value in arguments.items() if value is not None}
    stack, port, data, output_format = context.obj
    response = (
        admin_client.invoke_on_aws(stack, event)
        if stack
        else admin_client.invoke_locally(port or DEFAULT_PORT, data, event)
    )
    if "error" in response:
        typer.echo(response["error"], err=True)
        raise typer.Exit(1)
    result = response["result"]
    text = admin_output.format_result(str(event["task"]), result) if output_format == OutputFormat.TEXT else None
    typer.echo(text or json.dumps(result, indent=2, ensure_ascii=False))


@admin.command("inspect", help="Show a war's state and clocks, without its secrets or sealed orders.")
@admin.command("remove-table-name", help="Replace the name that a host gave a table with a generated one.")
@admin.command("rerun", help="Do whatever a stuck war is due for, and show any error.")
def run_war_task(context: typer.Context, war: WarArgument) -> None:
    _send_task(context, war=war)


@admin.command("republish", help="Write every page again.")
@admin.command("recarve", help="Carve this week's board again. Wars that have begun keep theirs.")
@admin.command("reports", help="List the reported lines of table talk.")
@admin.command("jobs", help="Show the progress of republishing, restoring and other jobs that visit every war.")
@admin.command("resume", help="Allow new tables again.")
@admin.command("finish-restore", help="Carry on with a restore that was cut short.")
def run_site_task(context: typer.Context) -> None:
    _send_task(context)


@admin.command("remove-line", help="Remove a line of table talk, and close its reports.")
@admin.command("dismiss", help="Close a line's reports and leave it standing.")
def run_message_task(context: typer.Context, war: WarArgument, line: int) -> None:
    _send_task(context, war=war, line=line)


@admin.command("ban", help="Bar a player, and give up their seats.")
@admin.command("unban", help="Let a banned player back.")
@admin.command("remove-name", help="Replace a player's name with a generated one, everywhere.")
def run_player_task(context: typer.Context, name: str) -> None:
    _send_task(context, name=name)


@admin.command("remove-club", help="Delete a club, with its talk and tournaments. Its wars stay.")
@admin.command("remove-club-name", help="Replace a club's name with a generated one.")
def run_club_task(
    context: typer.Context,
    club: Annotated[str, typer.Argument(help="The club's id, the address of its page, or a public club's name.")],
) -> None:
    _send_task(context, club=club)


@admin.command()
def pull_card(context: typer.Context, words: str) -> None:
    """Take down today's card or local event whose headline holds these words."""
    _send_task(context, words=words)


@admin.command()
def invite(
    context: typer.Context,
    uses: Annotated[int | None, typer.Option(metavar="N", help="Accounts that it admits.", show_default="1")] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="Days until it expires.", show_default="7")] = None,
) -> None:
    """Make a link that admits new accounts to an invite-only site."""
    _send_task(context, uses=uses, days=days)


@admin.command()
def pause(context: typer.Context, notice: Annotated[str | None, typer.Argument()] = None) -> None:
    """Refuse new tables with this notice. Wars and tables that exist go on."""
    _send_task(context, notice=notice)


@admin.command()
def backup(context: typer.Context, file: Path, data: DataDirectoryOption = None) -> None:
    """Copy a local data directory's wars, players and keys to a new file. The server may be running."""
    from conquest_infra.backups import create_backup

    with _resolve_data_directory(context, data) as directory:
        typer.echo(f"Wrote {create_backup(directory, file)} items to {file}.")


@admin.command()
def restore(
    context: typer.Context,
    file: Path,
    data: DataDirectoryOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="With --stack: delete its players and wars.")] = False,
) -> None:
    """Put a stopped local data directory back to a backup, keeping a copy. With --stack, load the backup into it."""
    if context.obj.stack:
        _restore_into_stack(context, file, replace)
    else:
        _restore_locally(context, file, data)


def _restore_into_stack(context: typer.Context, file: Path, replace: bool) -> None:
    from conquest_infra.backups import BackupError
    from conquest_infra.stack_restore import import_into_stack

    try:
        result = import_into_stack(context.obj.stack, file, replace=replace)
    except BackupError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    typer.echo(f"Copied {result.item_count} items. Running finish-restore.", err=True)
    if result.clock_ahead_seconds:
        typer.echo(f"The backup's clock was {result.clock_ahead_seconds} s ahead, and so are its dates.", err=True)
    _send_task(context, task="finish-restore")


def _restore_locally(context: typer.Context, file: Path, data: Path | None) -> None:
    import time

    from conquest_infra import backups
    from conquest_infra.local.data_directory import open_runtime
    from conquest_infra.local.database import FILE_NAME
    from conquest_infra.local.site_setup import invalidate_set_up

    with _resolve_data_directory(context, data) as directory:
        had_database = (directory / FILE_NAME).is_file()
        with open_runtime(directory) as runtime:
            previous_backup = directory / f"before-restore-{time.time_ns()}.jsonl.gz"
            if had_database:
                backups.create_backup(directory, previous_backup)
            invalidate_set_up(runtime.database)
            try:
                backups.restore_backup(runtime.database, file)
            except backups.BackupError:
                previous_backup.unlink(missing_ok=True)
                raise
    typer.echo(
        "Restored. The next `conquest play` draws fresh secrets and writes the pages. "
        + (f"The old data is in {previous_backup}." if had_database else f"Created a new database in {directory}.")
    )


@contextmanager
def _resolve_data_directory(context: typer.Context, data: Path | None) -> Iterator[Path]:
    from conquest_infra.backups import BackupError
    from conquest_infra.local.data_directory import StartupError, get_default_data_directory

    data = data or context.obj.data_directory
    try:
        if context.obj.stack:
            raise BackupError(
                "A stack on AWS is backed up continuously by DynamoDB. See docs/operating.md to restore it."
            )
        if context.obj.port and not data:
            raise BackupError(
                "Backups go by the data directory, not the port. Name that server's directory with --data."
            )
        yield data.expanduser() if data else get_default_data_directory()
    except (BackupError, StartupError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
