"""A release that is running, and what it has said of itself."""

import os
import socket
import subprocess
import tempfile
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from threading import Thread

from jungleboard.firmware.updates.onboard.places import BOARD, HALT, OPTIONS, read_json, say
from jungleboard.firmware.updates.onboard.state import python_of

PATIENCE = 120.0  # seconds for a release to get ready; a Zero 2 W is slow
STOPPING = 15.0


def tell_systemd(*lines: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.sendto("\n".join(lines).encode(), "\0" + address[1:] if address[0] == "@" else address)


def environment(store: Path) -> dict[str, str]:
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("NOTIFY_", "WATCHDOG_"))
    }
    return inherited | {
        "JUNGLEBOARD_STORE": str(store),
        "JUNGLEBOARD_BOARD": str(BOARD),
        "JUNGLEBOARD_HALT": str(HALT),
    }


class Running:
    def __init__(self, release: str, store: Path, *flags: str) -> None:
        options = read_json(OPTIONS)
        self.said: dict[str, str] = {}
        self.started = self._heard = time.monotonic()
        self._patience = options.get("patience", PATIENCE)
        self._last_words: deque[str] = deque([""], maxlen=1)
        self._folder = tempfile.TemporaryDirectory()
        self._line = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._line.bind(address := f"{self._folder.name}/notify")
        self._process = subprocess.Popen(
            [
                python_of(release),
                "-I",
                "-u",
                "-m",
                "jungleboard",
                "run",
                *options.get("arguments", []),
                *flags,
            ],
            env=environment(store) | {"NOTIFY_SOCKET": address},
            cwd=self._folder.name,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._logging = Thread(target=self._log, daemon=True)
        self._logging.start()

    def _log(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(1000):
                say(text := line.decode(errors="replace").rstrip())
                self._last_words.append(text or self._last_words[0])

    def listen(self, seconds: float) -> bool:
        """Whether it has shown that its scans go on."""
        self._line.settimeout(seconds)
        try:
            lines = self._line.recv(4096).decode(errors="replace").splitlines()
        except TimeoutError:
            return False
        self.said |= dict(line.partition("=")[::2] for line in lines)
        self._heard = time.monotonic() if self.is_ready else self._heard
        return "WATCHDOG=1" in lines

    @property
    def is_ready(self) -> bool:
        return "READY" in self.said

    @property
    def exit_status(self) -> int | None:
        return self._process.poll()

    def fault(self) -> str | None:
        if (status := self.exit_status) is not None:
            self._logging.join(1)
            return f"it ended with status {status} ({self._last_words[0] or 'and no message'})"
        if time.monotonic() > self._heard + self._patience:
            return f"it did not scan and drive the LEDs for {self._patience:g} seconds"
        return None

    def stop(self, gently: bool = True) -> None:
        self._process.terminate()
        end = time.monotonic() + min(STOPPING, self._patience) * gently
        while self.exit_status is None and time.monotonic() < end:
            tell_systemd("WATCHDOG=1")
            time.sleep(0.1)
        self._process.kill()
        self._process.wait()
        self._line.close()
        self._folder.cleanup()
