"""The page's routes for the simulated table. A real board has none of them."""

import asyncio
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from jungleboard.engine import Unreadable
from jungleboard.engine.position import MAX_PLAYERS
from jungleboard.engine.words import parse_choice, parse_number, quoted
from jungleboard.firmware.desk.view import View
from jungleboard.firmware.evening.orders import Refused
from jungleboard.firmware.web.app import Page, files
from jungleboard.firmware.web.counter import PATIENCE, Counter, as_json, read
from jungleboard.firmware.web.playing import Act
from jungleboard.sim.play.errands import Errands
from jungleboard.sim.play.family import Family
from jungleboard.sim.play.hand import HOLD, PRESS
from jungleboard.sim.rig import Acts

MISSED = 3  # with `flaky`, one read in so many


class Wish(Act):
    do: Literal["pick", "pick-well", "lift", "put", "drop", "turn", "pad", "press", "hold"]
    face: Annotated[int, Meta(ge=0, le=5)] = 0
    site: str = ""
    button: str = ""


class Bench(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    chores: bool | None = None
    power: bool | None = None
    reader: Literal["sound", "flaky", "unplugged"] | None = None
    switches: dict[str, Literal["sound", "stuck-on", "stuck-off"]] = {}


class PlayPage(Page):
    def __init__(self, counter: Counter, family: Family) -> None:
        super().__init__(counter)
        self.errands, self.has_power = Errands(family), True
        self._family, self._circuit = family, family.table.circuit
        self._reader = "sound"
        self._stuck: dict[str, str] = {}

    def state(self) -> View:
        bench = {
            "chores": self.counter.desk.does_chores,
            "power": self.has_power,
            "reader": self._reader,
            "switches": self._stuck,
        }
        return super().state() | self.errands.view | {"bench": bench}

    def lights(self) -> bytes:
        """As they are decoded from the data line."""
        return bytes(channel for rgb in self._circuit.chain.colours() for channel in rgb)

    def routes(self) -> list[BaseRoute]:
        return [
            self.route("POST", "/sim/acts", self._act),
            self.route("GET", "/sim/hands/{player}", self._hand),
            self.route("PATCH", "/sim/bench", self._change_the_bench),
            *files(Path(__file__).with_name("page"), "/sim/"),
        ]

    async def _act(self, counter: Counter, request: Request) -> Response:
        wish = await read(request, Wish)
        acts = self._acts(wish)
        async with counter.acting(wish.step), asyncio.timeout(PATIENCE):
            await asyncio.wrap_future(self.errands.ask(lambda: acts))
        return as_json({"step": counter.step})

    def _acts(self, wish: Wish) -> Acts:
        family, board = self._family, self._circuit.board
        match wish.do:
            case "lift" | "put":
                return (family.lift if wish.do == "lift" else family.put)(
                    _named(wish.site, "site", board.site_named)
                )
            case "press" | "hold":
                return family.hand.push(
                    parse_choice(wish.button, "a button", board.button_named),
                    HOLD if wish.do == "hold" else PRESS,
                )
            case "pick":
                return family.pick(wish.face)
        others = {
            "pick-well": family.pick_well,
            "drop": family.drop,
            "turn": family.hand.turn,
            "pad": family.hand.lay_on_pad,
        }
        return others[wish.do]()

    async def _hand(self, counter: Counter, request: Request) -> Response:
        player = parse_number(request.path_params["player"], "a player", 1, MAX_PLAYERS)
        try:
            return as_json(self._family.hand_view(player))
        except Refused as refusal:
            # The turn can pass while a page asks, and that is no fault of its own.
            return as_json({"faces": None, "why": str(refusal)})

    async def _change_the_bench(self, counter: Counter, request: Request) -> Response:
        bench, circuit = await read(request, Bench), self._circuit
        switches = {
            _named(name, "switch", circuit.board.switch_named): fault
            for name, fault in bench.switches.items()
        }
        for switch, fault in switches.items():
            circuit.matrix.stick(switch, None if fault == "sound" else fault == "stuck-on")
        self._stuck = {
            switch: fault for switch, fault in (self._stuck | switches).items() if fault != "sound"
        }
        if bench.reader:
            self._reader = bench.reader
            circuit.pn532.plug(bench.reader != "unplugged")
            circuit.pn532.miss_every(MISSED if bench.reader == "flaky" else 0)
        if bench.chores is not None:
            self.counter.desk.does_chores = bench.chores
        if bench.power is not None:
            self.has_power = bench.power
        return as_json(self.state()["bench"])


def _named(name: str, what: str, names: dict[str, str]) -> str:
    if name not in names:
        raise Unreadable(f"this board has no {what} {quoted(name)}; name one like 1,0 or track-7")
    return names[name]
