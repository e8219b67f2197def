"""Stand-ins for the Pi-only modules beneath rpi_ws281x and neopixel. The libraries themselves are real."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import permutations
from types import ModuleType, SimpleNamespace
from typing import Any

from jungleboard.sim.electronics.chain import ChainModel

_HARDWARE_NOT_SUPPORTED = -3
_LIBRARIES = ("rpi_ws281x", "rpi_ws281x.rpi_ws281x", "neopixel")


@contextmanager
def stand_ins(chain: ChainModel, is_pi_5: bool) -> Iterator[None]:
    """A library that is imported meanwhile talks to this chain, and is forgotten afterwards."""
    modules = {
        "_rpi_ws281x": _ws281x(chain, is_pi_5),
        "neopixel_write": {"neopixel_write": lambda line, data: chain.receive(line.number, bytes(data))},
        "board": {f"D{number}": number for number in range(28)},
        "microcontroller": {"Pin": int},
        "digitalio": {
            "DigitalInOut": lambda number: SimpleNamespace(number=number),
            "Direction": SimpleNamespace(OUTPUT="output"),
        },
    }
    real = {name: sys.modules.pop(name) for name in (*modules, *_LIBRARIES) if name in sys.modules}
    for name, members in modules.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)
    try:
        yield
    finally:
        for name in (*modules, *_LIBRARIES):
            sys.modules.pop(name, None)
        sys.modules.update(real)


def _ws281x(chain: ChainModel, is_pi_5: bool) -> dict[str, Any]:
    def init(strip: Any) -> int:
        for channel in strip.channels:
            channel.leds = [0] * channel.count
        return _HARDWARE_NOT_SUPPORTED if is_pi_5 else 0

    def render(strip: Any) -> int:
        for channel in strip.channels:
            if channel.count:
                # A strip type holds, for each byte on the wire, where in the colour it comes from.
                shifts, scale = channel.strip_type.to_bytes(3), channel.brightness + 1
                levels = ((led >> shift & 255) * scale >> 8 for led in channel.leds for shift in shifts)
                chain.receive(channel.gpionum, bytes(channel.gamma[level] for level in levels))
        return 0

    def set_field(field: str, struct: Any, value: Any) -> None:
        setattr(struct, field, value)

    members: dict[str, Any] = {
        "new_ws2811_t": lambda: SimpleNamespace(channels=[SimpleNamespace(), SimpleNamespace()]),
        "ws2811_channel_get": lambda strip, number: strip.channels[number],
        "ws2811_led_set": lambda channel, led, colour: channel.leds.__setitem__(led, colour),
        "ws2811_init": init,
        "ws2811_render": render,
        "ws2811_get_return_t_str": lambda code: "Hardware revision is not supported",
        "ws2811_fini": lambda strip: None,
        "delete_ws2811_t": lambda strip: None,
    }
    for field in ("count", "gpionum", "invert", "brightness", "gamma", "strip_type"):
        members[f"ws2811_channel_t_{field}_set"] = partial(set_field, field)
    for field in ("freq", "dmanum"):
        members[f"ws2811_t_{field}_set"] = partial(set_field, field)
    for order in permutations("RGB"):
        members[f"WS2811_STRIP_{''.join(order)}"] = int.from_bytes(8 * "BGR".index(part) for part in order)
    return members
