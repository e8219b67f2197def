"""The firmware's own steps, on a virtual clock."""

from contextlib import ExitStack
from math import inf
from random import Random

from jungleboard.engine import Position, Record
from jungleboard.hardware.board import Board
from jungleboard.sim.clock import VirtualClock
from jungleboard.sim.rig import Acts, Rig


class HeadlessRig(Rig):
    """With `skip`, it leaves out scans and polls that can find nothing new, and a rhythm's frames."""

    def __init__(
        self, board: Board, record: Record[Position] | None, dice: Random, skip: bool = True
    ) -> None:
        self.clock = VirtualClock()
        super().__init__(board, record, dice, self.clock)
        self._skip = skip
        self._scan_due = self._poll_due = self._sound_due = 0.0
        self._seen_changes = -1

    def _plug_in(self, running: ExitStack) -> float:
        return self.clock.now()

    def act(self, acts: Acts) -> None:
        for seconds in acts:
            self.wait(seconds)

    def wait(self, seconds: float) -> None:
        clock, loop, chip = self.clock, self.loop, self.circuit.pn532
        end = clock.now() + seconds
        if self._seen_changes != self.circuit.matrix.changes:
            self._seen_changes = self.circuit.matrix.changes
            self._scan_soon()
        while True:
            poll_due = inf if self._skip and chip.reported == chip.tags else self._poll_due
            due = min(self._scan_due, self._sound_due, poll_due)
            if due > end:
                break
            clock.advance_to(due)
            now = clock.now()
            if due == self._scan_due:
                self._scan_due = loop.scan(now) if self._skip else loop.step(now)
            elif due == poll_due:
                tags = loop.drivers.reader.tags
                self._poll_due = loop.drivers.reader.step(now)
                if loop.drivers.reader.tags != tags:
                    self._scan_soon()
            self._sound_due = loop.sound.step(now)
        clock.advance_to(end)

    def _scan_soon(self) -> None:
        """As late as a running board could notice: a whole scan period from now."""
        self._scan_due = min(self._scan_due, self.clock.now() + self.circuit.board.timing.scan_ms / 1000)
