"""All of a board's drivers, opened together and closed together."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from jungleboard.hardware.board import Board
from jungleboard.hardware.buzzer import Buzzer
from jungleboard.hardware.errors import HardwareError
from jungleboard.hardware.leds import LedChain
from jungleboard.hardware.matrix import SwitchMatrix
from jungleboard.hardware.ports import Ports
from jungleboard.hardware.reader import TagReader


class Drivers(NamedTuple):
    matrix: SwitchMatrix
    leds: LedChain
    buzzer: Buzzer
    reader: TagReader


@contextmanager
def open_drivers(board: Board, ports: Ports) -> Iterator[Drivers]:
    """However it ends, the LEDs are dark and the pins free afterwards."""
    with ExitStack() as opened:
        try:
            drivers = Drivers(
                opened.enter_context(closing(SwitchMatrix(board, ports))),
                opened.enter_context(closing(LedChain(board, ports))),
                opened.enter_context(closing(Buzzer(board, ports))),
                opened.enter_context(closing(TagReader(board, ports))),
            )
        except HardwareError:
            raise
        except Exception as error:  # lgpio's own class, or one of gpiozero's
            raise HardwareError(
                f"cannot claim the board's pins ({error}); stop any other Jungleboard, "
                "and check that config.txt has dtoverlay=spi0-1cs,no_miso"
            ) from error
        yield drivers
