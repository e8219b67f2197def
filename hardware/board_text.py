"""From a `Board` to the text of a board file, laid out like those that ship."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from jungleboard.hardware.board import Board

_ONE_LINE_EACH = ("seats", "sites")


def board_text(board: Board) -> str:
    return "".join(f"{line}\n" for line in _table("", msgspec.to_builtins(board)))


def _table(name: str, table: dict[str, Any]) -> Iterator[str]:
    inner = {key: value for key, value in table.items() if isinstance(value, dict)}
    inner = {} if name in _ONE_LINE_EACH else inner
    yield from ("", f"[{name}]") if name else ()
    yield from _pairs({key: value for key, value in table.items() if key not in inner})
    for key, value in inner.items():
        yield from _table(f"{name}.{key}" if name else key, value)


def _pairs(table: dict[str, Any]) -> list[str]:
    return [
        f"{key if re.fullmatch('[a-z_]+', key) else _value(key)} = {_value(value)}"
        for key, value in table.items()
        if value is not None
    ]


def _value(value: object) -> str:
    # JSON's values are TOML's too. Letters stay, and marks that the reader would retype are escaped.
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    text = json.dumps(value, ensure_ascii=False)
    return re.sub(r"[^\w -~]", lambda mark: f"\\U{ord(mark[0]):08x}", text)
