"""All that the doctor asks of the person at the board."""

from collections.abc import Sequence
from enum import Enum
from typing import Protocol

YES, NO = "yes", "no"
ELSEWHERE = "somewhere else"
THE_LIGHT = "the light"


class Say(Enum):
    CLEAR = "Take every piece and magnet off the board, keep one tile at hand, and press Enter."
    CLEAR_AGAIN = "Something is closed. Check that no magnet is near and no button is down, and press Enter."
    ALL_LIT = "Are the {count} lights on?"
    ONE_LIT = "Is a light on now?"
    COLOUR = "Which colour are they now?"
    WHERE = "One light is on. Where? Sites are named x,y, as marked along the edges."
    SEATS = "Does each seat show its own colour, in its own light and in the three of its rack?"
    RACKS = "Going from each seat's white light, are the three of its rack red, green and blue?"
    TUNE = "Did you hear a tune?"
    WALK = "Follow the light with the tile. Lift it; do not slide it. If the light stays, press Enter."
    AGAIN = "Some places were odd. To be sure, they come again."
    PUT = "{number}: put the tile on {place}."
    PUT_FACE = "{number}: put the tile on {place}, with its {side} up."
    PRESS = "{number}: take the tile away, and hold {place} down."
    TRY = "Each site now lights while it senses a tile, and so does the pad. Press Enter to stop."
    HELD = "Did all four trials in the build guide hold?"


class Maker(Protocol):
    def tell(self, what: Say, **blanks: object) -> None: ...

    def ask(self, what: Say, answers: Sequence[str], **blanks: object) -> str: ...

    def wait(self, seconds: float) -> bool:
        """Lets the time pass. Whether Enter was pressed."""
