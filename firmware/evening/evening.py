"""Which phase the board is in. Every change from one to another is here."""

from math import inf
from typing import Any

from msgspec.structs import replace

from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.tiles import Tile
from jungleboard.firmware.evening.lobby import HOMES, MIDDLE, Lobby, is_race_set_up
from jungleboard.firmware.evening.recovery import Recovery, Why
from jungleboard.firmware.evening.undo import standing, taken_back
from jungleboard.firmware.games import referee_of
from jungleboard.firmware.phase import Phase, Room
from jungleboard.firmware.prompts import Cue
from jungleboard.firmware.referee import Referee
from jungleboard.firmware.saved import SavedGame
from jungleboard.firmware.senses.sensed import Hold, Lift, OnPad, Press, Put, Sensed
from jungleboard.firmware.settings import house_rules

DIM_AFTER = 300.0  # seconds alone
JUST_RESUMED = 3.0  # seconds in which Menu still means "go on", after a pause has ended by itself


class Evening:
    def __init__(self, room: Room, last: SavedGame | None, now: float) -> None:
        self.room = room
        self.ended: Referee[Any] | None = None  # a finished game, shown until its pieces are cleared away
        self.dimmed = self.shut_down = False
        self._last = last  # the latest game, while the lobby is on
        self._dims_at = now + DIM_AFTER
        self._resumed_at = -inf
        self.phase: Phase
        if last is None or last.put_away:
            self.phase = Lobby(room)
            return
        self.phase = Recovery(last, room, Why.MISMATCH, now)
        if last.record.position.over and not self.phase.done:
            self._wait(last)
        self._move_on(now, handled=True)
        room.cues.clear()

    @property
    def game(self) -> SavedGame | None:
        """The latest game, be it on, over or put away."""
        if not isinstance(self.phase, Referee | Recovery):
            return self._last
        sites = self.room.sites
        return replace(
            self.phase.saved(), doubted={site: site in sites.taken for site in sorted(sites.doubted)}
        )

    @property
    def in_play(self) -> SavedGame | None:
        """The game that the lights are about."""
        return None if isinstance(self.phase, Lobby) and not self.ended else self.game

    @property
    def due(self) -> float:
        return min(self.phase.due, self.room.sites.due, inf if self.dimmed else self._dims_at)

    def tick(self, now: float) -> None:
        self.dimmed = now >= self._dims_at
        while now >= self.room.sites.due:
            if edge := self.room.sites.calmed(now):
                self._answer(edge, now)
        self.phase.tick(now)
        self._move_on(now, handled=False)

    def sense(self, sensed: Sensed, now: float) -> None:
        if isinstance(sensed, OnPad):
            self.room.on_pad = sensed.tile
            self.room.last_on_pad = sensed.tile if isinstance(sensed.tile, Tile) else self.room.last_on_pad
        if believed := self.room.sites.read(sensed, now) if isinstance(sensed, Lift | Put) else sensed:
            self._answer(believed, now)

    def _answer(self, sensed: Sensed, now: float) -> None:
        self.dimmed, self._dims_at = False, now + DIM_AFTER
        just_resumed, self._resumed_at = now < self._resumed_at + JUST_RESUMED, -inf
        if isinstance(self.phase, Referee) and isinstance(sensed, Press) and sensed.button == "menu":
            self.phase.look(now)  # at a move that has not had its quiet moment
        match self.phase, sensed, self.game:
            case _, Hold("menu"), _:
                self.shut_down = True
            case Referee(), Press("menu"), SavedGame() as game if not just_resumed:
                self.phase = Recovery(game, self.room, Why.PAUSE, now)
            case Recovery() as recovery, Press("menu"), _:
                recovery.why = Why.PAUSE if recovery.why is Why.UNDO else Why.MISMATCH
            case Lobby(), Press("menu"), SavedGame() as game if not game.record.position.over:
                self.phase = Recovery(replace(game, put_away=False), self.room, Why.MISMATCH, now)
                self._move_on(now, handled=False)
                return
            case Recovery(why=Why.PAUSE | Why.MISMATCH), Hold("help"), SavedGame() as game:
                self._wait(replace(game, put_away=True))
                self.room.cues.append(Cue.GOOD)
            case _, Hold("help"), SavedGame() as game if self.in_play:
                self._undo(game, now)
            case phase, _, _:
                phase.sense(sensed, now)
        self._move_on(now, handled=isinstance(sensed, Lift | Put | Press))

    def _move_on(self, now: float, handled: bool) -> None:
        """`handled` is whether the pieces may have been set up afresh."""
        match self.phase, self.game:
            case Lobby(started=(record, seats)), last:
                rules = house_rules(self.room.settings, record.position.game)
                self._take_up(SavedGame(last.number + 1 if last else 1, record, seats, rules), now)
            case Lobby() as lobby, SavedGame() as last if handled:
                if lobby.joined or self._is_afresh(last):
                    self.ended = None
                elif self._is_being_put_back(last):
                    self.phase = Recovery(last, self.room, Why.MISMATCH, now)
            case Recovery() as recovery, SavedGame() as game if recovery.done:
                self.phase = referee_of(recovery.position)(recovery.saved(), self.room, now)
                self._resumed_at = now if recovery.mended_in_a_pause else -inf
                self.room.cues.append(Cue.YOUR_TURN)
            case Recovery() as recovery, SavedGame() as game:
                if handled and recovery.correction and recovery.why is not Why.UNDO and self._is_afresh(game):
                    self._wait(game)
                return
            case Referee() as referee, SavedGame() as game if referee.finished:
                self._wait(game)
                self.ended = referee
                self.room.cues.append(Cue.WON)
                return
            case Referee() as referee, _ if referee.swept:
                self.phase = Recovery(referee.settled, self.room, Why.MISMATCH, now)
                self._move_on(now, handled=True)
                return
            case Referee() as referee, _:
                referee.take_in_settings()
                return
            case _:
                return
        if not isinstance(self.phase, Lobby):
            self._move_on(now, handled=False)

    def _take_up(self, game: SavedGame, now: float) -> None:
        self.ended, self.phase = None, Recovery(game, self.room, Why.MISMATCH, now)
        self._move_on(now, handled=False)
        if isinstance(self.phase, Referee):
            self.phase.open_with(now)

    def _wait(self, last: SavedGame) -> None:
        self._last, self.phase = replace(last, doubted={}), Lobby(self.room)

    def _undo(self, game: SavedGame, now: float) -> None:
        position = game.whole.position
        taken = referee_of(position).names(self.room.sites.taken, self.room.board)
        earlier = taken_back(game, taken)
        self.room.cues.append(Cue.GOOD if earlier else Cue.WRONG)
        if earlier:
            recovery = Recovery(earlier, self.room, Why.UNDO, now, standing(game, taken))
            before = recovery.position
            if isinstance(before, Fever) and isinstance(position, Fever) and before.stock > position.stock:
                recovery.returns_a_tile = game.seats[before.turns % before.players]
            self.ended, self.phase = None, recovery

    def _taken(self, game: SavedGame) -> set[str]:
        sites = self.room.sites
        return set(referee_of(game.record.position).names(sites.taken - sites.doubted, self.room.board))

    def _is_afresh(self, game: SavedGame) -> bool:
        board = self.room.board
        return not self._taken(game) or is_race_set_up(set(map(board.race_name, self.room.sites.taken)))

    def _is_being_put_back(self, game: SavedGame) -> bool:
        """Whether a piece has come back to where a cleared game had it, and no new game would."""
        position, board = game.whole.position, self.room.board
        if game.put_away or position.over:
            return False
        taken = self._taken(game)
        return any(
            site in taken and site != MIDDLE and board.race_name(board.site_named[site]) not in HOMES
            for site in referee_of(position).layout(position, taken)
        )
