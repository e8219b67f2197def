"""Lines that say who sits at a seat. They change no rule, so no position sees them."""

import json

from jungleboard.engine.errors import Unreadable
from jungleboard.engine.position import Event

BOT_LEVELS = ("easy", "medium", "hard")
MAX_NAME = 40  # characters

_JOINER = "\u200d"  # as in the emoji of a family


class Remark(Event, frozen=True):
    seat: int


class Bot(Remark, frozen=True):
    level: str

    def __str__(self) -> str:
        return f"bot {self.seat} {self.level}"


class Name(Remark, frozen=True):
    """An empty one takes the name away."""

    text: str

    def __str__(self) -> str:
        return f"name {self.seat} {json.dumps(self.text, ensure_ascii=False)}"


def check_name(text: str) -> str:
    if len(text) > MAX_NAME or not text.replace(_JOINER, "").isprintable():
        raise Unreadable(f"a name is at most {MAX_NAME} printable characters on one line; shorten it")
    return text


def parse_name(word: str) -> str:
    try:
        text = json.loads(word) if word.startswith('"') else None
    except ValueError:
        text = None
    if text is None:
        raise Unreadable('a name stands in straight double quotes; write it like: name 1 "Åse"')
    return check_name(text)
