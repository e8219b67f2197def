import json
from pathlib import Path
from random import Random

import pytest

from jungleboard.cli.files import MAX_RECORD_KB

RACE = "game race # på bordet\r\nplayer rød\r\nplayer gul\r\nroll 2 3 5 6\r\nmonkey hut 5\r\n"
FEVER = """game fever
player red-lion/blue-bird
player blue-tarzan/white-lion
start white-bird/red-mosquito
place blue-lion/red-tarzan 1,0
"""


@pytest.mark.parametrize(
    "saved",
    [
        *(
            RACE.encode(encoding)
            for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be")
        ),
        f"\ufeff{RACE}".encode("utf-16-be"),
        RACE.encode("utf-32"),
        RACE.encode() + b"\x1a",
    ],
)
def test_json_is_the_same_in_each_of_notepads_encodings(jungleboard, saved):
    Path("game.txt").write_bytes(saved)
    status, out, err = jungleboard("replay", "game.txt", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "game": "race",
        "over": False,
        "winners": [],
        "to_move": 1,
        "tiger": None,
        "pond": 0,
        "players": [
            {"home": 2, "spaces": [5], "coconuts": 0, "crocodiles": 1},
            {"home": 3, "spaces": [], "coconuts": 0, "crocodiles": 1},
        ],
        "legal": ["monkey 5 3", "monkey 5 6", "monkey hut 3", "monkey hut 6", "tiger 3", "tiger 6"],
    }


@pytest.mark.parametrize(
    ("record", "drawn"),
    [
        (RACE, ["5B[ red  ]", "Dice left: 3, 6; moves left: 1", "To move: seat 1 (red)."]),
        (FEVER, ["       0  1\n    0 rM bL\n", "Stock: 38", "To move: seat 2 (blue-tarzan)."]),
        (FEVER + "pass\n" * 10, ["The game is drawn."]),
        (FEVER.partition("start")[0], ["No tile lies on the table yet."]),
    ],
)
def test_without_json_it_draws_the_position(jungleboard, record, drawn):
    Path("game.txt").write_text(record, encoding="utf-8")
    status, out, _ = jungleboard("replay", "game.txt")
    assert (status, [part for part in drawn if part not in out]) == (0, [])


def test_an_illegal_line_is_named_on_standard_error(jungleboard):
    Path("game.txt").write_text(f"{FEVER}\nplace red-lion/white-bird 4,4")
    message = "jungleboard: game.txt: line 7: a lion must go beside its prey, and no bird lies next to 4,4\n"
    assert jungleboard("replay", "game.txt", "--json") == (1, "", message)


@pytest.mark.parametrize("command", [("replay",), ("sim", "--script"), ("sim", "--game", "race", "--board")])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "there is no such"),
        (Path.mkdir, "cannot read it"),
        (Path.touch, "the file is empty"),
        (lambda path: path.write_bytes(Random(1).randbytes(5000)), "this is not text"),
        (lambda path: path.write_bytes(b"#" * (MAX_RECORD_KB * 1024 + 1)), "it is too large"),
    ],
)
def test_a_file_that_is_no_use_gets_one_line(jungleboard, command, make, message):
    make(Path("file"))
    status, out, err = jungleboard(*command, "file")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert err.startswith(f"jungleboard: file: {message}")
