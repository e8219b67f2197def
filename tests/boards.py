"""Boards and scenes that many tests share."""

from jungleboard.hardware.board_file import SHIPPED, parse_board, shipped_board, shipped_text
from jungleboard.sim.script import run_script

REFERENCE = shipped_board("reference")
BOARDS = [shipped_board(name) for name in SHIPPED]


def edited_text(*edits, name="reference"):
    text = shipped_text(name)
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def edited(*edits, name="reference"):
    return parse_board(edited_text(*edits, name=name))


def lines(text):
    """Scenes and records are written with semicolons between their lines."""
    return "\n".join(line.strip() for line in text.split(";"))


def scene(record, actions):
    """The end of a scene on the reference board, once every other board has ended it the same way."""
    ends = [run_script(f"{lines(record)}\n---\n{lines(actions)}", board) for board in BOARDS]
    assert all(end.describe() == ends[0].describe() for end in ends)
    given = len(lines(record).splitlines())
    return ends[0]._replace(record=ends[0].record[given:])
