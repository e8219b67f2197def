"""What both games' referees share: which sites are taken, waiting for quiet, and prompts.

A referee does no I/O and reads no clock. What is sensed goes in with its time, and values come out.
It judges the position of the whole board, so that lifts and put-downs may come in any order.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto
from math import inf
from random import Random
from typing import Generic, TypeVar

from jungleboard.engine import Event, Position, Record, Rule
from jungleboard.firmware.senses import Lift, OnPad, Press, Put, Sensed
from jungleboard.hardware.board import Board

P = TypeVar("P", bound=Position)

PATIENCE = 3.0  # seconds of a mismatch before sound is added to the light


class Prompt(StrEnum):
    LEGAL = auto()  # the piece in hand may go here
    FLIP = auto()  # this tile must still be turned over
    FROM = auto()  # this piece may move
    WRONG = auto()  # put a piece back here, or take this one away


class Cue(Enum):
    GOOD = auto()
    WRONG = auto()
    WON = auto()


class Referee(ABC, Generic[P]):
    def __init__(
        self, record: Record[P], board: Board, taken: Iterable[str], chance: Random, now: float
    ) -> None:
        self.record = record.copy()  # the closed turns, which never change
        self.board = board
        self.cues: list[Cue] = []  # sounds that are yet to be played
        self.finished = False  # over, with nothing left to correct
        self._chance = chance
        self._nudge = board.timing.nudge_ms / 1000
        self._quiet = board.timing.quiet_ms / 1000
        # When each taken site was filled, the earliest first, and when each site was last emptied.
        self._put_at = {name: -inf for site in sorted(taken) if (name := self._name(site))}
        self._lifted_at: dict[str, float] = {}
        self._last_put: str | None = None
        self._wrong: list[str] = []
        self._quiet_at = now + self._quiet
        self._complain_at: float | None = None  # None while the pieces are right
        self._begin()

    @classmethod
    def board_rules(cls, board: Board) -> list[Rule]:
        """The house rules of a game that begins on this board."""
        return []

    @classmethod
    def check_playable(cls, position: P, board: Board) -> None:
        """Raises `Illegal` if the position cannot be set out on this board."""

    @property
    @abstractmethod
    def position(self) -> P:
        """What the board believes, the open turn included."""

    @property
    def lines(self) -> list[str]:
        return [*self.record.lines, *map(str, self._open_events())]

    @property
    def due(self) -> float:
        """When `tick` has work to do, if nothing is sensed before."""
        return inf if self.finished else min(self._quiet_at, self._complain_at or inf, self._game_due())

    def prompts(self) -> dict[str, Prompt]:
        return {} if self.finished else self._guide() | dict.fromkeys(self._wrong, Prompt.WRONG)

    def sense(self, sensed: Sensed, now: float) -> None:
        if self.finished:
            return
        match sensed:
            case Lift(site) | Put(site):
                if name := self._name(site):
                    self._handle(name, isinstance(sensed, Put), now)
            case Press():
                self._judge(now)
                self._pressed(sensed, now)
            case OnPad():
                self._on_pad(sensed, now)

    def tick(self, now: float) -> None:
        if self.finished:
            return
        self._game_tick(now)
        if now >= self._quiet_at:
            self._quiet_at = inf
            self._judge(now)
            self._wrong = self._misplaced()
            self._complain_at = (self._complain_at or now + PATIENCE) if self._wrong else None
        if now >= (self._complain_at or inf):
            self._complain_at = inf
            self.cues.append(Cue.WRONG)

    def _handle(self, site: str, put: bool, now: float) -> None:
        if put:
            self._put_at[site], self._last_put = now, site
            self._put(site, now)
        else:
            self._lifting(site, now)
            self._put_at.pop(site, None)
            self._lifted_at[site] = now
        self._wrong = [name for name in self._wrong if name != site]
        self._quiet_at = now + self._quiet

    def _finish(self) -> None:
        self.finished = True
        self.cues.append(Cue.WON)

    def _game_due(self) -> float:
        return inf

    def _game_tick(self, now: float) -> None:
        """Timers of the game's own."""

    def _on_pad(self, sensed: OnPad, now: float) -> None:
        """Only a game with tiles has a use for the pad."""

    @abstractmethod
    def _begin(self) -> None:
        """Take up the game where the record ends."""

    @abstractmethod
    def _name(self, site: str) -> str | None:
        """What this game calls a site, or None if it has no use for it."""

    @abstractmethod
    def _open_events(self) -> Sequence[Event]:
        """The turn that is still open to correction."""

    @abstractmethod
    def _lifting(self, site: str, now: float) -> None:
        """Called while the site still counts as taken."""

    @abstractmethod
    def _put(self, site: str, now: float) -> None:
        """Called once the site counts as taken."""

    @abstractmethod
    def _pressed(self, press: Press, now: float) -> None: ...

    @abstractmethod
    def _judge(self, now: float) -> None:
        """Believe the move that the pieces show, if they show one."""

    @abstractmethod
    def _guide(self) -> dict[str, Prompt]:
        """Every prompt but `wrong`."""

    @abstractmethod
    def _misplaced(self) -> list[str]:
        """One correction: a site to clear, a site to fill, or one of each."""
