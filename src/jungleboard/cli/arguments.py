"""The commands and their flags."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from jungleboard.engine import GAMES, Unreadable
from jungleboard.engine.position import MAX_PLAYERS, MIN_PLAYERS
from jungleboard.engine.words import parse_number

MAX_GAMES = 100_000
MAX_SEED = 2**64 - 1


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see '{self.prog} --help'\n")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import, and `replay` must start quickly

        print(f"jungleboard {version('jungleboard')}")
        parser.exit()


def _number(low: int, high: int) -> Callable[[str], int]:
    def parse(word: str) -> int:
        try:
            return parse_number(word, "it", low, high)
        except Unreadable as error:
            raise ArgumentTypeError(str(error)) from None

    return parse


def parse_arguments(argv: Sequence[str] | None) -> Namespace:
    parser = _Parser(
        prog="jungleboard",
        description="An electronic board for two jungle games. Try: jungleboard sim --game fever",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    sim = command("sim", "simulated hands play on a simulated board")
    _add_game(sim, "--script", "run one scripted scene", required=True)
    sim.add_argument(
        "--games", type=_number(1, MAX_GAMES), metavar="N", help="how many games to play (default: 1)"
    )
    sim.add_argument("--hands", choices=["tidy"], help="how the players handle the pieces (default: tidy)")
    sim.add_argument("--record", type=Path, metavar="FILE", help="write the last game's record there")
    sim.add_argument("--picture", type=Path, metavar="FILE", help="draw the board at the end there, as SVG")
    sim.add_argument("--json", action="store_true", help="print one JSON object and no pictures")

    replay = command("replay", "check a record and draw its last position")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--json", action="store_true", help="print the position as one JSON object")

    run = command("run", "run the board, on a Raspberry Pi or simulated in real time")
    run.add_argument(
        "--sim", action="store_true", help="on simulated electronics, where simulated hands play"
    )
    _add_game(run, "--from", "go on with the game in that record", required=False)
    run.add_argument("--tags", type=Path, metavar="FILE", help="which tag is in which tile, on a real board")

    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        parser.exit()
    if arguments.command != "replay":
        _check_together(sim if arguments.command == "sim" else run, arguments)
    return arguments


def _add_game(parser: ArgumentParser, file_flag: str, file_help: str, required: bool) -> None:
    start = parser.add_mutually_exclusive_group(required=required)
    start.add_argument("--game", choices=list(GAMES), help="a new tile game, or a new race")
    start.add_argument(file_flag, dest="file", type=Path, metavar="FILE", help=file_help)
    players = _number(MIN_PLAYERS, MAX_PLAYERS)
    parser.add_argument("--players", type=players, metavar="N", help="2 to 4 (default: 2)")
    parser.add_argument(
        "--seed", type=_number(0, MAX_SEED), metavar="S", help="the same seed gives the same games"
    )
    parser.add_argument(
        "--board",
        default="reference",
        metavar="NAME|FILE",
        help="reference (the default), separate-track or a board file",
    )


def _check_together(parser: ArgumentParser, arguments: Namespace) -> None:
    for flag in ("players", "games", "hands"):
        if getattr(arguments, flag, None) and not arguments.game:
            parser.error(f"--{flag} goes with --game")
    if arguments.command == "run" and arguments.seed is not None and not arguments.sim:
        parser.error("--seed goes with --sim, since a real board's dice are never fixed")
    if arguments.command == "run" and arguments.tags and arguments.sim:
        parser.error("--tags is for a real board, since the simulated one knows its tiles")
    arguments.players = arguments.players or MIN_PLAYERS
