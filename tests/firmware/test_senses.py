from math import inf

import pytest

from jungleboard.engine import Unreadable
from jungleboard.engine.fever.tiles import parse_tile
from jungleboard.firmware.debounce import Debouncer
from jungleboard.firmware.pad import Pad, parse_tags
from jungleboard.firmware.senses import NoTile

TILE = parse_tile("red-lion/blue-bird")


def test_a_bouncing_switch_changes_once_when_it_has_held():
    switches = Debouncer(set(), delay=5)
    readings = [(0, {"a"}), (1, set()), (2, {"a"}), (3, {"a"}), (6, {"a"}), (7, {"a"}), (8, {"a"})]
    assert [now for now, closed in readings if switches.update(closed, now)] == [7]
    assert (switches.closed, switches.due) == ({"a"}, inf)


def test_debouncing_goes_by_time_and_needs_a_second_reading():
    switches = Debouncer({"a"}, delay=5)
    assert (switches.update({"b"}, 100), switches.due) == ([], 105)
    assert switches.update({"b"}, 1000) == ["a", "b"]


@pytest.mark.parametrize(
    ("tags", "north", "south", "tile"),
    [
        (("04",), True, False, TILE),
        (("04",), False, True, TILE.turned()),
        (("04",), False, False, NoTile.UNREAD),
        ((), True, False, NoTile.UNREAD),
        (("99",), True, False, NoTile.STRANGER),
        (("04", "99"), True, False, NoTile.STRANGER),
    ],
)
def test_the_tag_names_the_tile_and_the_magnet_its_face(tags, north, south, tile):
    pad = Pad({"04": TILE})
    assert (pad.update(tags, north, south), pad.tile) == (True, tile)


def test_a_failed_read_of_a_resting_tile_is_no_new_tap():
    pad = Pad({"04": TILE})
    assert [pad.update(tags, True, False) for tags in (("04",), (), ("04",), ())] == [
        True,
        False,
        False,
        False,
    ]
    assert (pad.update((), False, False), pad.tile) == (True, NoTile.EMPTY)


def test_a_list_of_tags():
    assert parse_tags("tags 1\n04:A1:B2:C3 rød-løve/blå-fugl # chipped") == {"04a1b2c3": TILE}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"04a1b2c3 {TILE}", "begins with the line 'tags 1'"),
        (f"tags 1\n04a1x2c3 {TILE}", "line 2: write a tag's ID in hex"),
        (f"tags 1\n04a1b2c3 {TILE}\n04A1B2C3 {TILE}", "line 3: tag 04a1b2c3 is listed twice"),
    ],
)
def test_a_bad_list_of_tags(text, message):
    with pytest.raises(Unreadable, match=message):
        parse_tags(text)
