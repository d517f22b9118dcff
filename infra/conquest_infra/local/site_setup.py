"""Runs the Bootstrap function's set-up at start, unless the data directory already has its results."""

import hashlib
import os
from collections.abc import Iterator
from importlib.resources import files

from conquest.core import clock
from conquest.news import source_config
from conquest_infra.local.database import Database
from conquest_infra.local.lambda_runtime import run_as_function
from conquest_infra.local.runtime import LocalRuntime
from conquest_infra.local.server_options import ServerOptions

PACKAGES = ("conquest", "conquest_functions", "conquest_infra", "conquest_news_data", "conquest_site")


class SiteSetup:
    def __init__(self, runtime: LocalRuntime, origin: str, options: ServerOptions) -> None:
        self._runtime = runtime
        self._today = clock.today()
        # The week is included because the stored front page shows that week's board.
        inputs = origin, options.stack_parameters, source_config.get_config().edition, clock.get_week_start(self._today)
        self._fingerprint = hashlib.sha256(repr((inputs, _list_installed_files())).encode()).hexdigest()
        rows = runtime.database.execute_sql("SELECT day FROM set_ups WHERE fingerprint = ?", self._fingerprint)
        self._last_day: str | None = rows[0][0] if rows else None
        self.is_outdated = not rows

    def run_if_outdated(self) -> None:
        """Runs it all after a restore, or a change of the installed files, the options or the week."""
        if self.is_outdated:
            from conquest_functions import bootstrap

            invalidate_set_up(self._runtime.database)  # An interrupted set-up matches no fingerprint.
            with run_as_function("Bootstrap"):
                bootstrap.set_up_site()
            self._save()

    def catch_up(self) -> None:
        """Creates today's weather and daily games, if the last start was on another day."""
        if self._last_day != str(self._today):
            self._runtime.functions["NewsDaily"].invoke({})
            self._save()

    def retry_failed_jobs(self) -> None:
        """A restore or migration that failed for some wars is repeated at every start."""
        if not self.is_outdated:
            from conquest_functions import bootstrap

            with run_as_function("Bootstrap"):
                bootstrap.restore_and_migrate()

    def _save(self) -> None:
        self._last_day = str(self._today)
        self._runtime.database.execute_sql("REPLACE INTO set_ups VALUES (?, ?)", self._fingerprint, self._last_day)


def invalidate_set_up(database: Database) -> None:
    """Makes the next start run the whole set-up."""
    database.execute_sql("DELETE FROM set_ups")


def _list_installed_files() -> list[tuple[str, int, int]]:
    """Returns the path, size and modification time of the code, templates, assets and data of PACKAGES."""
    return sorted(entry for package in PACKAGES for entry in _scan_directory(str(files(package))))


def _scan_directory(directory: str) -> Iterator[tuple[str, int, int]]:
    with os.scandir(directory) as entries:
        for entry in entries:
            if entry.is_file():
                yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
            elif entry.is_dir() and entry.name != "__pycache__":
                yield from _scan_directory(entry.path)
