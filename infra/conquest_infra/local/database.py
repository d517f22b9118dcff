"""The local runtime's storage: one SQLite connection, guarded by one lock."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from conquest.store.formats import FORMAT

FILE_NAME = "conquest.db"

SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS items (pk TEXT, sk TEXT, item TEXT NOT NULL, PRIMARY KEY (pk, sk));
CREATE TABLE IF NOT EXISTS files (key TEXT PRIMARY KEY, head TEXT NOT NULL, body BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, queue TEXT NOT NULL, lane TEXT, body TEXT NOT NULL,
    due_at REAL NOT NULL, attempts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS messages_due ON messages (queue, due_at);
CREATE TABLE IF NOT EXISTS parameters (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS outbox (id INTEGER PRIMARY KEY, sent_at REAL NOT NULL, mail TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS clock_moves (seconds INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS set_ups (fingerprint TEXT PRIMARY KEY, day TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
"""


class Database:
    def __init__(self, directory: Path, *, is_durable: bool = False) -> None:
        """Commits always survive a process crash. If `is_durable`, each is flushed to survive a power failure too."""
        self.lock = threading.RLock()
        self.storage_error_count = 0
        """The number of statements that raised OperationalError, for example because the disk was full."""
        self._connection = sqlite3.connect(directory / FILE_NAME, check_same_thread=False, isolation_level=None)
        [(stored_format,)] = self.execute_sql("PRAGMA user_version")
        if stored_format > FORMAT:
            raise sqlite3.DatabaseError("it was written by a later version of Conquest")
        self._connection.executescript(SCHEMA)
        self.execute_sql(f"PRAGMA synchronous = {'FULL' if is_durable else 'NORMAL'}")
        self.execute_sql(f"PRAGMA fullfsync = {is_durable}")  # On macOS, fsync leaves data in the drive's cache.

    def execute_sql(self, sql: str, *values: object) -> list[Any]:
        with self.lock:
            try:
                return self._connection.execute(sql, values).fetchall()
            except sqlite3.OperationalError:
                self.storage_error_count += 1
                raise

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self.lock:
            self.execute_sql("BEGIN")
            try:
                yield
                self.execute_sql("COMMIT")
            finally:
                self._connection.rollback()  # Does nothing after a commit.

    def close(self) -> None:
        with self.lock:
            self._connection.close()
