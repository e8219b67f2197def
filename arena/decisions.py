"""A game as one decision after another, so that a race to snap can be run without reflexes."""

from collections.abc import Sequence
from random import Random

from jungleboard.engine import Event, Position, Rule, new_game

GRID = 11  # cells along a side of the reference board
LONGEST_GAME = 2000  # turns, after which it is a draw: bots that move only the tiger would race for ever

Move = Event | None  # None declines a snap


def start(game: str, players: int, chance: Random) -> Position:
    """With the usual rules, as on the reference board."""
    return new_game(game, players, chance, [Rule("table", str(GRID))] if game == "fever" else []).position


def has_ended(position: Position) -> bool:
    return position.over or position.turns >= LONGEST_GAME


def decision(position: Position, declined: int) -> tuple[int, Sequence[Move]]:
    """Who chooses next and from what, once so many seats have declined to snap."""
    for seat, claim in list(position.claims().items())[declined:]:
        return seat, (None, claim)
    return position.to_move or 0, position.turn_moves()
