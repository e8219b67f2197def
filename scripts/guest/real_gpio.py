"""Run in the guest, as root: our matrix driver on the real gpiozero and lgpio, and the kernel's gpio-sim."""

import subprocess
from pathlib import Path
from types import SimpleNamespace

from gpiozero.pins.lgpio import LGPIOFactory

from jungleboard.hardware.board_file import shipped_board
from jungleboard.hardware.matrix import SwitchMatrix
from jungleboard.hardware.pi import _open_pins

subprocess.run(
    "modprobe configfs; insmod /root/irq_sim.ko && insmod /root/gpio-sim.ko", shell=True, check=True
)
subprocess.run(
    "mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config", shell=True, check=True
)
chip = Path("/sys/kernel/config/gpio-sim/pi")
(chip / "bank").mkdir(parents=True)
(chip / "bank/num_lines").write_text("28")
(chip / "live").write_text("1")
name = (chip / "bank/chip_name").read_text().strip()
lines = Path("/sys/devices/platform", (chip / "dev_name").read_text().strip(), name)

board = shipped_board("reference")
closed = {"0,0", "-5,-5", "5,3", "red-go", "white-snap"}
places = {place for switch, place in board.switches() if switch in closed}


def settle(seconds: float) -> None:
    """The decoders and the diodes: each column follows the row that the kernel's pins select."""
    row = sum(
        int((lines / f"sim_gpio{pin}/value").read_text()) << bit
        for bit, pin in enumerate(board.matrix.address_pins)
    )
    for column, pin in enumerate(board.matrix.column_pins):
        (lines / f"sim_gpio{pin}/pull").write_text("pull-down" if (row, column) in places else "pull-up")


LGPIOFactory._get_revision = lambda self: 0xC03114  # a Pi 4
matrix = SwitchMatrix(
    board, SimpleNamespace(pins=_open_pins(int(name.removeprefix("gpiochip"))), spin=settle)
)
found = matrix.scan()
assert found == closed, found
print(f"a scan finds just the {len(closed)} switches that are closed.")
