"""The pieces themselves: where each one is, and what its magnet and its tag do to the circuit."""

from dataclasses import dataclass
from hashlib import sha256

from jungleboard.engine import Illegal, Position
from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.tiles import Tile
from jungleboard.engine.race.rules import Race
from jungleboard.firmware.pad import Tags
from jungleboard.hardware.board import DEN, NESTS, NORTH, SOUTH, TRACK, Button
from jungleboard.sim.electronics.circuit import Circuit

TIGER = "tiger"
MONKEY = "monkey"


@dataclass(eq=False)
class TilePiece:
    tag: bytes
    north_up: Tile
    showing: Tile

    def turn(self) -> None:
        self.showing = self.showing.turned()


@dataclass(eq=False)
class FigurePiece:
    kind: str  # a monkey or the tiger
    colour: str | None = None


Piece = TilePiece | FigurePiece


class Tabletop:
    def __init__(self, circuit: Circuit, position: Position | None) -> None:
        """With the pieces standing as in the position."""
        self.board = circuit.board
        self.pieces: dict[str, Piece] = {}  # by the site's own name
        self.on_pad: list[TilePiece] = []
        self._circuit = circuit
        tiles = (position if isinstance(position, Fever) else Fever()).tiles
        # 04 is NXP's mark, and the rest is arbitrary.
        self.tiles = [
            TilePiece(b"\x04" + sha256(bytes([number])).digest()[:6], tile, tile)
            for number, tile in enumerate(tiles)
        ]
        if isinstance(position, Fever):
            for cell, tile in position.table.items():
                self.put(str(cell), self.loose_tile(tile))
        elif isinstance(position, Race):
            self._set_out_race(position)

    def _set_out_race(self, race: Race) -> None:
        self.put(DEN if race.tiger is None else TRACK[race.tiger], FigurePiece(TIGER))
        for seat, colour in enumerate(map(str, race.colours), 1):
            for site in (
                *NESTS[colour][: race.at_home(seat)],
                *(TRACK[space] for space in race.spaces(seat)),
            ):
                self.put(site, FigurePiece(MONKEY, colour))

    @property
    def enrolled(self) -> Tags:
        return {piece.tag.hex(): piece.north_up for piece in self.tiles}

    def loose_tile(self, tile: Tile) -> TilePiece:
        """That tile, that way up, if it is not on the grid. One that lies on the pad is the last choice."""
        twins = [piece for piece in self.tiles if piece.north_up in (tile, tile.turned())]
        if not twins:
            raise Illegal(f"there is no tile {tile} in the set")
        loose = [piece for piece in twins if piece not in self.pieces.values()]
        if not loose:
            raise Illegal(f"{tile} lies on the board; lift it first")
        piece = min(loose, key=lambda piece: piece in self.on_pad)
        self.take_from_pad(piece)
        piece.showing = tile
        return piece

    def piece_at(self, site: str) -> Piece | None:
        return self.pieces.get(self.board.site_named[site])

    def lift(self, site: str) -> Piece:
        own = self.board.site_named[site]
        if own not in self.pieces:
            raise Illegal(f"there is no piece on {site} to lift")
        self._circuit.matrix.set_switch(own, False)
        return self.pieces.pop(own)

    def put(self, site: str, piece: Piece) -> None:
        own = self.board.site_named[site]
        if own in self.pieces:
            raise Illegal(f"{site} already has a piece; lift that one first")
        self.pieces[own] = piece
        self._circuit.matrix.set_switch(own, True)

    def lay_on_pad(self, piece: TilePiece) -> None:
        self.on_pad.append(piece)
        self._update_pad()

    def take_from_pad(self, piece: Piece) -> None:
        self.on_pad = [other for other in self.on_pad if other is not piece]
        self._update_pad()

    def _update_pad(self) -> None:
        north_up = {piece.showing == piece.north_up for piece in self.on_pad}
        self._circuit.matrix.set_switch(NORTH, True in north_up)
        self._circuit.matrix.set_switch(SOUTH, False in north_up)
        self._circuit.pn532.tags = tuple(piece.tag for piece in self.on_pad)

    def push(self, button: Button, down: bool) -> None:
        self._circuit.matrix.set_switch(str(button), down)
