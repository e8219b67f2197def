"""Times `replay` with its start-up, and random playouts of the engine."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from jungleboard.engine import GAMES, new_game, read_record

RUNS = 21


def playout(game: str, chance: Random) -> tuple[str, int]:
    record, moves = new_game(game, 2, chance), 0
    while not record.position.over:
        event = record.position.chance(chance)
        moves += event is None
        record.add(event or chance.choice(record.position.legal()))
    return str(record), moves


def command_seconds(*arguments: str) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "jungleboard", *arguments], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


for game in GAMES:
    chance, start = Random(1), time.process_time()
    games = [playout(game, chance) for _ in range(300)]
    rate = sum(moves for _, moves in games) / (time.process_time() - start)
    print(f"{game}: random playouts, {rate:,.0f} moves a CPU-second")
    longest = max((text for text, _ in games), key=len)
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
