"""The whole store as one file, to carry to another SD card."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from jungleboard.firmware.store.files import connect, set_aside, sole_use
from jungleboard.firmware.store.schema import StoreError
from jungleboard.firmware.store.store import Store

MAX_BACKUP_MB = 1024  # some 200,000 games
_HEADER = b"SQLite format 3\0"


def back_up(store: Store, target: Path) -> None:
    """It is safe while the board runs. An older backup there stays whole until the new one is."""
    if target.exists() and not _is_database(target):
        raise StoreError(f"{target}: that file is there already and is no backup; choose another name")
    if store.path and target.resolve() == store.path.resolve():
        raise StoreError(f"{target}: that is the store itself; choose another name")
    store.check()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".jungleboard-") as scratch:
            draft = Path(scratch, "backup")
            with closing(sqlite3.connect(draft)) as copy:
                store.use(lambda database: database.backup(copy))
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{target}: cannot write it ({_reason(error)}); choose another place") from None


def restore(source: Path, path: Path) -> Path | None:
    """Returns where the store that was there has gone."""
    try:
        if not _is_database(source):
            raise StoreError(f"{source}: it is no backup; name a file that 'jungleboard backup' wrote")
        if source.stat().st_size > MAX_BACKUP_MB << 20:
            raise StoreError(
                f"{source}: a backup has at most {MAX_BACKUP_MB} MB; check that it is the right file"
            )
        with sole_use(path), TemporaryDirectory(dir=path.parent, prefix=".jungleboard-") as scratch:
            draft = Path(shutil.copyfile(source, Path(scratch, "store")))
            _check(draft, source)
            aside = set_aside(path, "before-restore") if path.exists() else None
            draft.replace(path)
            return aside
    except OSError as error:
        raise StoreError(
            f"{error.filename}: {_reason(error)}; check its name, and that its disk has room"
        ) from None


def _check(draft: Path, source: Path) -> None:
    try:
        with closing(connect(draft)) as database:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        verdict = str(error)
    except StoreError as error:
        raise StoreError(f"{source}: {error}") from None
    if verdict != "ok":
        raise StoreError(
            f"{source}: the backup is damaged, so nothing was changed; copy it again, or use another"
        )


def _is_database(path: Path) -> bool:
    if not path.is_file():
        path.stat()  # names a file that is missing
        return False
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER


def _reason(error: Exception) -> str:
    return str(error.strerror if isinstance(error, OSError) else error)
