"""`jungleboard run`"""

import logging
import time
from argparse import Namespace
from collections.abc import Callable
from random import Random, SystemRandom

from jungleboard.cli.boards import load_board
from jungleboard.cli.files import MAX_RECORD_KB, MAX_SETUP_KB, load
from jungleboard.cli.signals import stop_signals
from jungleboard.engine import Position, Record, read_record
from jungleboard.firmware.games import check_playable, new_board_game
from jungleboard.firmware.loop import Loop
from jungleboard.firmware.pad import parse_tags
from jungleboard.firmware.service import serve
from jungleboard.hardware.board import Board
from jungleboard.hardware.drivers import open_drivers
from jungleboard.hardware.pi import pi_ports

log = logging.getLogger("jungleboard")


def main(arguments: Namespace) -> None:
    board = load_board(arguments.board)
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    with stop_signals() as stopped:
        (_simulated if arguments.sim else _real)(arguments, board, stopped)


def _real(arguments: Namespace, board: Board, stopped: Callable[[], bool]) -> None:
    ports, chance = pi_ports(), SystemRandom()
    record = _game(arguments, board, chance)
    tags = load(arguments.tags, "a list of tags", MAX_SETUP_KB, parse_tags) if arguments.tags else {}
    if record and record.position.game == "fever" and not tags:
        log.warning(
            "No tile is known to the pad. Tap each to see its tag, and list them in a file for --tags."
        )
    with open_drivers(board, ports) as drivers:
        loop = Loop(board, drivers, tags, chance)
        _greet(loop, ports.model, record)
        loop.start(record, time.monotonic())
        serve(loop, stopped)


def _simulated(arguments: Namespace, board: Board, stopped: Callable[[], bool]) -> None:
    from jungleboard.cli.sim import choose_seed, verdict
    from jungleboard.sim.match import play, sources
    from jungleboard.sim.realtime import RealTimeRig
    from jungleboard.sim.views.terminal import TerminalView

    seed = choose_seed(arguments.seed)
    dice, whim = sources(seed)
    record = _game(arguments, board, dice)
    logging.getLogger(Loop.__module__).setLevel(logging.WARNING)  # the pictures tell the moves
    with RealTimeRig(board, record, dice, stopped) as rig:
        _greet(rig.loop, f"a simulated {rig.circuit.ports.model}, seed {seed}", record)
        if record:
            view = TerminalView(record.position.game)
            outcome = play(rig, record, whim, view.turn)
            if stopped():
                return
            view.show(verdict(outcome), {"at the end": outcome.last_sight})
            log.info("The board stays on until you press Ctrl-C.")
        serve(rig.loop, stopped)


def _game(arguments: Namespace, board: Board, chance: Random) -> Record[Position] | None:
    def playable(text: str) -> Record[Position]:
        record = read_record(text)
        check_playable(record.position, board)
        return record

    if arguments.file:
        return load(arguments.file, "a record", MAX_RECORD_KB, playable)
    return new_board_game(arguments.game, arguments.players, board, chance) if arguments.game else None


def _greet(loop: Loop, computer: str, record: Record[Position] | None) -> None:
    log.info(
        "Board %r is running on %s, with %s. Ctrl-C stops it.",
        loop.board.name,
        computer,
        loop.drivers.leds.driver,
    )
    if record is None:
        log.info("No game is on. Add --game fever, --game race or --from FILE for one.")
