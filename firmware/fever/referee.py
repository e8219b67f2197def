"""Reads the tile game from lifts, put-downs, taps and the Go buttons.

A reed cannot see which way up a tile lies. So the referee keeps the cells that it believes are `owed` a
turn, and takes a lift and a put-down there as that turn.
"""

from math import inf

from jungleboard.engine import Event, Illegal, Rule
from jungleboard.engine.fever.events import Place, Slide, Swap
from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.table import Cell, is_within
from jungleboard.engine.fever.tiles import Tile
from jungleboard.engine.position import Pass
from jungleboard.firmware.referee import Cue, Prompt, Referee
from jungleboard.firmware.senses import NoTile, OnPad, Press
from jungleboard.hardware.board import COLOURS, Board

EARLY_FLIP = 10.0  # seconds before the tap in which a handled tile may be a flip made in advance


class FeverReferee(Referee[Fever]):
    @classmethod
    def board_rules(cls, board: Board) -> list[Rule]:
        return [Rule("table", str(board.grid.size))]

    @classmethod
    def check_playable(cls, position: Fever, board: Board) -> None:
        if not position.table:
            raise Illegal("the record has no start tile; add a line like 'start red-lion/blue-bird'")
        for cell in position.table:
            if not is_within(cell, board.grid.size):
                raise Illegal(f"the tile on {cell} is off this board's grid; choose a larger board")

    def _begin(self) -> None:
        self.on_pad: Tile | NoTile = NoTile.EMPTY
        self.owed: set[Cell] = set()
        self.last_move: Event | None = None  # until the next player acts
        self.draws = False  # whether the stock had a tile for that move
        self._cell = {name: Cell(*map(int, name.split(","))) for name in self.board.grid.names}
        self._move: Place | Slide | None = None  # open to correction
        self._position = self.record.position
        self._flips: set[Cell] = set()  # those of the open move
        self._tapped_at: dict[Tile, float] = {}  # in this turn, the latest last
        # Lifted and put back unasked: a flip, if a move calls for it.
        self._handled_at: dict[Cell, float] = {}
        self.finished = self._position.over

    @property
    def position(self) -> Fever:
        return self._position

    def _name(self, site: str) -> str | None:
        return site if "," in site else None

    def _open_events(self) -> list[Event]:
        return [self._move] if self._move else []

    def _differences(self, position: Fever) -> tuple[list[Cell], set[Cell]]:
        """The cells that have a piece and should not, the latest last, and the other way round."""
        taken, table = [self._cell[site] for site in self._put_at], set(position.table)
        return [cell for cell in taken if cell not in table], table.difference(taken)

    def _lies_there(self) -> bool:
        return self._move is not None and str(self._move.stop) in self._put_at

    # Sensing

    def _lifting(self, site: str, now: float) -> None:
        # A hand that goes on to another tile has finished with the last one, quiet or not.
        if self._quiet_at < inf and site != self._last_put:
            self._judge(now)

    def _put(self, site: str, now: float) -> None:
        cell = self._cell[site]
        if now - self._lifted_at.get(site, now) < self._nudge or site not in self._lifted_at:
            return
        if cell in self.owed:
            self.owed.remove(cell)
            self._close_if_done()
        elif cell in self.record.position.table and (self._position.stock or self._tapped_at):
            self._handled_at[cell] = now

    def _on_pad(self, sensed: OnPad, now: float) -> None:
        self.on_pad = tile = sensed.tile
        if tile is NoTile.STRANGER:
            self.cues.append(Cue.WRONG)
        if isinstance(tile, NoTile):
            return
        self._judge(now)
        if self._lies_there():
            self._close()
        if not self._tapped_at:
            self._handled_at = {cell: at for cell, at in self._handled_at.items() if now - at < EARLY_FLIP}
        self.last_move = None
        self._tapped_at[tile] = self._tapped_at.pop(tile, now)

    def _pressed(self, press: Press, now: float) -> None:
        seat = self._position.to_move
        if press.button != "go" or seat is None or COLOURS[seat - 1] not in press.seats:
            return
        events = self._instead_of_a_move()
        extra, missing = self._differences(self._position)
        if not events or extra or missing - self.owed:
            self.cues.append(Cue.WRONG)
            return
        self._close()
        for event in events:
            self.record.add(event)
        self._position, self.last_move = self.record.position, events[-1]
        self.draws = self._position.stock > 0
        self.cues.append(Cue.GOOD)
        self._close_if_done()

    def _instead_of_a_move(self) -> list[Event]:
        """The swap or pass that Go means now, or nothing if the rules refuse it."""
        tile, position, events = self.on_pad, self._position, list[Event]()
        if (position.rules.table or inf) > self.board.grid.size:
            # Nobody can be held to a move that is off the grid.
            bounded = position.play(self.board_rules(self.board)[0])
            if bounded.legal() != position.legal() or (
                isinstance(tile, Tile) and bounded.fits(tile) != position.fits(tile)
            ):
                position, events = bounded, [*self.board_rules(self.board)]
        if isinstance(tile, Tile) and not position.fits(tile):
            events.append(Swap(tile))
        elif tile is NoTile.EMPTY:
            events.append(Pass())
        else:
            return []
        return events if position.allows(events[-1]) else []

    # Judging

    def _judge(self, now: float) -> None:
        before = self.record.position
        extra, missing = self._differences(before)
        if len(extra) == 1:
            move = self._read(before, extra[0], missing)
            if move and move != self._move:
                self._believe(move)
                self.cues.append(Cue.GOOD)
        elif not extra and not missing and isinstance(self._move, Slide):
            self._handled_at.pop(self._move.start, None)
            self._believe(None)
        if self._close_if_done():
            self._judge(now)  # the next player may have slid already

    def _read(self, before: Fever, stop: Cell, missing: set[Cell]) -> Place | Slide | None:
        """The move that puts a tile on `stop`. The missing tiles are in someone's hand, or one has slid."""
        move = self._move
        if move and move.stop == stop and (move.start in missing if isinstance(move, Slide) else missing):
            return move
        if len(missing) == 1 and not missing & self.owed - self._flips:
            slide = Slide(next(iter(missing)), stop)
            if before.allows(slide):
                return slide
        put_at = self._put_at[str(stop)]
        # A tile that was first tapped after the put-down, or lies on the pad, is not the one put down.
        places = [
            Place(tile, stop) for tile, at in self._tapped_at.items() if at <= put_at and tile != self.on_pad
        ]
        places = [
            place
            for place in places
            if before.allows(place) and missing <= {*before.flips(place), *self.owed}
        ]
        turned = {*self._handled_at, *(self._flips - self.owed)}
        return max(
            reversed(places), key=lambda place: len(turned.intersection(before.flips(place))), default=None
        )

    def _believe(self, move: Place | Slide | None) -> None:
        before = self.record.position
        flips = set(before.flips(move)) if move else set()
        # What was turned for a move that no longer stands is owed a turn back.
        self.owed ^= self._flips ^ flips
        for cell in self.owed & flips & self._handled_at.keys():
            self.owed.remove(cell)
            del self._handled_at[cell]
        self._move, self.last_move, self._flips = move, move, flips
        self._position, self.draws = before.play(move) if move else before, before.stock > 0

    def _close_if_done(self) -> bool:
        """With an empty stock the next lift is a slide, so a turn cannot wait for the next player."""
        if self.owed or (self._position.stock and not self._position.over):
            return False
        closes = self._lies_there()
        if closes:
            self._close()
        if self.record.position.over and not self.finished:
            self._finish()
        return closes

    def _close(self) -> None:
        if self._move:
            self.record.add(self._move)
            # People straighten the tiles that they have just played.
            for cell in (self._move.stop, *self._flips):
                self._handled_at.pop(cell, None)
        self._move, self._flips, self._tapped_at = None, set(), {}

    # Prompts

    def spots(self) -> list[Cell]:
        """Where the tile in hand may go."""
        if self._lies_there():
            return []
        before = self.record.position
        _, missing = self._differences(before)
        spots = []
        if len(missing - self.owed) == 1:
            spots = [slide.stop for slide in before.legal_slides() if slide.start in missing - self.owed]
        if not spots and self._tapped_at:
            tile = next(reversed(self._tapped_at))
            spots = before.spots(tile)
            spots = spots if spots and before.allows(Place(tile, spots[0])) else []
        return [cell for cell in spots if is_within(cell, self.board.grid.size)]

    def wants_tap(self) -> bool:
        """Whether a tile was put down that the board cannot name."""
        return any(site in self._put_at for site in self._wrong) and not self.spots()

    def _guide(self) -> dict[str, Prompt]:
        flips = {str(cell): Prompt.FLIP for cell in self.owed}
        return {str(cell): Prompt.LEGAL for cell in self.spots()} | flips

    def _misplaced(self) -> list[str]:
        extra, missing = self._differences(self._position)
        missing -= self.owed
        if len(missing) == 1 and not extra and self._is_moving(*missing):
            return []
        if self._move and self._move.stop in self.spots():
            missing.discard(self._move.stop)
        return [str(cell) for cell in (*extra[-1:], *sorted(missing)[:1])]

    def _is_moving(self, cell: Cell) -> bool:
        """Whether the tile from there has somewhere to slide."""
        return not self._move and any(slide.start == cell for slide in self._position.legal_slides())
