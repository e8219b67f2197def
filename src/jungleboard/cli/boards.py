"""What `--board` names."""

import os
from pathlib import Path

from jungleboard.cli.files import MAX_SETUP_KB, FileError, load
from jungleboard.hardware.board import Board
from jungleboard.hardware.board_file import SHIPPED, parse_board, shipped_board


def load_board(name: str) -> Board:
    if name in SHIPPED:
        return shipped_board(name)
    if not os.path.lexists(name):
        raise FileError(
            Path(name), f"there is no such board or file; use {', '.join(SHIPPED)} or a board file's path"
        )
    return load(Path(name), "a board file", MAX_SETUP_KB, parse_board)
