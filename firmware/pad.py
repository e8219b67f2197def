"""Which tile lies on the pad, and which way up."""

import logging
from collections.abc import Mapping

from jungleboard.engine.errors import Unreadable, at_line
from jungleboard.engine.fever.tiles import MAX_TILES, Tile, parse_tile
from jungleboard.engine.words import numbered_lines
from jungleboard.firmware.senses import NoTile

Tags = Mapping[str, Tile]  # by ID in hex; each tile the way up that has its magnet's north on top

log = logging.getLogger(__name__)


class Pad:
    def __init__(self, known: Tags) -> None:
        self.tile: Tile | NoTile = NoTile.EMPTY
        self._known = known
        self._seen: tuple[tuple[str, ...], bool, bool] = ((), False, False)

    def update(self, tags: tuple[str, ...], north: bool, south: bool) -> bool:
        """Whether `tile` has changed."""
        seen, self._seen = self._seen, (tags, north, south)
        if seen == self._seen:
            return False
        if not tags and seen[1:] == (north, south) and isinstance(self.tile, Tile):
            return False  # reads fail now and then; the magnet says that the tile has not moved
        before, self.tile = self.tile, self._name(tags, north, south)
        if self.tile != before and self.tile is NoTile.STRANGER:
            log.info("on the pad, but not one known tile: %s", " and ".join(tags))
        return self.tile != before

    def _name(self, tags: tuple[str, ...], north: bool, south: bool) -> Tile | NoTile:
        if len(tags) > 1 or (tags and tags[0] not in self._known):
            return NoTile.STRANGER
        if tags and north != south:
            tile = self._known[tags[0]]
            return tile if north else tile.turned()
        return NoTile.UNREAD if tags or north or south else NoTile.EMPTY


def parse_tags(text: str) -> Tags:
    """A line `tags 1`, the format's version, and then a tag's ID and its tile on each line."""
    tags: dict[str, Tile] = {}
    lines = numbered_lines(text)
    if next(lines, (0, []))[1] != ["tags", "1"]:
        raise Unreadable("a list of tags begins with the line 'tags 1'")
    for number, words in lines:
        with at_line(number):
            tag = words[0].replace(":", "")
            if len(words) != 2 or not 8 <= len(tag) <= 20 or tag.strip("0123456789abcdef"):
                raise Unreadable(
                    "write a tag's ID in hex and its tile, like '04a1b2c3d4e580 red-lion/blue-bird'"
                )
            if tag in tags:
                raise Unreadable(f"tag {tag} is listed twice; tap the tile again to see its ID")
            if len(tags) == MAX_TILES:
                raise Unreadable(f"a set has at most {MAX_TILES} tiles")
            tags[tag] = parse_tile(words[1])
    return tags
