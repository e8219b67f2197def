"""People's files: read as their editors saved them, and written whole or not at all."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from jungleboard.engine import GameError
from jungleboard.engine.words import decode
from jungleboard.hardware.errors import BoardFileError

T = TypeVar("T")

MAX_RECORD_KB = 4096  # also of a script
MAX_SETUP_KB = 256  # a board file, or a tile set


class FileError(Exception):
    def __init__(self, path: Path, reason: object) -> None:
        name = str(path)
        super().__init__(f"{name if name.isprintable() else ascii(name)}: {reason}")


def load(path: Path, what: str, limit_kb: int, parse: Callable[[str], T]) -> T:
    try:
        with path.open("rb") as file:
            data = file.read(limit_kb * 1024 + 1)
    except FileNotFoundError:
        raise FileError(path, "there is no such file; check its name and folder") from None
    except OSError as error:
        raise FileError(path, f"cannot read it ({error.strerror}); give {what} that you may read") from None
    if len(data) > limit_kb * 1024:
        raise FileError(
            path, f"it is too large, since {what} has at most {limit_kb} kB; check that it is the right file"
        )
    text = decode(data)
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        raise FileError(path, f"this is not text; {what} must be saved as plain text")
    if not text.strip("\ufeff \t\r\n"):
        raise FileError(path, f"the file is empty; give {what}")
    try:
        return parse(text)
    except (GameError, BoardFileError) as error:
        raise FileError(path, error) from None


def check_writable(path: Path) -> None:
    """Before the work, so that a mistyped name does not cost a long run."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise FileError(path, "that is a folder; name a file in it")
    if not os.access(path.parent, os.W_OK) and not os.access(path, os.W_OK):
        raise FileError(path, "cannot write there; name a file in a folder that exists and is yours")


def save(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a terminal, which must not be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".jungleboard-{os.getpid()}")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot write it ({error.strerror}); choose another place") from None
