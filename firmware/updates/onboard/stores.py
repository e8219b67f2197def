"""Each release is tried on a copy of the store, so that the old one is there to go back to."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from jungleboard.firmware.updates.onboard.places import STORES


def copy(store: Path, target: Path) -> None:
    """It is safe while the board runs."""
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    # Not copytree, which copies the folder's set-group bit, and the service may not set one.
    for path in sorted(store.rglob("*")):
        name = path.relative_to(store)
        if path.is_file() and not str(name).startswith(".") and not path.name.endswith(("-shm", "-wal")):
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            _copy_file(path, target / name)
    os.sync()


def _copy_file(source: Path, target: Path) -> None:
    if source.suffix != ".db":
        shutil.copyfile(source, target)
        return
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        raise OSError(str(error)) from None


def share(store: Path) -> None:
    """With the service's group, for the commands that the owner runs. SQLite would let it only read."""
    with suppress(OSError):
        (store / "store.db.lock").touch()
        for path in store.glob("store.db*"):
            path.chmod(0o660)


def prune(current: int) -> None:
    """The one before is kept too, in case a migration has done harm."""
    for store in STORES.iterdir():
        if store.name not in (str(current), str(current - 1)):
            shutil.rmtree(store, ignore_errors=True)
