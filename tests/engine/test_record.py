import unicodedata
from random import Random

import pytest

from jungleboard.engine import GameError, Illegal, Unreadable, new_game, read_record
from jungleboard.engine.remarks import Name

CLEAN = """\
game fever
player red-lion/blue-bird
player yellow-mosquito/white-tarzan
bot 2 easy
start white-bird/red-mosquito
place blue-lion/red-tarzan -1,0
"""
DANISH = {
    "red": "rød",
    "blue": "blå",
    "yellow": "gul",
    "white": "hvid",
    "mosquito": "myg",
    "bird": "fugl",
    "lion": "løve",
}


def in_danish(text):
    for english, danish in DANISH.items():
        text = text.replace(english, danish)
    return text


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " # a note, with / marks\n\n \t\n"),
        CLEAN.replace(" ", " \t "),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(",", " , ").replace("/", " / "),
        CLEAN.replace("-1", "\u22121"),
        CLEAN.replace("-", "\u2013"),
        CLEAN.replace("game fever", "\ufeffgame fever\nformat 1").rstrip(),
        in_danish(CLEAN),
        in_danish(CLEAN).upper(),
        unicodedata.normalize("NFD", in_danish(CLEAN)),
    ],
)
def test_a_record_reads_the_same_however_it_was_typed(typed):
    assert str(read_record(typed)) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "^there is no game in it"),
        ("player red", "line 1: a record begins with 'game fever' or 'game race'"),
        ("game chess", "line 1: 'chess' is not a game; write fever or race"),
        ("\n# a note\r\n\rgame race\n\x0c\nplayer green", "line 6: 'green' is not a colour"),
        ("game race\ngame race", "line 2: a record holds one game"),
        ("game race\nformat 2", "line 2: .*update Jungleboard"),
        ("game race\nrule coconuts", "line 2: .*write it like 'rule NAME VALUE'"),
        ("game race\nroll 1 2", "line 2: .*write it like 'roll 2 3 5 6'"),
        ("game race\nhop \x1b[2J", "line 2: a line here cannot begin with 'hop'"),
        ("game race\nsnap \x1b[2J", r"line 2: .*not '\\x1b\[2j'"),
        ("game race\ntiger " + "9" * 900, r"line 2: a wooden die must be .* not '9{40}\.\.\.'$"),
        ("game race\n" + "x" * 1001, "line 2: a line may have at most 1000 characters"),
        ("game fever\nplayer red-lion", "line 2: 'red-lion' is not a tile"),
        ("game fever\nslide 1 2", "line 2: '1' is not a cell"),
    ],
)
def test_an_unreadable_line_is_named_with_a_remedy(text, message):
    with pytest.raises(Unreadable, match=message):
        read_record(text)


def test_a_record_needs_two_players():
    with pytest.raises(Illegal, match="line 2: a game needs at least 2 players"):
        read_record("game race\nplayer red")


def test_a_refused_line_changes_nothing():
    record = read_record(CLEAN)
    position = record.position
    with pytest.raises(Illegal):
        record.add("bot 3 hard")
    with pytest.raises(Illegal):
        record.add("place blue-lion/white-tarzan 5,5")
    assert (str(record), record.position) == (CLEAN, position)


def test_a_new_game_has_two_to_four_players():
    assert [new_game("fever", players, Random(1)).position.stock for players in (2, 3, 4)] == [39, 35, 31]
    with pytest.raises(Illegal, match="2 to 4 can play"):
        new_game("race", 5, Random(1))


@pytest.mark.parametrize(
    "name", ["<b>Åse</b> # 1", 'a "b" \\ # "c"', " Two  spaces ", "1,0 / RØD \u2013", "👨\u200d👧", ""]
)
def test_a_name_is_read_back_as_it_was(name):
    record = new_game("race", 2, Random(1)).plus(Name(2, name))
    assert read_record(f'{str(record).rstrip()}  # a "comment"').names == {2: name}


@pytest.mark.parametrize(
    "line", ["name 1 Åse", 'name 1 "a\\u2028b"', f'name 1 "{"x" * 41}"', 'name 3 "Bo"', 'name 1 "\\ud800"']
)
def test_a_name_that_cannot_be_kept_is_refused(line):
    with pytest.raises(GameError, match="line 4"):
        read_record(f"game race\nplayer red\nplayer blue\n{line}")
