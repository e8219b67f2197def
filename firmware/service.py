"""The firmware in real time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from jungleboard.firmware.loop import Loop

Step = Callable[[float], float]  # takes the time, and returns when it is next due


@contextmanager
def on_own_thread(step: Step, name: str) -> Iterator[None]:
    stop = Event()

    def keep_stepping() -> None:
        while not stop.wait(max(step(time.monotonic()) - time.monotonic(), 0)):
            pass

    thread = Thread(target=keep_stepping, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def serve(loop: Loop, stopped: Callable[[], bool]) -> None:
    """The reader can block, so it stays off the scan's thread."""
    with on_own_thread(loop.drivers.reader.step, "pad"):
        while not stopped():
            time.sleep(max(loop.step(time.monotonic()) - time.monotonic(), 0))
