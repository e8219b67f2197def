"""`jungleboard arena`"""

import json
import sys
from argparse import Namespace

from rich.console import Console
from rich.progress import Progress

from jungleboard.arena.match import Match, interval, play_match
from jungleboard.cli.seeds import choose_seed


def main(arguments: Namespace) -> None:
    seed, bots = choose_seed(arguments.seed), tuple(arguments.bots)
    match, console = (
        Match(arguments.game, bots, seed, arguments.ms and arguments.ms / 1000),
        Console(stderr=True),
    )
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=arguments.games)

        def show(played: int) -> None:
            progress.update(task, completed=played)
            if not console.is_terminal and played * 10 % arguments.games < 10:  # at each tenth
                print(f"{played} of {arguments.games} games", file=sys.stderr)

        score = play_match(match, arguments.games, show)
    intervals = [interval(wins, score.games) for wins in score.wins]
    if arguments.json:
        rounded = [[round(end, 4) for end in ends] for ends in intervals]
        result = {"games": score.games, "draws": score.draws, "wins": score.wins, "intervals": rounded}
        print(json.dumps(result | {"bots": bots, "seed": seed}))
        return
    width = max(len(name) for name in (*bots, "draws"))
    print(f"{'':{width}}    wins     rate   95 % interval   CPU a move")
    for name, wins, (low, high), time in zip(bots, score.wins, intervals, score.ms_a_move, strict=True):
        print(f"{name:{width}} {wins:7} {wins / score.games:8.1%} {low:7.1%} to {high:6.1%} {time:7.1f} ms")
    print(f"{'draws':{width}} {score.draws:7} {score.draws / score.games:8.1%}")
    print(f"\nThe seats were rotated, and the seed was {seed}.")
