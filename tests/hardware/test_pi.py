import os
from importlib.util import find_spec

import pytest

from jungleboard.hardware import pi
from jungleboard.hardware.errors import HardwareError


@pytest.fixture
def pi_5(tmp_path, monkeypatch):
    """The files of a Pi 5 whose header is not on the first GPIO chip."""
    monkeypatch.setattr(os, "environ", os.environ.copy())
    files = {
        "proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
        "sys/module/spidev/parameters/bufsiz": "32768\n",
        "sys/bus/gpio/devices/gpiochip10/of_node/compatible": "brcm,brcmstb-gpio\0",
        "sys/bus/gpio/devices/gpiochip999/of_node/compatible": "raspberrypi,rp1-gpio\0",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_it_reads_the_model_the_headers_chip_and_the_spi_buffer(pi_5, monkeypatch):
    monkeypatch.setattr(pi, "_open_pins", lambda chip: f"pins of chip {chip}")
    ports = pi.pi_ports("", pi_5)
    assert (ports.is_pi_5, ports.pins, ports.analogue_audio) == (True, "pins of chip 999", False)
    assert (ports.spi_buffer, os.environ["SPI_BUFSIZE"]) == (32768, "32768")


def test_pins_that_cannot_be_opened_get_a_remedy_and_leave_no_file(pi_5, monkeypatch):
    (pi_5 / "home").mkdir()
    monkeypatch.chdir(pi_5 / "home")
    remedy = "gpiochip999.*group gpio" if find_spec("lgpio") else "lgpio is missing.*pip install"
    with pytest.raises(HardwareError, match=remedy):
        pi.pi_ports("", pi_5)
    assert not list((pi_5 / "home").iterdir())
