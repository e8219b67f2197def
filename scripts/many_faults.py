"""Takes boards with random wiring faults to the doctor, and fails if it names too few, or invents one."""

import logging
import sys
from argparse import ArgumentParser
from collections import Counter
from multiprocessing import Pool
from random import Random

from jungleboard.hardware.board_file import SHIPPED, shipped_board
from jungleboard.sim.doctor.faults import WIRING_FAULTS, make_fault
from jungleboard.sim.doctor.visit import visit

TARGET = 0.95


def trial(seed: int, is_sound: bool) -> tuple[str, str | None]:
    """The fault's name, and what went wrong. Only the right kind and place, and nothing besides, will do."""
    chance = Random(seed)
    board = shipped_board(SHIPPED[seed % len(SHIPPED)])
    name = None if is_sound else chance.choice(list(WIRING_FAULTS))
    fault = make_fault(name, board, chance)
    found = [(each.kind, each.place) for each in visit(board, fault, chance).findings]
    is_right = found == ([] if is_sound else [(fault.kind, fault.place)])
    return (
        name or "none",
        None if is_right else f"seed {seed}, {board.name}: {name} at {fault.place}, but {found}",
    )


def main() -> bool:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--sound", type=int, default=30, help="boards with no fault")
    parser.add_argument(
        "--seed", type=int, default=1, help="of the first board; each further one takes the next"
    )
    options = parser.parse_args()
    logging.disable()  # each silent reader is in the log as well
    seeds = range(options.seed, options.seed + options.faults + options.sound)
    with Pool() as pool:
        results = pool.starmap(
            trial, [(seed, index >= options.faults) for index, seed in enumerate(seeds)], 4
        )
    tried, missed = Counter(name for name, _ in results), Counter(name for name, miss in results if miss)
    print(*(f"{name}: {count - missed[name]} of {count}" for name, count in sorted(tried.items())), sep="\n")
    print(*(miss for _, miss in results if miss), sep="\n")
    named = options.faults - (missed.total() - missed["none"])
    print(f"Named: {named} of {options.faults}. False alarms: {missed['none']} of {options.sound}.")
    return named < TARGET * options.faults or missed["none"] > 0


if __name__ == "__main__":
    sys.exit(main())
