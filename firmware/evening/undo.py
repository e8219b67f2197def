"""Takes back a turn, and never gives a new roll."""

from collections.abc import Container

from msgspec.structs import replace

from jungleboard.engine import Position, Record, Rule
from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.tiles import Tile
from jungleboard.engine.position import Action
from jungleboard.engine.race.events import Roll, Snap
from jungleboard.engine.remarks import Remark
from jungleboard.firmware.evening.recovery import Recovery, Why
from jungleboard.firmware.games import pieces_of
from jungleboard.firmware.phase import Room
from jungleboard.firmware.prompts import Piece
from jungleboard.firmware.saved import SavedGame, replayed


def undo(game: SavedGame, room: Room, now: float, past_the_bots: bool = False) -> Recovery | None:
    """The way back to before the last turn in which someone acted, or None if nobody has."""
    whole = game.whole
    cut = _last_turns_start(whole, whole.bots if past_the_bots else ())
    if cut is None:
        return None
    dropped = whole.events[cut:]
    record = replayed(
        whole, [*whole.events[:cut], *(event for event in dropped if isinstance(event, Rule | Remark))]
    )
    pieces = pieces_of(whole.position, room.board)
    taken = pieces.names(room.sites.taken)
    standing = {
        site: _turned(piece) if site in game.owed else piece
        for site, piece in pieces.layout(whole.position, taken).items()
        if site in taken and site not in game.stale
    }
    wanted = pieces.layout(record.position, taken)
    differ = {site for site in standing.keys() & wanted.keys() if standing[site] != wanted[site]}
    owed = {site for site in differ if _turned(standing[site]) == wanted[site]}
    earlier = replace(
        game,
        record=record,
        open=(),
        owed=frozenset(owed),
        stale=frozenset(differ - owed) | game.stale.intersection(wanted),
        again=(*(event for event in dropped if isinstance(event, Roll)), *game.again),
    )
    recovery, before, after = (
        Recovery(earlier, room, Why.UNDO, now, standing),
        record.position,
        whole.position,
    )
    if isinstance(before, Fever) and isinstance(after, Fever) and before.stock > after.stock:
        player = before.turns % before.players
        recovery.returns_a_tile = None if player + 1 in record.bots else game.seats[player]
    return recovery


def _last_turns_start(record: Record[Position], skipped: Container[int]) -> int | None:
    """The index of its first event. A roll alone is no act, so it goes back with the turn before it."""
    position = type(record.position)()
    began: dict[int, int] = {}
    last = None
    for index, event in enumerate(record.events):
        if isinstance(event, Action | Roll):
            began.setdefault(position.turns, index)
            actor = event.seat if isinstance(event, Snap) else position.to_move
            last = began[position.turns] if isinstance(event, Action) and actor not in skipped else last
        position = position if isinstance(event, Remark) else position.play(event)
    return last


def _turned(piece: Piece) -> Piece:
    return piece.turned() if isinstance(piece, Tile) else piece
