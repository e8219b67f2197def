"""Times `replay`, `sim` and `play` with their start-up, and the reading of long records."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, build_opener

from jungleboard.engine import GAMES, new_game, read_record

RUNS = 21


def playout(game: str, chance: Random) -> str:
    record = new_game(game, 2, chance)
    while not record.position.over:
        record.add(record.position.chance(chance) or chance.choice(record.position.legal()))
    return str(record)


def command_seconds(*arguments: str) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "jungleboard", *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def page_seconds() -> float:
    command = [sys.executable, "-m", "jungleboard", "play", "--no-browser", "--port", "0", "--store"]
    with tempfile.TemporaryDirectory() as store:
        start = time.perf_counter()
        with subprocess.Popen([*command, store], stdout=subprocess.PIPE, text=True) as process:
            build_opener(ProxyHandler({})).open(process.stdout.readline().split()[-1]).read()
            seconds = time.perf_counter() - start
            process.terminate()
    return seconds


print(f"play: from the command to its page, {statistics.median(page_seconds() for _ in range(RUNS)):.2f} s")
for game in GAMES:
    chance = Random(1)
    longest = max((playout(game, chance) for _ in range(300)), key=len)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.txt")
        path.write_text(longest)
        seconds = command_seconds("replay", str(path))
    print(f"{game}: replay of {longest.count(chr(10))} lines with start-up, {seconds:.2f} s")
    seconds = command_seconds("sim", "--game", game, "--seed", "1")
    print(f"{game}: sim --seed 1, with start-up and every picture, {seconds:.2f} s")

for lines in (10_000, 100_000, 300_000):
    text = "game race\nplayer red\nplayer blue\n" + "roll 1 1 2 3\ntiger 1\n" * (lines // 2)
    start = time.process_time()
    read_record(text)
    print(
        f"a record of {lines:,} lines: {(time.process_time() - start) / lines * 1e6:.1f} microseconds a line"
    )
