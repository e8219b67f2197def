"""A passive buzzer, driven by a square wave."""

from gpiozero import TonalBuzzer

from jungleboard.hardware.board import Board
from jungleboard.hardware.ports import Ports


class Buzzer:
    """Silent on a board that has none."""

    def __init__(self, board: Board, ports: Ports) -> None:
        pin = board.sound.buzzer_pin
        # 110 to 1760 Hz; the default refuses anything outside 220 to 880.
        self._buzzer = None if pin is None else TonalBuzzer(pin, octaves=2, pin_factory=ports.pins)

    def sound(self, hertz: float | None, volume: float = 1) -> None:
        if self._buzzer is not None:
            # gpiozero would take a whole number for a MIDI note.
            self._buzzer.play(hertz and float(hertz))
            if hertz and volume < 1:
                self._buzzer.pwm_device.value = volume**2 / 2  # narrower pulses are quieter

    def close(self) -> None:
        if self._buzzer is not None:
            self._buzzer.close()
