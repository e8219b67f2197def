"""The store's format, and the steps from each version to the next."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

APPLICATION_ID = 0x4A424F44  # "JBOD", so that another program's database is not taken for a store

# Step N leads from version N to N + 1. Once a step is released it is never changed: add another.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE settings (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL)",
        # In the order of enrolment. A tile is written the way up that has its magnet's north on top.
        "CREATE TABLE tiles (number INTEGER PRIMARY KEY, tile TEXT NOT NULL, tag TEXT UNIQUE)",
        "CREATE TABLE board (number INTEGER PRIMARY KEY, file TEXT NOT NULL)",
        "CREATE TABLE games (number INTEGER PRIMARY KEY, started TEXT NOT NULL, summary TEXT NOT NULL,"
        " notes TEXT NOT NULL, record TEXT NOT NULL)",
        "CREATE TABLE readings (number INTEGER PRIMARY KEY, start INTEGER NOT NULL, text TEXT NOT NULL)",
    ),
    (
        "CREATE TABLE phones (number INTEGER PRIMARY KEY, paired TEXT NOT NULL, digest TEXT NOT NULL UNIQUE)",
        "CREATE TABLE secret (number INTEGER PRIMARY KEY, value TEXT NOT NULL)",
    ),
)


class StoreError(Exception):
    """One line that names the cause and the remedy."""


class Damaged(StoreError):
    """The file is there, but holds something that a store cannot."""


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def migrate(database: sqlite3.Connection) -> None:
    """Bring it to the latest version, all at once or not at all."""
    if _version(database) == len(MIGRATIONS):
        return
    with transaction(database):
        for step in MIGRATIONS[_version(database) :]:  # another process may have been quicker
            for statement in step:
                _execute(database, statement)
        database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _execute(database: sqlite3.Connection, statement: str) -> None:
    try:
        database.execute(statement)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_ERROR":
            raise
        # It would pass for damage, and a sound store would be set aside.
        raise StoreError(
            f"it cannot be brought to the new format ({error}); go back to the last release"
        ) from None


def _version(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    owner = database.execute("PRAGMA application_id").fetchone()[0]
    has_tables = database.execute("SELECT 1 FROM sqlite_master").fetchone()
    if owner != APPLICATION_ID and has_tables:
        raise StoreError("it is another program's database; name a file of Jungleboard's own")
    if version > len(MIGRATIONS):
        raise StoreError(f"it has format {version}, from a later Jungleboard; update this one to use it")
    return version
