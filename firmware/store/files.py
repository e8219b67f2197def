"""The store as a file: opening it, saving what is sound of a damaged one, and keeping others off it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from jungleboard.firmware.store.schema import Damaged, StoreError, migrate, transaction

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")  # the last is a table that is missing
_PAGE = 4096
_LOST_IN_A_ROW = 20_000  # rows, before the rest of a table is given up


def is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.DatabaseError):
        # Text that cannot be decoded has no code of SQLite's.
        return getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_DAMAGE)
    return isinstance(error, Damaged | UnicodeError)


def connect(path: Path | None, options: str = "mode=rwc") -> sqlite3.Connection:
    """None is a store in memory. One thread at a time may use the connection."""
    uri = f"{path.resolve().as_uri()}?{options}" if path else "file::memory:"
    database = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=2)
    try:
        database.execute("PRAGMA synchronous = FULL")
        migrate(database)
        if options == "mode=rwc":
            database.execute("PRAGMA journal_mode = WAL")
    except BaseException:
        database.close()
        raise
    return database


def connect_somehow(path: Path) -> sqlite3.Connection:
    """For reading alone, if the disk allows no more."""
    if path.is_file() and not path.stat().st_size:
        raise Damaged("it is empty")  # which SQLite would take for a new one
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return connect(path)
    except (OSError, sqlite3.OperationalError) as error:
        if is_damage(error) or not path.is_file():
            raise
    try:
        return connect(path, "mode=ro")
    except sqlite3.OperationalError:
        log = Path(f"{path}-wal")
        if log.exists() and log.stat().st_size:
            raise  # the last way would not see the latest moves
    return connect(path, "immutable=1")


def set_aside(path: Path, label: str) -> Path:
    """Move the store to a name that is free."""
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in ("-wal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{aside}{ending}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    return aside


def salvage(path: Path) -> Path:
    """Replace the store with its readable rows. Returns where the damaged one has gone."""
    sound, wreck = path.with_name(f"{path.name}.sound"), path.with_name(f"{path.name}.wreck")
    try:
        _remove(sound)
        connect(sound).close()
        empty = sound.read_bytes()
        with closing(connect(sound)) as new:
            # The first page lists the tables. If it is lost, a new store's own lists the same ones.
            for graft in (b"", empty[:_PAGE]):
                _copy(path, wreck, graft, len(empty))
                with closing(sqlite3.connect(wreck)) as old:
                    if _has_its_tables(old, new):
                        _copy_rows(old, new)
                        break
        aside = set_aside(path, "damaged")
        sound.rename(path)
        return aside
    finally:
        _remove(sound)
        _remove(wreck)


def _copy(path: Path, wreck: Path, graft: bytes, least: int) -> None:
    _remove(wreck)
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{ending}", f"{wreck}{ending}")
    with wreck.open("r+b") as file:
        file.truncate(max(wreck.stat().st_size, least))  # SQLite wants each table's first page
        file.write(graft)
        file.seek(28)  # the size in pages: without it, SQLite goes by what is left of the file
        file.write(bytes(4))


def _tables(database: sqlite3.Connection) -> list[tuple[str, int, str]]:
    return database.execute("SELECT name, rootpage, sql FROM sqlite_master WHERE type = 'table'").fetchall()


def _has_its_tables(old: sqlite3.Connection, new: sqlite3.Connection) -> bool:
    try:
        tables = _tables(old)
        return bool(tables) and tables == _tables(new)[: len(tables)]  # an older format has fewer
    except (sqlite3.DatabaseError, UnicodeError):
        return False


def _copy_rows(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    with transaction(new):
        for table, _, _ in _tables(old):
            for row in _readable_rows(old, table):
                with suppress(sqlite3.DatabaseError):
                    new.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _readable_rows(old: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    number, lost = 1, 0
    while lost < _LOST_IN_A_ROW:
        try:
            row = old.execute(f"SELECT rowid, * FROM {table} WHERE rowid >= ? LIMIT 1", (number,)).fetchone()
        except (sqlite3.DatabaseError, UnicodeError, OverflowError):
            number, lost = number + 1, lost + 1
            continue
        if row is None:
            return
        number, lost = max(row[0], number) + 1, 0
        yield row[1:]


def _remove(path: Path) -> None:
    for ending in ("", "-wal", "-shm"):
        Path(f"{path}{ending}").unlink(missing_ok=True)


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keeps a second board, an enrolment or a restore off the store. The lock dies with its process."""
    lock = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise StoreError(f"{path}: another Jungleboard is using it; stop that one first") from None
        # A disk that cannot take the lock cannot be written to by anyone else either.
    try:
        yield
    finally:
        if lock:
            lock.close()
