"""Turns a picture into frames for the LEDs."""

from math import inf

from jungleboard.firmware.light import Picture
from jungleboard.hardware.board import Board
from jungleboard.hardware.leds import DARK, LedChain


class Display:
    def __init__(self, board: Board, leds: LedChain) -> None:
        self._board, self._leds = board, leds
        self._picture: Picture = {}
        self._due = inf

    def show(self, picture: Picture, now: float) -> None:
        """A new picture goes out at once, and does not wait for the next frame."""
        if picture != self._picture:
            self._picture = picture
            self._paint(now)

    def step(self, now: float) -> float:
        if now >= self._due:
            self._paint(now)
        return self._due

    def _paint(self, now: float) -> None:
        colours = {light: light.rgb(now) for light in set(self._picture.values())}
        frame, led_of = [DARK] * self._board.led_count, self._board.led_of
        for name, light in self._picture.items():
            frame[led_of[name]] = colours[light]
        self._leds.show(frame)
        moves = any(len(light.rhythm.levels) > 1 for light in colours)
        self._due = now + self._board.timing.frame_ms / 1000 if moves else inf
