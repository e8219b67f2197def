"""Under `run --sim` the terminal is the one way to the board's buttons, as the table is on a real one."""

import os
import signal
import sys
import time
from contextlib import suppress
from threading import Thread

from jungleboard.hardware.board import COLOURS, Button
from jungleboard.sim.tabletop import Tabletop


def press_help_as_typed(tabletop: Tabletop) -> None:
    def listen() -> None:
        with suppress(OSError, ValueError):  # there is no terminal
            while typed := os.read(sys.stdin.fileno(), 1000):
                for seat in (
                    word for word in typed.decode(errors="replace").lower().split() if word in COLOURS
                ):
                    for down in (True, False):
                        tabletop.push(Button("help", seat), down)
                        time.sleep(0.1)

    if hasattr(signal, "SIGTTIN"):
        signal.signal(
            signal.SIGTTIN, signal.SIG_IGN
        )  # or a read would stop a board that runs in the background
    if sys.stdin:
        Thread(target=listen, name="terminal", daemon=True).start()
