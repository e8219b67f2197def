"""The installed service holds the pins, so it is stopped for as long as they are needed."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from jungleboard.hardware.errors import HardwareError

UNIT = "jungleboard.service"


@contextmanager
def service_paused() -> Iterator[None]:
    # A board that fails at start-up is restarted again and again, and is then "activating".
    if not shutil.which("systemctl") or _state() not in ("active", "activating", "reloading"):
        yield
        return
    _say("The service holds the pins, so it is stopped until this is done. Its game is saved.")
    if not _order("stop"):
        raise HardwareError(f"the service could not be stopped; run 'sudo systemctl stop {UNIT}' first")
    try:
        yield
    finally:
        started = _order("start", "--no-block")
        _say("The service is started again." if started else f"Now run: sudo systemctl start {UNIT}")


def _state() -> str:
    return subprocess.run(["systemctl", "is-active", UNIT], capture_output=True, text=True).stdout.strip()


def _order(*words: str) -> bool:
    sudo = ["sudo"] if os.geteuid() else []
    try:
        return subprocess.run([*sudo, "systemctl", *words, UNIT], stdout=subprocess.DEVNULL).returncode == 0
    except OSError:
        return False


def _say(text: str) -> None:
    with suppress(OSError):  # the link may have dropped
        print(text, file=sys.stderr, flush=True)
