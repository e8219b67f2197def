"""Takes back a turn, and never gives a new roll."""

from collections.abc import Collection

from msgspec.structs import replace

from jungleboard.engine import Position, Rule
from jungleboard.engine.fever.tiles import Tile
from jungleboard.engine.position import Action
from jungleboard.engine.race.events import Roll
from jungleboard.engine.record import Bot
from jungleboard.firmware.games import referee_of
from jungleboard.firmware.prompts import Layout
from jungleboard.firmware.saved import SavedGame, replayed


def standing(game: SavedGame, taken: Collection[str]) -> Layout:
    """The pieces that are known to be on the board, the way up that they really lie."""
    position = game.whole.position
    return {
        site: piece.turned() if isinstance(piece, Tile) and site in game.owed else piece
        for site, piece in referee_of(position).layout(position, taken).items()
        if site in taken and site not in game.stale
    }


def taken_back(game: SavedGame, taken: Collection[str]) -> SavedGame | None:
    """Without the last turn in which someone acted, or None if nobody has. A roll alone is no act."""
    whole = game.whole
    position: Position = type(whole.position)()
    began: dict[int, int] = {}  # by turn, the index of its first event
    cut = None
    for index, event in enumerate(whole.events):
        if isinstance(event, Action | Roll):
            began.setdefault(position.turns, index)
            cut = began[position.turns] if isinstance(event, Action) else cut
        position = position if isinstance(event, Bot) else position.play(event)
    if cut is None:
        return None
    dropped = whole.events[cut:]
    record = replayed(
        whole, [*whole.events[:cut], *(event for event in dropped if isinstance(event, Rule | Bot))]
    )
    now, wanted = standing(game, taken), referee_of(position).layout(record.position, taken)
    differ = {site for site in wanted if site in taken and now.get(site) != wanted[site]}
    owed = {
        site for site in differ if isinstance(piece := now.get(site), Tile) and piece.turned() == wanted[site]
    }
    return replace(
        game,
        record=record,
        open=(),
        owed=frozenset(owed),
        stale=frozenset(site for site in differ - owed if site in now or site in game.stale),
        again=(*(event for event in dropped if isinstance(event, Roll)), *game.again),
    )
