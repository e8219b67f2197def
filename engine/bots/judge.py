"""What a position is worth: at a glance, or by weights that were learnt in self-play."""

from abc import ABC, abstractmethod
from math import exp
from typing import Generic, TypeVar

from jungleboard.engine.position import Position

P = TypeVar("P", bound=Position)

WIN = 10_000  # in points


class Judge(ABC, Generic[P]):
    prize: float  # a gain in points that nobody overlooks
    weights: list[float]  # one for each sign; `scripts/train_bots.py` writes them

    @abstractmethod
    def standing(self, position: P, seat: int) -> float:
        """The points that anyone can count."""

    @abstractmethod
    def signs(self, position: P) -> list[list[int]]:
        """For each seat, the numbers of the signs that it shows between two turns."""

    def points(self, position: P, seat: int) -> float:
        return WIN if seat in position.winners else self.standing(position, seat)

    def lead(self, position: P, seat: int) -> float:
        others = (self.points(position, other + 1) for other in range(position.players) if other + 1 != seat)
        return self.points(position, seat) - max(others)

    def chances(self, position: P) -> list[float]:
        """Each seat's share of the win, which is even in a draw."""
        if position.over:
            odds = [
                float(seat + 1 in position.winners or not position.winners)
                for seat in range(position.players)
            ]
        else:
            weight = self.weights.__getitem__
            odds = [exp(sum(map(weight, signs))) for signs in self.signs(position)]
        total = sum(odds)
        return [each / total for each in odds]


def numbered(*counts: int) -> list[int]:
    """The first number of each kind of sign, and then how many there are in all."""
    return [sum(counts[:kind]) for kind in range(len(counts) + 1)]
