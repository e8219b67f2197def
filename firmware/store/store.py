"""Games, tiles, settings and raw readings, in one SQLite file."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

from jungleboard.firmware.readings import CHAPTERS, Entry
from jungleboard.firmware.saved import SavedGame
from jungleboard.firmware.settings import Settings, parse_setting
from jungleboard.firmware.store.files import connect, connect_somehow, is_damage, salvage
from jungleboard.firmware.store.rows import (
    Enrolled,
    mend_rows,
    read_last_game,
    read_settings,
    read_tiles,
    write_game,
)
from jungleboard.firmware.store.schema import Damaged, StoreError, transaction

T = TypeVar("T")

log = logging.getLogger(__name__)


class Listed(NamedTuple):
    number: int
    started: str
    summary: str


class Store:
    """Each method raises `StoreError` or succeeds. Damage is mended on the way, and the file set aside."""

    def __init__(self, path: Path | None = None) -> None:
        """None is a store in memory."""
        self.path = path
        self._database: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._database is not None:
            self._database.close()
            self._database = None

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return work(self._connection())
            except (sqlite3.Error, StoreError, UnicodeError) as error:
                if self.path is None or not is_damage(error):
                    raise
                self._mend(self.path, error)
                return work(self._connection())
        except (OSError, sqlite3.Error, StoreError, UnicodeError) as error:
            if self.path:
                self.close()  # the next try may find the disk writable again
            reason = error.strerror if isinstance(error, OSError) else error
            remedy = "" if isinstance(error, StoreError) else "; check that its disk has room and is writable"
            raise StoreError(f"{self.path}: {reason}{remedy}") from None

    def _connection(self) -> sqlite3.Connection:
        self._database = self._database or (connect_somehow(self.path) if self.path else connect(None))
        return self._database

    def _mend(self, path: Path, error: Exception) -> None:
        self.close()
        aside = salvage(path)
        log.warning(
            "the store was damaged (%s); what was sound is kept, and the damaged file is %s", error, aside
        )
        mend_rows(self._connection())

    def _write(self, work: Callable[[sqlite3.Connection], object]) -> None:
        def whole_or_not_at_all(database: sqlite3.Connection) -> None:
            with transaction(database):
                work(database)

        self.use(whole_or_not_at_all)

    def write(self, statement: str, *values: object) -> None:
        self._write(lambda database: database.execute(statement, values))

    def check(self) -> None:
        """Read all of it, which takes longer the more games there are."""

        def check(database: sqlite3.Connection) -> None:
            if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise Damaged("it fails SQLite's own check")

        self.use(check)

    def check_fit(self) -> None:
        """That this release can read it as it is. What a later one wrote would be mended away as damage."""

        def check(database: sqlite3.Connection) -> None:
            try:
                read_tiles(database)
                read_last_game(database)
            except Damaged as error:
                raise StoreError(
                    f"this release cannot read it ({error}); finish that game, and start another"
                ) from None

        self.use(check)

    # Settings and tiles

    def settings(self) -> Settings:
        return self.use(read_settings)

    def set(self, name: str, value: str) -> None:
        self.set_all({name: value})

    def set_all(self, settings: Settings) -> None:
        rows = [(name, parse_setting(name, value)) for name, value in settings.items()]
        self._write(lambda database: database.executemany("REPLACE INTO settings VALUES (?, ?)", rows))

    def tiles(self) -> list[Enrolled]:
        return self.use(read_tiles)

    def set_tiles(self, tiles: Iterable[Enrolled]) -> None:
        rows = [(number, str(tile), tag) for number, (tile, tag) in enumerate(tiles, 1)]

        def replace_all(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM tiles")
            database.executemany("INSERT INTO tiles VALUES (?, ?, ?)", rows)

        self._write(replace_all)

    def board_file(self) -> str | None:
        """The text of the one that the board last ran with."""
        row = self.use(lambda database: database.execute("SELECT file FROM board").fetchone())
        return row and str(row[0])

    def set_board_file(self, text: str) -> None:
        if text != self.board_file():
            self.write("REPLACE INTO board VALUES (1, ?)", text)

    # Games

    def last_game(self) -> SavedGame | None:
        return self.use(read_last_game)

    def games(self) -> list[Listed]:
        query = "SELECT number, started, summary FROM games"
        return self.use(lambda database: [Listed(*row) for row in database.execute(query)])

    def latest(self, before: int, count: int) -> list[tuple[int, str]]:
        """Each game's number and its start, the latest first."""
        query = "SELECT number, started FROM games WHERE number < ? ORDER BY number DESC LIMIT ?"
        return self.use(lambda database: database.execute(query, (before, count)).fetchall())

    def seats(self, number: int) -> list[str]:
        query = "SELECT notes FROM games WHERE number = ?"
        row = self.use(lambda database: database.execute(query, (number,)).fetchone())
        return str(row[0]).partition("\n")[0].split()[1:] if row else []

    def record(self, number: int) -> str | None:
        query = "SELECT record FROM games WHERE number = ?"
        row = self.use(lambda database: database.execute(query, (number,)).fetchone())
        return row and str(row[0])

    def readings(self) -> tuple[list[Entry], SavedGame | None]:
        """With the game that they lead up to, as of one moment."""

        def read_both(database: sqlite3.Connection) -> tuple[list[Entry], SavedGame | None]:
            database.execute("BEGIN")
            with database:
                rows = database.execute("SELECT text, start FROM readings")
                return [Entry(str(text), bool(start)) for text, start in rows], read_last_game(database)

        return self.use(read_both)

    def save(self, games: list[SavedGame], entries: list[Entry]) -> None:
        """Together, so that the readings always lead up to the game."""

        def save_both(database: sqlite3.Connection) -> None:
            for game in games:
                write_game(database, game)
            database.executemany("INSERT INTO readings (text, start) VALUES (?, ?)", entries)
            if any(entry.start for entry in entries):
                database.execute(
                    "DELETE FROM readings WHERE number <"
                    " (SELECT number FROM readings WHERE start ORDER BY number DESC LIMIT 1 OFFSET ?)",
                    (CHAPTERS - 1,),
                )

        self._write(save_both)
