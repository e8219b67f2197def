"""The Pi's side of `deploy`, `rollback` and `status`. It needs no root: the launcher does the switching."""

import os
import platform
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from zipfile import ZipFile

from jungleboard.firmware.updates.onboard import releases
from jungleboard.firmware.updates.onboard.boot import model
from jungleboard.firmware.updates.onboard.places import DATA, HOME, LAUNCHER, NEEDS_A_BOOT, Failure, lock, say
from jungleboard.firmware.updates.onboard.state import Request, State, is_whole

SPARE_MB = 50
UNPACKED = 8  # times a wheel's size, with its compiled files
DOWN = 15.0  # seconds without a launcher, before the service counts as stopped
WAITING = 5.0  # seconds without a trial, which means that a game is on
LONGEST_WAIT = 4 * 3600.0


def facts() -> dict[str, Any]:
    return {
        "python": platform.python_version(),
        "machine": platform.machine() if sys.maxsize > 2**32 else "32-bit",
        "glibc": platform.libc_ver()[1],
        "model": model(),
        "is_root": os.geteuid() == 0,
        "is_installed": LAUNCHER.exists(),
        "unpacked": releases.unpacked(),
    }


def _check_installed() -> None:
    if not LAUNCHER.exists():
        raise Failure("Jungleboard is not installed there; run 'jungleboard install' first")


@contextmanager
def _sole_update() -> Iterator[None]:
    _check_installed()
    if not os.access(HOME, os.W_OK):
        raise Failure(
            f"only {HOME.owner()}, who installed it, can update it, and only while its disk is writable"
        )
    os.umask(0o022)  # the service must be able to read it all
    with lock(HOME) as is_alone:
        if not is_alone:
            raise Failure("another update is under way; try again when it is done")
        yield


def _prune(wanted: list[str]) -> None:
    request, state = Request.read(), State.read()
    is_pending = request and request.number not in state.answers
    releases.prune(
        [state.release, state.previous, state.on_trial, request.release if request and is_pending else ""],
        wanted,
    )


def deploy(job: dict[str, Any], payload: ZipFile) -> None:
    wanted = [file["sha256"] for file in job["files"]]
    with _sole_update():
        _prune(wanted)
        needed = SPARE_MB + UNPACKED * sum(entry.file_size for entry in payload.infolist()) // 10**6
        if (free := shutil.disk_usage(HOME).free // 10**6) < needed:
            raise Failure(
                f"the Pi's disk is too full: it has {free} MB free, and this needs {needed}; make room"
            )
        releases.build(job["release"], job["files"], payload)
        state = State.read()
        if job["release"] == state.release and not state.pending() and _is_up():
            say(f"{state.release} is running already.")
            return
        request = Request.make(job["release"], job["force"])
    _follow(request)
    with lock(HOME) as is_alone:
        if is_alone:
            _prune([])


def roll_back(force: bool) -> None:
    with _sole_update():
        previous = State.read().previous
        if not is_whole(previous):
            raise Failure("there is no earlier release to go back to")
        request = Request.make(previous, force)
    _follow(request)


def _is_up() -> bool:
    with lock(DATA) as is_free:
        return not is_free


def _follow(request: Request) -> None:
    """It only watches, so nothing is lost if it is cut off."""
    if NEEDS_A_BOOT.exists():
        say(f"Run 'sudo reboot' on the Pi for its boot settings. {request.release} then starts.")
        return
    began = seen_up = time.monotonic()
    told = set[str]()
    while request.number not in (state := State.read()).answers:
        now, is_tried = time.monotonic(), state.trying == request.number
        seen_up = now if _is_up() else seen_up
        if not is_tried and Request.read() != request:
            raise Failure("a later update has taken this one's place")
        if now > seen_up + DOWN:
            raise Failure(
                f"the service is stopped; {request.release} is tried after: sudo systemctl start jungleboard"
            )
        if now > began + LONGEST_WAIT:
            raise Failure(
                f"a game is still on; {request.release} is tried when it ends, or at once with --force"
            )
        news = f"Trying {request.release}." if is_tried else ""
        if not is_tried and not request.force and state.release and now > began + WAITING:
            news = "Waiting for the game to end. It will switch then even if you leave; --force switches now."
        if news and news not in told:
            told.add(news)
            say(news)
        time.sleep(0.2)
    if fault := state.answers[request.number]:
        remains = (
            f"Nothing has changed: the board runs {state.release}"
            if state.release
            else "The board has no release"
        )
        raise Failure(f"{request.release} was not taken, because {fault}. {remains}.")
    say(f"The board runs {state.release}.")


def status() -> dict[str, Any]:
    _check_installed()
    state = State.read()
    request = state.pending()
    return {
        "release": state.release or None,
        "running": _is_up(),
        "previous": state.previous if is_whole(state.previous) else None,
        "pending": request and request.release,
        "last_failure": next(reversed(state.answers.values()), "") or None,
        "free_mb": shutil.disk_usage(HOME).free // 10**6,
    }
