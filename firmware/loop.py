"""The one loop that owns the scan, the referee and the LEDs."""

import logging
from collections.abc import Iterator
from math import inf
from random import Random

from jungleboard.engine import Position, Record
from jungleboard.firmware.debounce import Debouncer
from jungleboard.firmware.display import Display
from jungleboard.firmware.games import GAMES, check_playable, picture_of
from jungleboard.firmware.pad import Pad, Tags
from jungleboard.firmware.referee import Referee
from jungleboard.firmware.senses import Lift, OnPad, Press, Put, Sensed
from jungleboard.firmware.sound import Sound
from jungleboard.hardware.board import NORTH, SOUTH, Board
from jungleboard.hardware.drivers import Drivers

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, board: Board, drivers: Drivers, tags: Tags, chance: Random) -> None:
        self.referee: Referee[Position] | None = None
        self.display = Display(board, drivers.leds)
        self.sound = Sound(drivers.buzzer)
        self.board, self.drivers = board, drivers
        self._chance = chance
        self._pad = Pad(tags)
        self._switches = Debouncer(drivers.matrix.scan(), board.timing.debounce_ms / 1000)
        self._logged = 0

    def start(self, record: Record[Position] | None, now: float) -> None:
        """Take up a game, or with None just wait. Pieces that do not match are prompted."""
        self.referee = None
        if record is not None:
            check_playable(record.position, self.board)
            taken = self._switches.closed & self.board.sites.keys()
            self.referee = GAMES[record.position.game].referee(record, self.board, taken, self._chance, now)
            self._logged = 0
            log.info("game %s", record.position.game)
        self._answer(now)

    def step(self, now: float) -> float:
        """Everything that is due. Returns when to call it again."""
        next_scan = now + self.board.timing.scan_ms / 1000
        return min(self.scan(now), self.display.step(now), self.sound.step(now), next_scan)

    def scan(self, now: float) -> float:
        """Read the board and answer it. Returns when time alone would change something."""
        sensed = list(self._sense(now))
        referee = self.referee
        if referee is not None and (sensed or now >= referee.due):
            referee.tick(now)
            for event in sensed:
                referee.sense(event, now)
            self._answer(now)
        return min(self._switches.due, referee.due if referee else inf)

    def _sense(self, now: float) -> Iterator[Sensed]:
        changed = self._switches.update(self.drivers.matrix.scan(), now)
        closed, sites, buttons = self._switches.closed, self.board.sites, self.board.button_named
        yield from (Lift(name) for name in changed if name in sites and name not in closed)
        yield from (Put(name) for name in changed if name in sites and name in closed)
        if self._pad.update(self.drivers.reader.tags, NORTH in closed, SOUTH in closed):
            yield OnPad(self._pad.tile)
        pressed = [buttons[name] for name in changed if name in buttons and name in closed]
        for kind in sorted({button.name for button in pressed}):
            yield Press(kind, frozenset(seat for name, seat in pressed if name == kind and seat))

    def _answer(self, now: float) -> None:
        self.display.show(picture_of(self.referee), now)
        if self.referee is None:
            return
        while self.referee.cues:
            self.sound.play(self.referee.cues.pop(0), now)
        closed = self.referee.record.events
        for event in closed[self._logged :]:
            log.info("%s", event)
        self._logged = len(closed)
