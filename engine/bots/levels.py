"""The computer players. Each gets the position as its seat sees it, and gives a plan for its turn."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from jungleboard.engine.bots.plans import JUDGES, Plan, chance_to_win, endings, would_claim
from jungleboard.engine.bots.search import Budget, search
from jungleboard.engine.position import Event, Position

GLANCED_AT = 2  # moves that `easy` compares, when none stands out


class Level(NamedTuple):
    plan: Callable[
        [Position, int, Sequence[Event], Random, Budget], Plan
    ]  # it may stop short of the turn's end
    claims: Callable[[Position, int, Random], bool]


def looks(most: int) -> Budget:
    """A budget that is the same on any machine: so many turns looked at."""
    spent = count()
    return lambda: next(spent) < most


def _random(position: Position, seat: int, moves: Sequence[Event], source: Random, budget: Budget) -> Plan:
    return (source.choice(moves),)


def _greedy(position: Position, seat: int, moves: Sequence[Event], source: Random, budget: Budget) -> Plan:
    """The one move that gives it the most points."""
    points = JUDGES[position.game].points
    return (max(source.sample(moves, len(moves)), key=lambda move: points(position.play(move), seat)),)


def _easy(position: Position, seat: int, moves: Sequence[Event], source: Random, budget: Budget) -> Plan:
    """A win or a coconut if one move gives it, and else the better of two moves."""
    judge = JUDGES[position.game]
    enough = judge.points(position, seat) + judge.prize
    plain = [move for move in moves if judge.points(position.play(move), seat) > enough]
    return _greedy(position, seat, plain or source.sample(moves, min(GLANCED_AT, len(moves))), source, budget)


def _medium(position: Position, seat: int, moves: Sequence[Event], source: Random, budget: Budget) -> Plan:
    """The whole turn that leaves it furthest ahead, with no thought of the answer."""
    lead, every = JUDGES[position.game].lead, endings(position, moves, source)
    source.shuffle(every)
    # Of two that are equal, it takes the one after which it is still its turn: a swap before a pass.
    return max(every, key=lambda ending: (lead(ending.position, seat), -ending.position.turns)).plan


def _never(position: Position, seat: int, source: Random) -> bool:
    return False


def _for_a_prize(position: Position, seat: int, source: Random) -> bool:
    judge = JUDGES[position.game]
    return seat != position.to_move and would_claim(position, seat, judge.points, source, 2 * judge.prize)


LEVELS = {
    "random": Level(_random, lambda position, seat, source: source.random() < 0.5),
    "greedy": Level(_greedy, _never),
    "easy": Level(_easy, _never),
    "medium": Level(_medium, _for_a_prize),
    "hard": Level(search, lambda position, seat, source: would_claim(position, seat, chance_to_win, source)),
}
