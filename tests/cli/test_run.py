import signal
import subprocess
import sys
from pathlib import Path
from random import SystemRandom

import pytest

from jungleboard.cli import run
from jungleboard.engine.fever.tiles import parse_tile
from jungleboard.sim.clock import VirtualClock
from jungleboard.sim.electronics.circuit import Circuit
from jungleboard.sim.tabletop import Tabletop
from tests.boards import REFERENCE

COMMAND = [sys.executable, "-u", "-m", "jungleboard", "run"]


@pytest.mark.skipif(Path("/proc/device-tree/model").exists(), reason="this may be a Pi")
def test_off_a_pi_it_says_so_and_points_to_the_simulator():
    done = subprocess.run(COMMAND, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "not a Raspberry Pi; 'jungleboard run --sim'" in done.stderr


@pytest.mark.parametrize(
    ("options", "awaited", "stop"),
    [
        ([], "No game is on", signal.SIGTERM),
        (["--game", "race", "--seed", "1"], "Turn 1, red seat: roll", signal.SIGINT),
    ],
)
def test_the_simulated_service_runs_until_it_is_stopped(options, awaited, stop):
    with subprocess.Popen(
        [*COMMAND, "--sim", *options], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as service:
        try:
            assert any(awaited in line for line in service.stdout)
            service.send_signal(stop)
            assert "Traceback" not in service.communicate(timeout=30)[0]
            assert service.returncode == 0
        finally:
            service.kill()


def test_on_a_pi_it_uses_the_systems_entropy_and_the_listed_tags_and_goes_dark(jungleboard, monkeypatch):
    """`run` as on a Pi, with the simulated circuit for its ports."""
    circuit, seen = Circuit(REFERENCE, VirtualClock()), {}
    record = (
        "game fever\nplayer red-lion/blue-bird\nplayer blue-tarzan/white-lion\nstart white-bird/red-mosquito"
    )
    table = Tabletop(circuit, None)
    table.put("0,0", table.loose_tile(parse_tile("white-bird/red-mosquito")))
    table.lay_on_pad(table.loose_tile(parse_tile("blue-lion/red-tarzan")))
    Path("game.txt").write_text(record)
    Path("tags.txt").write_text(
        "tags 1\n" + "".join(f"{tag} {tile}\n" for tag, tile in table.enrolled.items())
    )

    def serve(loop, stop):
        for now in range(3):
            loop.drivers.reader.step(now)
            loop.step(now)
        seen.update(
            chance=loop._chance, prompts=loop.referee.prompts(), lit=any(map(any, circuit.chain.colours()))
        )

    monkeypatch.setattr(run, "pi_ports", lambda: circuit.ports)
    monkeypatch.setattr(run, "serve", serve)
    assert jungleboard("run", "--from", "game.txt", "--tags", "tags.txt")[0] == 0
    assert (type(seen["chance"]), len(seen["prompts"]), seen["lit"]) == (SystemRandom, 4, True)
    assert not any(map(any, circuit.chain.colours()))
