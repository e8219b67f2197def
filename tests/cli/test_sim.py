import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.boards import edited_text, lines


@pytest.mark.parametrize("game", ["fever", "race"])
def test_the_same_seed_gives_the_same_games_and_the_record_replays(jungleboard, game):
    def sim(seed):
        status, out, _ = jungleboard(
            "sim", "--game", game, "--games", 2, "--seed", seed, "--json", "--record", "last.txt"
        )
        return status, json.loads(out), Path("last.txt").read_text()

    status, totals, record = first = sim(7)
    assert (status, totals["games"], totals["finished"], totals["misread"]) == (0, 2, 2, 0)
    assert totals["moves"] > 20
    assert ("rule table 11" in record) == (game == "fever")
    assert json.loads(jungleboard("replay", "last.txt", "--json")[1])["over"]
    assert sim(7) == first != sim(8)


@pytest.mark.parametrize("game", ["fever", "race"])
def test_children_play_the_same_game_whether_or_not_it_is_drawn(jungleboard, game):
    options = ("sim", "--game", game, "--hands", "child", "--seed", 4, "--record")
    assert "a mistake" in jungleboard(*options, "drawn.txt")[1]
    jungleboard(*options, "quiet.txt", "--json")
    assert Path("drawn.txt").read_text() == Path("quiet.txt").read_text()


@pytest.mark.parametrize(
    ("game", "marks"), [("fever", [" + ", "~", "*"]), ("race", [">@", ">T", " * ", " O ", " c "])]
)
@pytest.mark.parametrize("board", ["reference", "separate-track"])
def test_it_draws_every_turn_to_the_winner(jungleboard, game, marks, board):
    status, out, _ = jungleboard("sim", "--game", game, "--players", 3, "--seed", 3, "--board", board)
    turns = out[out.index("Turn 1, red seat") :]
    assert (
        status,
        [mark for mark in (*marks, "Turn 2, blue seat", "The winner is seat") if mark not in turns],
    ) == (0, [])


def test_a_script_gives_the_position_the_record_and_the_prompts(jungleboard):
    Path("scene.txt").write_text(
        lines("game race; player red; player yellow; roll 2 2 2 6; ---; lift den; put track-18")
    )
    status, out, _ = jungleboard("sim", "--script", "scene.txt", "--json", "--picture", "board.svg")
    end = json.loads(out)
    assert (status, end["tiger"], end["record"][-1], end["prompts"]["track-18"]) == (0, 18, "tiger 2", "from")
    assert "tiger" in ElementTree.parse("board.svg").getroot().itertext()
    assert "track-18 from" in jungleboard("sim", "--script", "scene.txt")[1]


def test_a_makers_own_board_file(jungleboard):
    Path("mine.toml").write_text(edited_text(("[22, 23, 24, 25]", "[25, 2, 22, 24, 23]")), encoding="utf-16")
    assert (
        json.loads(jungleboard("sim", "--game", "race", "--board", "mine.toml", "--json")[1])["finished"] == 1
    )


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("sim", 2, "one of the arguments --game --script is required"),
        ("sim --game race --players 5", 2, "from 2 to 4"),
        ("sim --game race --games 0", 2, "from 1 to 100000"),
        ("sim --script x --players 3", 2, "--players goes with --game"),
        ("sim --game race --board refrence", 1, "use reference, separate-track"),
        ("sim --game race --record no/folder", 1, "cannot write there"),
        ("sim --game race --record .", 1, "that is a folder"),
        ("run --seed 1", 2, "--seed goes with --sim"),
    ],
)
def test_bad_options_get_one_line(jungleboard, arguments, status, message):
    found, out, err = jungleboard(*arguments.split())
    assert (found, out, err.count("\n"), message in err) == (status, "", 1, True)
