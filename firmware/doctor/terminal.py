"""The maker at a terminal."""

import os
import select
import sys
from collections.abc import Callable, Sequence

from jungleboard.firmware.doctor.maker import Say
from jungleboard.hardware.errors import HardwareError

LONGEST_LINE = 200  # bytes; the rest is dropped
GLANCE = 0.2  # seconds


class TerminalMaker:
    """It talks on standard error, which leaves the output for the result."""

    def __init__(self, stopped: Callable[[], bool]) -> None:
        self._stopped, self._input = stopped, sys.stdin.fileno()
        self._typed = b""

    def tell(self, what: Say, **blanks: object) -> None:
        # An Enter that came just too late must not answer this.
        while os.isatty(self._input) and self._line(0) is not None:
            pass
        print(what.value.format(**blanks), file=sys.stderr, flush=True)

    def ask(self, what: Say, answers: Sequence[str], **blanks: object) -> str:
        self.tell(what, **blanks)
        numbered = {str(number): answer for number, answer in enumerate(answers, 1)}
        while True:
            choices = "   ".join(f"{number}) {answer}" for number, answer in numbered.items())
            print(f"  {choices}   ? ", end="", file=sys.stderr, flush=True)
            while (typed := self._line(GLANCE)) is None:
                pass
            begun = [answer for answer in answers if typed and answer.startswith(typed)]
            if typed in numbered or len(begun) == 1:
                return numbered.get(typed) or begun[0]
            print("Type one of these numbers, and press Enter.", file=sys.stderr)

    def wait(self, seconds: float) -> bool:
        return self._line(seconds) is not None

    def _line(self, seconds: float) -> str | None:
        while not self._stopped():
            if not select.select([self._input], [], [], seconds)[0]:
                return None
            if not (byte := os.read(self._input, 1)):
                raise HardwareError("doctor needs your answers; run it in a terminal, as with 'ssh -t'")
            if byte == b"\n":
                typed, self._typed = self._typed, b""
                return typed.decode(errors="replace").strip().lower()
            self._typed = (self._typed + byte)[:LONGEST_LINE]
        raise KeyboardInterrupt
