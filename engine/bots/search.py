"""The top level: it tries its best plans against many deals and rolls, and drops those that fall behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from jungleboard.engine.bots.plans import Plan, after_chance, best_ending, chance_to_win, endings
from jungleboard.engine.position import Event, Position

Budget = Callable[[], bool]  # asked before each turn that is looked at: is there time for it?

WIDTH = 8  # plans that are tried
FIRST_SIGHT = 4  # futures that the judge's own opinion of a plan counts as
DROPS = (4, 8, 12, 20, 32, 64, 256)  # futures after which the worst plan goes


@dataclass
class _Candidate:
    plan: Plan
    position: Position
    total: float


def search(position: Position, seat: int, moves: Sequence[Event], source: Random, budget: Budget) -> Plan:
    every = [
        _Candidate(plan, end, FIRST_SIGHT * chance_to_win(end, seat))
        for plan, end in endings(position, moves, source)
    ]
    source.shuffle(every)
    every.sort(key=lambda candidate: -candidate.total)
    # Plans that are worth exactly the same are nearly always one plan in another order.
    candidates = list({candidate.total: candidate for candidate in reversed(every)}.values())[::-1][:WIDTH]
    futures = 0
    while len(candidates) > 1 and seat not in candidates[0].position.winners:
        # All meet the same dice and tiles, so that luck does not tell them apart.
        seed, worths = source.random(), []
        for candidate in candidates:
            worth = _a_round_later(candidate.position, seat, Random(seed), budget)
            if worth is None:
                return candidates[0].plan
            worths.append(worth)
        for candidate, worth in zip(candidates, worths, strict=True):
            candidate.total += worth
        candidates.sort(key=lambda candidate: -candidate.total)
        futures += 1
        if futures in DROPS:
            candidates.pop()
    return candidates[0].plan


def _a_round_later(position: Position, seat: int, source: Random, budget: Budget) -> float | None:
    for _ in range(position.players):
        if position.over:
            break
        if not budget():
            return None
        position = best_ending(after_chance(position, source), chance_to_win, source)
    return chance_to_win(position, seat)
