"""What can be checked at each start, in no time and with pieces on the board."""

from collections.abc import Set

from jungleboard.firmware.doctor.findings import listed
from jungleboard.hardware.board import NORTH, SOUTH, Board
from jungleboard.hardware.matrix import SwitchMatrix


def self_test(board: Board, matrix: SwitchMatrix, closed: Set[str]) -> list[str]:
    """What looks wrong. `closed` is the first scan."""
    expected, doubts = board.matrix.test_cells, []
    if silent := sorted(expected - matrix.survey({row for row, _ in expected})):
        which = "any column" if len(silent) == len(expected) else listed(f"column {at}" for _, at in silent)
        doubts.append(f"no fixed diode answers in {which}, so a cable may be loose")
    if down := sorted(closed & board.button_named.keys()):
        doubts.append(f"{listed(down)} may be stuck down")
    if {NORTH, SOUTH} <= closed:
        doubts.append("both of the pad's Hall switches are closed")
    if alone := [site for hall, site in board.site_over.items() if hall in closed and site not in closed]:
        doubts.append(f"the Hall switch is closed and the reed open at {listed(alone)}")
    return doubts
