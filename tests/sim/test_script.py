import pytest

from jungleboard.engine import GameError
from jungleboard.sim.script import run_script
from tests.boards import REFERENCE, lines, scene

RACE = "game race; player blue; player white"
FEVER = "game fever; player red-lion/blue-bird; player blue-tarzan/white-lion; start white-bird/red-mosquito"


def test_an_empty_record_is_a_board_with_no_game():
    end = run_script(
        "---\ntap red-lion/blue-bird\npress 4 go\nhold menu\nput den from box", REFERENCE
    ).describe()
    assert (end["game"], end["record"], end["prompts"]) == (None, [], {})


@pytest.mark.parametrize("press", ["press 1 go", "press blue go", "PRESS  Blå  go # now", "hold 1 go"])
def test_players_count_as_in_the_record_or_by_their_seats_colour(press):
    assert scene(RACE, f"dice 3 3 3 3; dice 1 2 3 4; {press}").record == ["roll 1 2 3 4"]


def test_a_site_has_its_race_name_in_the_race_whichever_the_script_uses():
    end = run_script(lines(f"{RACE}; \u2014; lift 0,0; put 1, 0"), REFERENCE)
    assert end.prompts == {"den": "wrong", "1,0": "wrong"}


def test_a_piece_from_the_box_replaces_one_that_was_put_away():
    assert scene(RACE, "lift den; away").prompts == {"den": "wrong"}
    assert scene(RACE, "lift den; away; wait 86400000; put den from box").prompts == {}


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (RACE, "the '---' is missing"),
        (f"{RACE}; tiger 3", "the '---' is missing"),
        (f"{RACE}; ---; jump", "cannot begin with 'jump'"),
        (f"{RACE}; ---; lift", "write it like 'lift track-7'"),
        (f"{RACE}; ---; lift track-20", "no site 'track-20'"),
        (f"{RACE}; ---; lift track-1", "no piece on track-1"),
        (f"{RACE}; ---; put track-1", "no piece is in hand"),
        (f"{RACE}; ---; lift den; put nest-blue-1", "already has a piece"),
        (f"{RACE}; ---; lift den; put track-1 from track-2", "no piece from track-2"),
        (f"{RACE}; ---; lift den; turn", "only a tile"),
        (f"{RACE}; ---; press 3 go", "from 1 to 2"),
        (f"{RACE}; ---; press 1 menu", "write go, snap or help"),
        (f"{RACE}; ---; dice 4 1 1 1", "the red die"),
        (f"{RACE}; ---; wait -5", "from 0 to 86400000"),
        (f"{FEVER}; ---; tap red-mosquito/white-bird", "lies on the board"),
        (f"{FEVER}; ---; tap red-lion/red-bird", "no tile red-lion/red-bird in the set"),
        ("game fever; player red-lion/blue-bird; player blue-tarzan/white-lion; ---", "no start tile"),
    ],
)
def test_a_line_that_cannot_be_read_or_done_is_named(script, message):
    with pytest.raises(GameError, match=message) as refusal:
        run_script(lines(script), REFERENCE)
    assert refusal.value.line == script.count(";") + 1
