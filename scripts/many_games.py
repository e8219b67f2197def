"""Plays each game with each number of players on each board, and fails if one is unfinished or misread."""

import sys
import time
from argparse import ArgumentParser
from itertools import product

from jungleboard.engine import GAMES
from jungleboard.hardware.board_file import SHIPPED, shipped_board
from jungleboard.sim.match import play_games

parser = ArgumentParser(description=__doc__)
parser.add_argument("--games", type=int, default=200)
parser.add_argument("--seed", type=int, default=1)
arguments = parser.parse_args()

print("| Game | Board | Players | Finished | Misread | Moves a game | CPU a game, mean | Longest |")
print("|---|---|---|---|---|---|---|---|")
failed = False
for game, board, players in product(GAMES, SHIPPED, (2, 3, 4)):
    finished = misread = moves = 0
    seconds, start = [], time.process_time()
    for outcome in play_games(game, players, shipped_board(board), arguments.seed, arguments.games):
        seconds.append(time.process_time() - start)
        finished, misread, moves = (
            finished + outcome.finished,
            misread + outcome.misread,
            moves + outcome.moves,
        )
        start = time.process_time()
    failed |= finished < arguments.games or misread > 0
    print(
        f"| {game} | {board} | {players} | {finished} of {len(seconds)} | {misread} "
        f"| {moves / len(seconds):.0f} | {sum(seconds) / len(seconds):.2f} s | {max(seconds):.2f} s |",
        flush=True,
    )
sys.exit(failed)
