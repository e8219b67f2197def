"""The wire between pyserial and the PN532 model: in memory, or through a pseudo-terminal."""

import os
import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from adafruit_pn532 import uart
from serial import SerialBase

from jungleboard.firmware.service import on_own_thread
from jungleboard.hardware.reader import TagReader
from jungleboard.sim.electronics.pn532 import Pn532Model

BAUDRATE = 115_200


class MemorySerial(SerialBase):
    """The chip answers at once, or not at all."""

    def __init__(self, chip: Pn532Model) -> None:
        super().__init__()
        self._chip, self._waiting = chip, b""

    @property
    def in_waiting(self) -> int:
        self._waiting += self._chip.exchange(b"")
        return len(self._waiting)

    def write(self, data: Any, /) -> int:
        if self.baudrate == BAUDRATE:
            self._waiting += self._chip.exchange(bytes(data))
        return len(data)

    def read(self, size: int = 1, /) -> bytes:
        data, self._waiting = self._waiting[:size], self._waiting[size:]
        return data

    def reset_input_buffer(self) -> None:
        self._waiting = b""


class _ReadersTime:
    """Stands in for the driver's `time`: a sleep holds up the reader's thread, and nothing else."""

    slept = 0.0

    def monotonic(self) -> float:
        return self.slept

    def sleep(self, seconds: float) -> None:
        self.slept += seconds


def poll_without_sleeping(reader: TagReader, now: float) -> float:
    """One step of the reader on a virtual clock. Returns when the next is due."""
    uart.time = virtual = _ReadersTime()
    try:
        return max(reader.step(now), now + virtual.slept)
    finally:
        uart.time = time


@contextmanager
def pseudo_terminal(chip: Pn532Model) -> Iterator[str]:
    """The path of a serial port that has the chip at its other end, with the wire's own delay."""
    import tty  # not on Windows

    far, near = os.openpty()
    tty.setraw(near)

    def step(now: float) -> float:
        received = os.read(far, 512) if select.select([far], [], [], 0.05)[0] else b""
        if answer := chip.exchange(received):
            time.sleep((len(received) + len(answer)) * 10 / BAUDRATE)
            os.write(far, answer)
        return now

    try:
        with on_own_thread(step, "pn532"):
            yield os.ttyname(near)
    finally:
        os.close(far)
        os.close(near)
