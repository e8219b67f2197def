"""One thing at a time for the hand: what the page has asked for, or else a chore."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event

from jungleboard.engine import GameError
from jungleboard.firmware.desk.view import View
from jungleboard.firmware.evening.orders import Refused
from jungleboard.sim.play.chores import Chores
from jungleboard.sim.play.family import Family
from jungleboard.sim.rig import Acts

GLANCE = 0.05  # seconds
MAX_WAITING = 8  # wishes

Wish = Callable[[], Acts]


class Errands:
    """`step` has a thread of its own. Others call `ask`, and read `view`."""

    def __init__(self, family: Family) -> None:
        self.has_work = Event()
        self.view: View = family.view()
        self._family, self._chores = family, Chores(family)
        self._wishes: deque[tuple[Wish, Future[None]]] = deque()
        self._doing: tuple[Acts, Future[None]] | None = None
        self._due = 0.0

    def ask(self, wish: Wish) -> "Future[None]":
        if len(self._wishes) >= MAX_WAITING:
            raise Refused("busy")
        done: Future[None] = Future()
        self._wishes.append((wish, done))
        self.has_work.set()
        return done

    def close(self) -> None:
        """Once its thread has ended. A page that still waits is told so."""
        waiting = [done for _, done in self._wishes if done.set_running_or_notify_cancel()]
        for done in (*waiting, *([self._doing[1]] if self._doing else [])):
            done.set_exception(Refused("off"))

    def step(self, now: float) -> float:
        self.has_work.clear()
        if self._doing is None:
            wish, done = (
                self._wishes.popleft() if self._wishes else (lambda: self._chores.next(now), Future())
            )
            self._doing = (wish(), done) if done.set_running_or_notify_cancel() else None
        elif now < self._due:
            return self._due
        if self._doing:
            self._go_on(*self._doing, now)
        return self._due

    def _go_on(self, acts: Acts, done: "Future[None]", now: float) -> None:
        try:
            seconds, error = next(acts, None), None
        except GameError as refusal:
            seconds, error = None, refusal
        self.view = self._family.view()
        self._due = now + (GLANCE * (not self._wishes) if seconds is None else seconds)
        if seconds is None:
            self._doing = None
            if error:
                done.set_exception(error)
            else:
                done.set_result(None)
