"""Backup and restore of a data directory's table and parameters, as gzipped JSON lines in DynamoDB JSON."""

import gzip
import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from conquest.store.formats import FORMAT, NewerFormatError, check_format
from conquest_infra.local.database import FILE_NAME, Database

FORMAT_KEY = "conquest_backup"
FOOTER = {"complete": True}


class BackupError(Exception):
    """A backup or restore failed. The message is shown to the user without a traceback."""


def create_backup(directory: Path, file: Path) -> int:
    """Writes a consistent snapshot of `directory` to `file`, even while a server runs. Returns the item count."""
    if not (directory / FILE_NAME).is_file():
        raise BackupError(f"{directory} holds no Conquest data.")
    try:
        file.touch(mode=0o600, exist_ok=False)  # It contains secret orders and signing keys.
        with closing(sqlite3.connect(directory / FILE_NAME)) as database:
            database.execute("BEGIN")
            with gzip.open(file, "wt", encoding="utf-8") as lines:
                lines.writelines(json.dumps(entry) + "\n" for entry in _export_entries(database))
            return int(database.execute("SELECT count(*) FROM items").fetchone()[0])
    except FileExistsError:
        raise BackupError(f"{file} is already there. Give a new name.") from None
    except OSError as error:
        raise BackupError(f"Cannot write {file}: {error.strerror}.") from None
    except (sqlite3.Error, ValueError) as error:
        file.unlink(missing_ok=True)
        raise BackupError(f"The data in {directory} is damaged: {error}.") from None


def restore_backup(database: Database, file: Path) -> None:
    """Atomically replaces the table's items and the parameters with those in `file`."""
    with _translate_read_errors(file), database.transaction():
        database.execute_sql("DELETE FROM items")
        database.execute_sql("DELETE FROM messages")
        for entry in iterate_entries(file):
            _import_entry(database, entry)


def iterate_entries(file: Path) -> Iterator[dict[str, Any]]:
    """Yields the entries between the header and the footer, with each item marked as coming from a backup.

    Raises BackupError, possibly after the last entry, unless `file` is a complete backup in a supported format.
    """
    with _translate_read_errors(file), gzip.open(file, "rt", encoding="utf-8") as lines:
        entries = map(json.loads, lines)
        header = next(entries, None)
        backup_format = header.get(FORMAT_KEY) if isinstance(header, dict) else None
        check_format(str(file), backup_format)
        if backup_format not in range(1, FORMAT + 1):
            raise BackupError(f"{file} is not a backup that this version of Conquest can read.")
        for entry in entries:
            if entry == FOOTER:
                return
            if item := entry.get("Item"):
                subject = f"The backup's item {item['pk']['S']} {item['sk']['S']}"
                check_format(subject, int(item["format"]["N"]) if "format" in item else None)
                if "home" in item:
                    item["home"] = {"S": "a backup"}  # Marks the data as restored, as a new table name does on AWS.
            yield entry
        raise BackupError(f"{file} was cut short.")


@contextmanager
def _translate_read_errors(file: Path) -> Iterator[None]:
    try:
        yield
    except NewerFormatError as error:
        raise BackupError(error.reason) from None
    except (OSError, EOFError, ValueError, KeyError, TypeError, AttributeError, sqlite3.Error, zlib.error) as error:
        raise BackupError(f"Cannot read {file} as a backup: {getattr(error, 'strerror', None) or error}.") from None


def _export_entries(database: sqlite3.Connection) -> Iterator[dict[str, Any]]:
    # The directory's own format, so that the release that wrote it can restore a backup taken before an upgrade.
    yield {FORMAT_KEY: database.execute("PRAGMA user_version").fetchone()[0]}
    yield {"clock_ahead": database.execute("SELECT total(seconds) FROM clock_moves").fetchone()[0]}
    for name, value in database.execute("SELECT name, value FROM parameters WHERE name NOT LIKE '%/origin'"):
        yield {"parameter": name, "value": value}
    for (item,) in database.execute("SELECT item FROM items ORDER BY pk, sk"):
        yield {"Item": json.loads(item)}
    yield FOOTER


def _import_entry(database: Database, entry: dict[str, Any]) -> None:
    if item := entry.get("Item"):
        database.execute_sql("INSERT INTO items VALUES (?, ?, ?)", item["pk"]["S"], item["sk"]["S"], json.dumps(item))
    elif "parameter" in entry:
        database.execute_sql("INSERT OR REPLACE INTO parameters VALUES (?, ?)", entry["parameter"], entry["value"])
    elif "clock_ahead" in entry:
        [(offset_seconds,)] = database.execute_sql("SELECT total(seconds) FROM clock_moves")
        database.execute_sql("INSERT INTO clock_moves VALUES (?)", int(max(0, entry["clock_ahead"] - offset_seconds)))
