"""Games, tiles, settings and raw readings, in one SQLite file."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from jungleboard.engine import GameError, Position, read_record
from jungleboard.engine.fever.tiles import Tile, parse_tile
from jungleboard.engine.words import numbered_lines
from jungleboard.firmware.readings import CHAPTERS, Entry
from jungleboard.firmware.saved import SavedGame, saved_game
from jungleboard.firmware.senses.pad import parse_tag
from jungleboard.firmware.settings import DEFAULTS, Settings, house_rules, parse_setting
from jungleboard.firmware.store.files import connect, connect_somehow, is_damage, salvage
from jungleboard.firmware.store.schema import Damaged, StoreError, transaction

T = TypeVar("T")

log = logging.getLogger(__name__)


class Enrolled(NamedTuple):
    tile: Tile  # the way up that has its magnet's north on top, once it has a tag
    tag: str | None = None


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
        _mend_rows(self._connection())

    def _write(self, work: Callable[[sqlite3.Connection], object]) -> None:
        def whole_or_not_at_all(database: sqlite3.Connection) -> None:
            with transaction(database):
                work(database)

        self.use(whole_or_not_at_all)

    def check(self) -> None:
        """Read all of it, which takes longer the more games there are."""

        def check(database: sqlite3.Connection) -> None:
            if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise Damaged("it fails SQLite's own check")

        self.use(check)

    # Settings and tiles

    def settings(self) -> Settings:
        return self.use(_settings)

    def set(self, name: str, value: str) -> None:
        row = (name, parse_setting(name, value))
        self._write(lambda database: database.execute("REPLACE INTO settings VALUES (?, ?)", row))

    def tiles(self) -> list[Enrolled]:
        return self.use(_tiles)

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
            self._write(lambda database: database.execute("REPLACE INTO board VALUES (1, ?)", (text,)))

    # Games

    def last_game(self) -> SavedGame | None:
        return self.use(_last_game)

    def games(self) -> list[Listed]:
        query = "SELECT number, started, summary FROM games"
        return self.use(lambda database: [Listed(*row) for row in database.execute(query)])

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
                return [Entry(str(text), bool(start)) for text, start in rows], _last_game(database)

        return self.use(read_both)

    def save(self, games: list[SavedGame], entries: list[Entry]) -> None:
        """Together, so that the readings always lead up to the game."""

        def save_both(database: sqlite3.Connection) -> None:
            for game in games:
                _save_game(database, game)
            database.executemany("INSERT INTO readings (text, start) VALUES (?, ?)", entries)
            if any(entry.start for entry in entries):
                database.execute(
                    "DELETE FROM readings WHERE number <"
                    " (SELECT number FROM readings WHERE start ORDER BY number DESC LIMIT 1 OFFSET ?)",
                    (CHAPTERS - 1,),
                )

        self._write(save_both)


def _settings(database: sqlite3.Connection) -> Settings:
    settings = dict(DEFAULTS)
    for name, value in database.execute("SELECT name, value FROM settings"):
        with suppress(GameError):  # it may be from a later release, and is left for that one
            settings[name] = parse_setting(str(name), str(value))
    return settings


def _tiles(database: sqlite3.Connection) -> list[Enrolled]:
    return [_enrolled(tile, tag) for tile, tag in database.execute("SELECT tile, tag FROM tiles")]


def _enrolled(tile: object, tag: object) -> Enrolled:
    try:
        return Enrolled(parse_tile(str(tile)), None if tag is None else parse_tag(str(tag)))
    except GameError as error:
        raise Damaged(str(error)) from None


_LAST_GAME = "SELECT number, record, notes FROM games ORDER BY number DESC LIMIT 1"


def _last_game(database: sqlite3.Connection) -> SavedGame | None:
    row = database.execute(_LAST_GAME).fetchone()
    if row is None:
        return None
    try:
        game = _from_record(database, row[0], str(row[1]))
        for _, words in numbered_lines(str(row[2])):
            game = game.with_note(words)
    except GameError as error:
        raise Damaged(f"game {row[0]}, {error}") from None
    return game


def _from_record(database: sqlite3.Connection, number: int, text: str) -> SavedGame:
    record = read_record(text)
    return saved_game(number, record, house_rules(_settings(database), record.position.game))


def _save_game(database: sqlite3.Connection, game: SavedGame) -> None:
    whole = game.whole
    position = whole.position
    database.execute(
        "INSERT INTO games VALUES (:number, datetime('now'), :summary, :notes, :record) ON CONFLICT (number)"
        " DO UPDATE SET summary = :summary, notes = :notes, record = :record",
        {
            "number": game.number,
            "summary": f"{position.game}, {position.players} players, {_state(game)}",
            "notes": "\n".join(game.notes()),
            "record": str(whole),
        },
    )


def _state(game: SavedGame) -> str:
    position: Position = game.record.position
    if position.winners:
        return f"won by {' and '.join(map(position.playing_as, position.winners))} in turn {position.turns}"
    return (
        f"drawn in turn {position.turns}" if position.over else f"not finished, in turn {position.turns + 1}"
    )


def _mend_rows(database: sqlite3.Connection) -> None:
    """Drop the tiles and tags that cannot be read, and cut the last game off at its first impossible line."""
    with transaction(database):
        for number, tile, tag in database.execute("SELECT number, tile, tag FROM tiles").fetchall():
            for sound, mend in ((None, "DELETE FROM tiles"), (tag, "UPDATE tiles SET tag = NULL")):
                try:
                    _enrolled(tile, sound)
                except Damaged:
                    database.execute(f"{mend} WHERE number = ?", (number,))
        while True:
            try:
                _last_game(database)
                return
            except Damaged:
                number, text, notes = database.execute(_LAST_GAME).fetchone()
                if game := next(_sound_parts(database, number, str(text), str(notes)), None):
                    _save_game(database, game)
                else:
                    database.execute("DELETE FROM games WHERE number = ?", (number,))


def _sound_parts(database: sqlite3.Connection, number: int, text: str, notes: str) -> Iterator[SavedGame]:
    lines = text.splitlines()
    while lines:
        try:
            game = _from_record(database, number, "\n".join(lines))
        except GameError as error:
            lines = lines[: min(error.line or 1, len(lines)) - 1]
            continue
        with suppress(GameError):
            game = game.with_note(notes.partition("\n")[0].split())  # the seats
        yield game
        return
