"""Whole games, and whether the board read them as they were played."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from jungleboard.engine import Position, Record, read_record
from jungleboard.firmware.games import new_board_game
from jungleboard.hardware.board import Board
from jungleboard.sim.eyes import Sight
from jungleboard.sim.hands.fever import FeverPlayers
from jungleboard.sim.hands.players import Players, Watcher
from jungleboard.sim.hands.race import RacePlayers
from jungleboard.sim.headless import HeadlessRig
from jungleboard.sim.rig import Rig

PLAYERS: dict[str, type[Players[Any]]] = {"fever": FeverPlayers, "race": RacePlayers}
_MOVES = ("place", "slide", "swap", "pass", "monkey", "tiger")


@dataclass(frozen=True)
class Outcome:
    record: Record[Position]  # the board's
    finished: bool
    misread: bool
    stuck: str | None
    last_sight: Sight

    @property
    def moves(self) -> int:
        return sum(line.startswith(_MOVES) for line in self.record.lines)


def sources(seed: int, number: int = 0) -> tuple[Random, Random]:
    """Chance for the board and for the players. They share none, and no game depends on those before it."""
    return Random(f"board {seed} {number}"), Random(f"players {seed} {number}")


def play_games(
    game: str, players: int, board: Board, seed: int, count: int, watcher: Watcher | None = None
) -> Iterator[Outcome]:
    for number in range(count):
        dice, whim = sources(seed, number)
        record = new_board_game(game, players, board, dice)
        with HeadlessRig(board, record, dice) as rig:
            outcome = play(rig, record, whim, watcher)
        yield outcome


def play(rig: Rig, record: Record[Position], whim: Random, watcher: Watcher | None = None) -> Outcome:
    players = PLAYERS[record.position.game](record, rig.tabletop, rig.look, whim)
    rig.act(players.play(watcher))
    referee = rig.loop.referee
    assert referee is not None
    believed, played = _after_each_turn(referee.record), _after_each_turn(players.account)
    # The players may be one turn ahead, with a turn that the board still holds open.
    agree = believed == played or (not players.account.position.over and believed == played[:-1])
    return Outcome(
        record=read_record("\n".join(referee.lines)),
        finished=referee.finished and players.account.position.over,
        misread=players.pieces_differ or not agree,
        stuck=players.stuck,
        last_sight=rig.look(),
    )


def _after_each_turn(record: Record[Position]) -> list[dict[str, Any]]:
    replay, views = Record(type(record.position)()), list[dict[str, Any]]()
    for event in record.events:
        replay.add(event)
        if replay.position.turns > len(views):
            views.append(replay.position.in_view())
    return views
