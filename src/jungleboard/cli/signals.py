"""Ctrl-C and its kin, for the commands that hold the board's pins."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def stop_signals() -> Iterator[Callable[[], bool]]:
    """Gives whether one has come. An exception instead could cut short a write, or the LEDs' last frame."""
    received: list[int] = []
    with ExitStack() as handlers:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                before = signal.signal(number, lambda number, frame: received.append(number))
                handlers.callback(signal.signal, number, before)
        yield lambda: bool(received)
