"""The firmware in real time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from jungleboard.firmware.loop import Loop

Step = Callable[[float], float]  # takes the time, and returns when it is next due


def keep_stepping(step: Step, stop: Event) -> None:
    while not stop.wait(max(step(time.monotonic()) - time.monotonic(), 0)):
        pass


@contextmanager
def on_own_thread(step: Step, name: str) -> Iterator[None]:
    stop = Event()
    thread = Thread(target=keep_stepping, args=(step, stop), name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def serve(loop: Loop, stop: Event) -> None:
    """Until `stop` is set. The reader can block, so it stays off the scan's thread."""
    with on_own_thread(loop.drivers.reader.step, "pad"):
        keep_stepping(loop.step, stop)
