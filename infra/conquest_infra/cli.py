"""The `conquest` command."""

import atexit
import gc
import importlib
import pkgutil
from typing import Annotated

import typer

from conquest.core.process_tuning import tune_process
from conquest_infra import commands

tune_process()
# The interpreter's last collections then skip the modules and schemas, whose memory is about to be released anyway.
atexit.register(gc.freeze)

app = typer.Typer(
    help="Turn-based war games with friends, on a board carved from the week's news.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        typer.echo(f"conquest {version('conquest')}")
        raise typer.Exit


@app.callback()
def declare_options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version and exit.", callback=print_version, is_eager=True)
    ] = False,
) -> None:
    pass


for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    app.add_typer(importlib.import_module(module.name).app)
