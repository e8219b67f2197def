"""A record as everyone at the table may read it."""

from collections.abc import Iterable, Iterator
from typing import Any

from jungleboard.engine.fever.events import Show, Swap
from jungleboard.engine.position import Event
from jungleboard.engine.record import Record


def public_events(events: Iterable[Event]) -> Iterator[Event]:
    """Without the tiles that are in a hand, or went from one to the stock. It is still the same game."""
    return (Swap() if isinstance(event, Swap) else event for event in events if not isinstance(event, Show))


def public_record(record: Record[Any]) -> Record[Any]:
    """Once a game is over, it has no secrets."""
    return (
        record
        if record.position.over
        else Record(type(record.position)()).plus(*public_events(record.events))
    )
