"""Prints the sums behind a board's design, and fails if a margin does. They are in kit/calculations/."""

import sys
from argparse import ArgumentParser

from jungleboard.cli.boards import load_board
from jungleboard.cli.files import FileError
from jungleboard.hardware.errors import HardwareError
from jungleboard.kit.calculations.report import report

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("board", nargs="?", default="reference", metavar="NAME|FILE")
    try:
        text, failures = report(load_board(parser.parse_args().board)[0])
    except (FileError, HardwareError) as error:
        sys.exit(str(error))
    print(text, end="")
    sys.exit(bool(failures))
