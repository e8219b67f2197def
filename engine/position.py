"""The one interface that every game has, and the events that both games share."""

from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, Self

from msgspec import Struct

from jungleboard.engine.errors import Illegal

MIN_PLAYERS = 2
MAX_PLAYERS = 4


class Event(Struct, frozen=True):
    """One line of a record, which `str` gives: a move, a roll, a shown tile or a house rule."""


class Action(Event, frozen=True):
    """What a player does in a turn."""


class Rule(Event, frozen=True):
    name: str
    value: str

    def __str__(self) -> str:
        return f"rule {self.name} {self.value}"


class Pass(Action, frozen=True):
    def __str__(self) -> str:
        return "pass"


class Position(Struct, frozen=True):
    """A game at one moment. It never changes: `play` gives the next one. Seats count from 1."""

    game: ClassVar[str]
    usual_rules: ClassVar[dict[str, str]]  # each house rule's name and default

    over: bool = False
    winners: tuple[int, ...] = ()
    turns: int = 0  # how many have ended

    def set_up(self, players: int, chance: Random) -> list[Event]:
        """The events that begin a game for so many players."""
        raise NotImplementedError

    @classmethod
    def parse(cls, words: list[str]) -> Event:
        raise NotImplementedError

    @property
    def players(self) -> int:
        raise NotImplementedError

    @property
    def to_move(self) -> int | None:
        raise NotImplementedError

    def playing_as(self, seat: int) -> str:
        """A player's marker, or their hut's colour."""
        raise NotImplementedError

    def legal(self) -> Sequence[Event]:
        """The moves that may come next, once each."""
        raise NotImplementedError

    def turn_moves(self) -> Sequence[Event]:
        """Those of them that are the mover's turn."""
        return self.legal()

    def claims(self) -> dict[int, Event]:
        """The others: how each seat may take the turn for itself. In a tie the first of them does."""
        return {}

    def chance(self, source: Random) -> Event | None:
        """The roll or the drawn tile that the mover is waiting for, if any."""
        raise NotImplementedError

    def play(self, event: Event) -> Self:
        """The position after the event. Raises `Illegal`, naming the rule."""
        raise NotImplementedError

    def play_at_random(self, source: Random) -> Self:
        """The position after any chance that is due and one legal move, each as likely.

        It is for playouts, so a game may skip the listing and the checks. The game must be under way.
        """
        position = self
        while event := position.chance(source):
            position = position.play(event)
        return position.play(source.choice(position.legal()))

    def seen_by(self, seat: int) -> Self:
        """Without anything that is hidden from that player."""
        return self

    def in_view(self) -> dict[str, Any]:
        """What everyone at the table can see, as JSON values."""
        return {"game": self.game, "over": self.over, "winners": list(self.winners), "to_move": self.to_move}

    def describe(self) -> dict[str, Any]:
        """What `replay --json` prints."""
        return self.in_view() | {"legal": sorted(map(str, self.legal()))}

    def allows(self, event: Event) -> bool:
        try:
            self.play(event)
        except Illegal:
            return False
        return True

    def check_seat(self, seat: int) -> None:
        if not 1 <= seat <= self.players:
            raise Illegal(f"there is no seat {seat}: seats count from 1 in the order of the 'player' lines")

    def check_room(self) -> None:
        if self.players == MAX_PLAYERS:
            raise Illegal(f"at most {MAX_PLAYERS} can play")

    def check_company(self) -> None:
        if self.players < MIN_PLAYERS:
            raise Illegal(f"a game needs at least {MIN_PLAYERS} players: add a 'player' line for each")


def replaced(items: tuple[Any, ...], index: int, item: Any) -> tuple[Any, ...]:
    copy = [*items]
    copy[index] = item
    return (*copy,)
