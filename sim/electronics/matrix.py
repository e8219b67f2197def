"""The decoders, diodes and switches of the matrix."""

from collections import defaultdict

from jungleboard.hardware.board import Board
from jungleboard.sim.clock import Clock

SETTLE = 19.9e-6  # the 20 microseconds that a row needs, less a rounding error


class MatrixModel:
    def __init__(self, board: Board, clock: Clock) -> None:
        self.changes = 0  # grows whenever a switch opens or closes
        self._switch = dict(board.switches())
        self._closed: dict[int, int] = defaultdict(int)  # by row, a bit for each column
        self._truth: dict[str, bool] = {}
        self._stuck: dict[str, bool | None] = {}
        self._inverted: dict[str, bool] = {}
        self._now = clock.now
        self._address = self._row = 0
        self._settled_at = 0.0

    def set_switch(self, name: str, closed: bool) -> None:
        self._truth[name] = closed
        self._update(name)

    def stick(self, name: str, closed: bool | None) -> None:
        """A switch fails closed or open, or with None recovers."""
        self._stuck[name] = closed
        self._update(name)

    def invert(self, name: str, inverted: bool) -> None:
        """A switch reads the opposite of the truth, as it does in a bounce."""
        self._inverted[name] = inverted
        self._update(name)

    def _update(self, name: str) -> None:
        stuck = self._stuck.get(name)
        closed = self._truth.get(name, False) != self._inverted.get(name, False) if stuck is None else stuck
        row, column = self._switch[name]
        before = self._closed[row]
        self._closed[row] = before | 1 << column if closed else before & ~(1 << column)
        self.changes += self._closed[row] != before

    def set_address_line(self, line: int, high: bool) -> None:
        self._address = self._address | 1 << line if high else self._address & ~(1 << line)
        self._settled_at = self._now() + SETTLE

    def is_high(self, column: int) -> bool:
        """A column that is read too soon still shows the row before."""
        if self._row != self._address and self._now() >= self._settled_at:
            self._row = self._address
        return not self._closed[self._row] >> column & 1
