"""Hands that do anything at all."""

from random import Random

import pytest

from jungleboard.engine import read_record
from jungleboard.firmware.games import GAMES, picture_of
from jungleboard.firmware.referee import Prompt
from jungleboard.firmware.senses import Lift, NoTile, OnPad, Press, Put
from jungleboard.hardware.board import COLOURS
from jungleboard.sim.clock import VirtualClock
from jungleboard.sim.electronics.circuit import Circuit
from jungleboard.sim.match import play_games
from jungleboard.sim.tabletop import Tabletop
from tests.boards import REFERENCE


class Table:
    """A referee with no electronics beneath it."""

    def __init__(self, record, whim):
        tabletop = Tabletop(Circuit(REFERENCE, VirtualClock()), record.position)
        self.taken, self.tiles, self.now = (
            set(tabletop.pieces),
            [piece.north_up for piece in tabletop.tiles],
            0.0,
        )
        self.referee = GAMES[record.position.game].referee(record, REFERENCE, self.taken, whim, self.now)

    def wait(self, seconds):
        self.now += seconds
        while self.referee.due <= self.now:
            self.referee.tick(self.referee.due)

    def toggle(self, site):
        self.taken ^= {site}
        self.referee.sense(Put(site) if site in self.taken else Lift(site), self.now)

    def prompted(self, *prompts):
        return sorted(
            REFERENCE.site_named[site] for site, prompt in self.referee.prompts().items() if prompt in prompts
        )

    def do_anything(self, whim):
        match whim.randrange(10):
            case 0:
                self.toggle(whim.choice(list(REFERENCE.sites)))
            case 1:
                self.toggle(whim.choice(sorted(self.taken) or ["0,0"]))
            case 2:
                seats = frozenset(whim.sample(COLOURS, 2))
                self.referee.sense(Press(whim.choice(["go", "go", "snap", "help"]), seats), self.now)
            case 3 | 4:
                tile = whim.choice(self.tiles)
                self.referee.sense(OnPad(whim.choice([tile, tile.turned(), NoTile.STRANGER])), self.now)
                self.referee.sense(OnPad(whim.choice([NoTile.EMPTY] * 5 + [tile])), self.now)
            case _:
                if sites := self.prompted(*Prompt):
                    self.toggle(whim.choice(sites))
        self.wait(whim.choice([0, 0.05, 0.2, 0.35, 0.5, 3]))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_record_stays_legal_and_following_the_corrections_ends_them(game, seed):
    whim = Random(seed)
    played = next(play_games(game, 2 + seed % 3, REFERENCE, seed, 1)).record.lines
    for _ in range(6):
        table = Table(read_record("\n".join(played[: whim.randrange(7, len(played))])), whim)
        for _ in range(150):
            closed = table.referee.record.lines
            table.do_anything(whim)
            assert table.referee.lines[: len(closed)] == closed
            assert picture_of(table.referee).keys() <= REFERENCE.led_of.keys()
        assert read_record("\n".join(table.referee.lines)).position == table.referee.position
        for _ in range(150):
            table.wait(1)
            if sites := table.prompted(Prompt.WRONG):
                table.toggle(sites[0])
        assert not table.prompted(Prompt.WRONG)
