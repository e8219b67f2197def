"""The tiles on the table, with a bit set for each colour and each animal."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from jungleboard.engine.fever.tiles import PREY, Animal, Face, Tile
from jungleboard.engine.words import Colour


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"


CENTRE = Cell(0, 0)


class Window:
    """A rectangle of the endless table, a bit for each cell.

    No tile lies on its rim, so every cell beside a tile has a bit. Each row ends in a spare bit, so
    a step sideways never wraps into the next row.
    """

    def __init__(self, left: int, top: int, right: int, bottom: int) -> None:
        self.stride = right - left + 2
        self.cell_at = [Cell(x, y) for y in range(top, bottom + 1) for x in range(left, right + 2)]
        self.bit = {cell: 1 << index for index, cell in enumerate(self.cell_at) if cell.x <= right}
        self.rim = sum(bit for (x, y), bit in self.bit.items() if x in (left, right) or y in (top, bottom))
        self._within: dict[int | None, int] = {None: sum(self.bit.values())}

    def within(self, size: int | None) -> int:
        """The cells of a table of that size. None is the endless one."""
        if size not in self._within:
            self._within[size] = sum(bit for cell, bit in self.bit.items() if is_within(cell, size))
        return self._within[size]

    def beside(self, bits: int) -> int:
        return bits << 1 | bits >> 1 | bits << self.stride | bits >> self.stride

    def group(self, seed: int, bits: int) -> int:
        """The part of `bits` that is edge-connected to `seed`."""
        stride = self.stride
        while (grown := (seed | seed << 1 | seed >> 1 | seed << stride | seed >> stride) & bits) != seed:
            seed = grown
        return seed

    def cells(self, bits: int) -> list[Cell]:
        cells = []
        while bits:
            lowest = bits & -bits
            cells.append(self.cell_at[lowest.bit_length() - 1])
            bits ^= lowest
        return cells


def is_within(cell: Cell, size: int | None) -> bool:
    return size is None or max(abs(cell.x), abs(cell.y)) <= size // 2


_window = lru_cache(maxsize=32)(Window)


def _window_around(cells: Iterable[Cell]) -> Window:
    # In steps of six, so that a game on an 11 x 11 board never needs a second one.
    xs, ys = zip(*cells or [CENTRE], strict=True)
    left, top = ((min(values) - 1) // 6 * 6 for values in (xs, ys))
    right, bottom = ((max(values) // 6 + 1) * 6 for values in (xs, ys))
    return _window(left, top, right, bottom)


class Table(Mapping[Cell, Tile]):
    """It never changes: `placed` and `without` give a new one."""

    __slots__ = ("_animals", "_colours", "_taken", "_tiles", "_window")

    def __init__(self, tiles: Mapping[Cell, Tile]) -> None:
        self._tiles = dict(tiles)
        self._window = _window_around(self._tiles)
        self._colours = [0] * len(Colour)
        self._animals = [0] * len(Animal)
        self._taken = 0
        for cell, tile in tiles.items():
            self._toggle(cell, tile.upper)

    def __getitem__(self, cell: Cell) -> Tile:
        return self._tiles[cell]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def __hash__(self) -> int:
        return hash(frozenset(self._tiles.items()))

    def __reduce__(self) -> tuple[type["Table"], tuple[dict[Cell, Tile]]]:
        return Table, (self._tiles,)

    def spots(self, hunter: Animal, size: int | None) -> list[Cell]:
        """The empty cells beside that animal's prey."""
        window = self._window
        return window.cells(window.beside(self._animals[PREY[hunter]]) & ~self._taken & window.within(size))

    def flips(self, hunter: Animal, cell: Cell) -> list[Cell]:
        window = self._window
        return window.cells(window.beside(window.bit.get(cell, 0)) & self._animals[PREY[hunter]])

    def slides(self, size: int | None) -> Iterator[tuple[Cell, Cell]]:
        """Every legal slide, found by looking along the row and column from each spot."""
        window = self._window
        empty = window.within(None) & ~self._taken
        for hunter in Animal:
            for stop in self.spots(hunter, size):
                for step in (1, -1, window.stride, -window.stride):
                    bit = window.bit[stop]
                    while bit & empty:
                        bit = bit << step if step > 0 else bit >> -step
                    if bit & self._animals[hunter]:
                        start = window.cell_at[bit.bit_length() - 1]
                        if self.stays_whole(start, stop):
                            yield start, stop

    def stays_whole(self, start: Cell, stop: Cell) -> bool:
        bit = self._window.bit
        after = self._taken ^ bit[start] | bit[stop]
        return self._window.group(bit[stop], after) == after

    def groups(self, marker: Face, at_least: int) -> list[list[Cell]]:
        """The groups of that many tiles or more that show the marker's colour, or its animal."""
        groups = []
        for bits in (self._colours[marker.colour], self._animals[marker.animal]):
            while bits.bit_count() >= at_least:
                group = self._window.group(bits & -bits, bits)
                bits ^= group
                if group.bit_count() >= at_least:
                    groups.append(self._window.cells(group))
        return groups

    def placed(self, tile: Tile, cell: Cell) -> "Table":
        """With the tile on a cell beside the others, and its prey flipped."""
        table = self._copy()
        for prey in self.flips(tile.upper.animal, cell):
            old = self._tiles[prey]
            table._toggle(prey, old.upper)
            table._toggle(prey, old.lower)
            table._tiles[prey] = old.turned()
        table._toggle(cell, tile.upper)
        table._tiles[cell] = tile
        return Table(table._tiles) if table._taken & self._window.rim else table

    def without(self, cell: Cell) -> "Table":
        table = self._copy()
        table._toggle(cell, table._tiles.pop(cell).upper)
        return table

    def _toggle(self, cell: Cell, face: Face) -> None:
        bit = self._window.bit[cell]
        self._colours[face.colour] ^= bit
        self._animals[face.animal] ^= bit
        self._taken ^= bit

    def _copy(self) -> "Table":
        table = object.__new__(Table)
        table._tiles, table._window, table._taken = self._tiles.copy(), self._window, self._taken
        table._colours, table._animals = self._colours.copy(), self._animals.copy()
        return table
