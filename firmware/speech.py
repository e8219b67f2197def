"""Says the advice aloud with espeak-ng, for those who cannot read yet."""

import logging
import shutil
import subprocess
from contextlib import suppress
from threading import Event
from typing import NamedTuple

PROGRAM = "espeak-ng"
HESITATION = 0.4  # seconds, so that advice that is gone at once is not begun

log = logging.getLogger(__name__)


class Sentence(NamedTuple):
    text: str
    language: str
    volume: int  # per cent


def can_speak() -> bool:
    return shutil.which(PROGRAM) is not None


class Speaker:
    """`step` has a thread of its own. A new sentence cuts the last one short."""

    def __init__(self) -> None:
        self.has_work = Event()
        self._wanted: tuple[Sentence | None, float] = None, 0
        self._said: Sentence | None = None
        self._voice: subprocess.Popen[bytes] | None = None
        self._has_failed = False

    def say(self, sentence: Sentence | None, now: float) -> None:
        if sentence != self._wanted[0]:
            self._wanted = sentence, now + HESITATION
            self.has_work.set()

    def step(self, now: float) -> float:
        self.has_work.clear()
        sentence, due = self._wanted
        if now < due:
            return due
        if sentence != self._said:
            self._said = sentence
            self.close()
            if sentence:
                self._speak(sentence)
        return now + 60

    def _speak(self, sentence: Sentence) -> None:
        command = [
            PROGRAM,
            "-b",
            "1",
            "-v",
            sentence.language,
            "-a",
            str(2 * sentence.volume),
            "-s",
            "150",
            "--stdin",
        ]
        try:
            self._voice = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
            assert self._voice.stdin
            with self._voice.stdin as words:
                words.write(sentence.text.replace("[", "[ ").encode())  # two of them would begin phonemes
        except OSError as error:
            if not self._has_failed:
                log.warning(
                    "the board cannot speak (%s); install %s, or turn speech off", error.strerror, PROGRAM
                )
            self._has_failed = True

    def close(self) -> None:
        if self._voice:
            with suppress(OSError):
                self._voice.kill()
            self._voice.wait()
            self._voice = None
