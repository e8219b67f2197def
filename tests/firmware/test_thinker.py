"""The real process, in real time. These tests wait for answers, and time nothing."""

import os
import signal
import time
from contextlib import contextmanager
from random import Random

import pytest

from jungleboard.engine import read_record
from jungleboard.firmware.prompts import Prompt
from jungleboard.firmware.service import on_own_thread
from jungleboard.firmware.thinking import process
from jungleboard.firmware.thinking.process import ProcessThinker
from jungleboard.firmware.thinking.question import Question
from jungleboard.sim.realtime import RealTimeRig
from tests.boards import REFERENCE, lines
from tests.pages import until
from tests.positions import CHASE, LATE

FOR_EVER = 600
WINS = f"{LATE}; rule coconuts 1; roll 1 2 3 4"


def question(record, seconds=FOR_EVER):
    race = read_record(lines(record)).position
    return Question(race, race.to_move, "hard", tuple(race.turn_moves()), seconds)


def plan(thinker, asked):
    return [str(move) for move in until(lambda: thinker.plan_for(asked, time.monotonic()))]


@contextmanager
def searching():
    """A thinker whose process has answered once, and is now in a search that takes long."""
    thinker, long = ProcessThinker(), question(f"{CHASE}; roll 3 2 3 4")
    try:
        with on_own_thread(thinker.step, "thinker", thinker.has_work):
            assert plan(thinker, question(WINS)) == ["monkey 18 2"]
            assert thinker.plan_for(long, time.monotonic()) is None
            time.sleep(0.1)
            yield thinker, long
    finally:
        thinker.close()


def test_another_question_ends_the_search_and_gets_its_own_answer():
    with searching() as (thinker, _):
        first = thinker.process
        assert (plan(thinker, question(WINS)), thinker.process) == (["monkey 18 2"], first)
    assert not first.is_alive()


def test_a_killed_search_still_gives_a_move_and_the_next_gets_a_new_process():
    with searching() as (thinker, long):
        killed = thinker.process
        killed.kill()
        assert len(plan(thinker, long)) == 3
        assert plan(thinker, question(WINS)) == ["monkey 18 2"]
        assert thinker.process not in (None, killed)


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="it needs SIGSTOP")
def test_a_process_that_hangs_is_answered_for_and_in_time_replaced(monkeypatch):
    with searching() as (thinker, _):
        hung = thinker.process
        os.kill(hung.pid, signal.SIGSTOP)
        assert (plan(thinker, question(WINS, seconds=0.1)), thinker.process) == (["monkey 18 2"], hung)
        monkeypatch.setattr(process, "HUNG", 0.01)
        assert plan(thinker, question(WINS, seconds=0.2)) == ["monkey 18 2"]
        assert not hung.is_alive()


def test_the_service_shows_the_move_that_its_process_found():
    def watch():
        for _ in range(300):
            if rig.look().shows(Prompt.FROM, "track-18"):
                return
            yield 0.1
        raise AssertionError("no move is shown")

    with RealTimeRig(REFERENCE, read_record(lines(f"{WINS}; bot 1 hard")), Random(0)) as rig:
        rig.act(watch())
