"""The time that the simulated electronics go by."""

import time
from typing import Protocol

from jungleboard.hardware.pi import spin


class Clock(Protocol):
    def now(self) -> float: ...

    def spin(self, seconds: float) -> None: ...


class VirtualClock:
    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def spin(self, seconds: float) -> None:
        self._now += seconds

    def advance_to(self, moment: float) -> None:
        self._now = max(self._now, moment)


class RealClock:
    now = staticmethod(time.perf_counter)
    spin = staticmethod(spin)
