"""What the latest presses of Help have asked for. It lasts until something else happens, or for a while."""

from math import inf
from typing import NamedTuple

from jungleboard.firmware.prompts import Prompt

LASTS = 8.0  # seconds
ANSWERS = 3  # whose turn it is, then the player's colour, then their animal

Choice = dict[str, Prompt]


class Asked(NamedTuple):
    seat: str
    times: int


class Help:
    def __init__(self) -> None:
        self.asked: Asked | None = None
        self.choice: Choice = {}
        self.due = inf

    def press(self, seat: str, choices: list[Choice], now: float) -> None:
        """With several choices it steps to the next one."""
        self.due = now + LASTS
        if len(choices) > 1:
            later = choices[choices.index(self.choice) + 1 :] if self.choice in choices else []
            self.choice = (later or choices)[0]
        else:
            times = self.asked.times % ANSWERS if self.asked and self.asked.seat == seat else 0
            self.asked = Asked(seat, times + 1)

    def end(self) -> None:
        self.asked, self.choice, self.due = None, {}, inf
