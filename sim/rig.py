"""The firmware on a simulated board, with the pieces set out."""

from collections.abc import Iterator
from contextlib import ExitStack
from random import Random
from typing import Self

from jungleboard.engine import Position, Record
from jungleboard.firmware.games import check_playable
from jungleboard.firmware.loop import Loop
from jungleboard.hardware.board import Board
from jungleboard.sim.clock import Clock
from jungleboard.sim.electronics.circuit import Circuit
from jungleboard.sim.eyes import Sight
from jungleboard.sim.tabletop import Tabletop, TilePiece

Acts = Iterator[float]  # what hands do; each number is the seconds that pass before they go on


class Rig:
    """Switched on inside a `with` block. The firmware gets the record, the tags and the dice, and no more."""

    loop: Loop

    def __init__(self, board: Board, record: Record[Position] | None, dice: Random, clock: Clock) -> None:
        if record is not None:
            check_playable(record.position, board)
        self.circuit = Circuit(board, clock)
        self.tabletop = Tabletop(self.circuit, record.position if record else None)
        self._record, self._dice = record, dice
        self._running = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as running:
            now = self._plug_in(running)
            drivers = running.enter_context(self.circuit.drivers())
            self.loop = Loop(self.circuit.board, drivers, self.tabletop.enrolled, self._dice)
            self.loop.start(self._record, now)
            self._running = running.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._running.close()

    def _plug_in(self, running: ExitStack) -> float:
        """Start what must run before the firmware does, and return the firmware's time."""
        raise NotImplementedError

    def act(self, acts: Acts) -> None:
        """Run the board until the hands are done."""
        raise NotImplementedError

    def look(self) -> Sight:
        pieces = {
            site: piece.showing.upper if isinstance(piece, TilePiece) else piece
            for site, piece in self.tabletop.pieces.items()
        }
        return Sight(self.circuit.board, self.circuit.chain.colours(), pieces)
