"""Scripted scenes: a record, a line `---`, and then what hands do."""

from collections import deque
from random import Random
from typing import Any, NamedTuple

from jungleboard.engine import Illegal, Position, Record, Unreadable
from jungleboard.engine.errors import at_line
from jungleboard.engine.fever.tiles import parse_tile
from jungleboard.engine.race.events import parse_roll
from jungleboard.engine.race.rules import Race
from jungleboard.engine.record import read_lines
from jungleboard.engine.words import (
    misworded,
    numbered_lines,
    parse_choice,
    parse_colour,
    parse_number,
    quoted,
)
from jungleboard.firmware.games import check_playable
from jungleboard.hardware.board import COLOURS, Board, Button
from jungleboard.sim.eyes import Sight
from jungleboard.sim.headless import HeadlessRig
from jungleboard.sim.rig import Acts
from jungleboard.sim.tabletop import MONKEY, FigurePiece, Piece, Tabletop, TilePiece

ACTION = 0.2  # seconds
TAP = 0.5
HOLD = 2.0
AFTERWARDS = 3.0
MAX_WAIT_MS = 86_400_000

_SEAT_BUTTONS = {name: name for name in ("go", "snap", "help")}
_EXAMPLES = {
    "lift": "lift track-7",
    "put": "put 1,0",
    "away": "away",
    "take": "take red-lion/blue-bird",
    "tap": "tap red-lion/blue-bird",
    "lay": "lay red-lion/blue-bird",
    "turn": "turn",
    "press": "press 1 go",
    "hold": "hold menu",
    "dice": "dice 2 3 5 6",
    "wait": "wait 600",
}

Lines = list[tuple[int, list[str]]]


class SceneEnd(NamedTuple):
    position: Position | None  # what the board believes
    record: list[str]
    prompts: dict[str, str]
    sight: Sight

    def describe(self) -> dict[str, Any]:
        no_game: dict[str, Any] = {"game": None, "over": False, "winners": [], "to_move": None, "legal": []}
        return (self.position.describe() if self.position else no_game) | {
            "record": self.record,
            "prompts": self.prompts,
        }


class LoadedDice(Random):
    """The board's source of chance, with the next roll fixed."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.next: deque[int] = deque()

    def randint(self, a: int, b: int) -> int:
        return self.next.popleft() if self.next else super().randint(a, b)


def run_script(text: str, board: Board, seed: int = 0) -> SceneEnd:
    record, actions = _read(text, board)
    dice = LoadedDice(seed)
    with HeadlessRig(board, record, dice) as rig:
        hands = ScriptedHands(rig.tabletop, _seats(record), dice)
        rig.wait(1.0)  # the board has been on for a moment
        for number, words in actions:
            with at_line(number):
                rig.act(hands.do(words))
        rig.wait(AFTERWARDS)
        referee = rig.loop.referee
        if referee is None:
            return SceneEnd(None, [], {}, rig.look())
        prompts = {site: str(prompt) for site, prompt in sorted(referee.prompts().items())}
        return SceneEnd(referee.position, referee.lines, prompts, rig.look())


def _read(text: str, board: Board) -> tuple[Record[Position] | None, Lines]:
    lines = list(numbered_lines(text))
    # Any run of dashes, since mail programs make one long dash of three.
    divider = next((index for index, (_, words) in enumerate(lines) if not "".join(words).strip("-")), None)
    if divider is None:
        error = Unreadable(
            "a script is a record, a line '---' and then what hands do, and the '---' is missing"
        )
        error.line = lines[-1][0] if lines else None
        raise error
    if divider == 0:
        return None, lines[1:]
    record = read_lines(lines[:divider])
    with at_line(lines[divider][0]):
        check_playable(record.position, board)
    return record, lines[divider + 1 :]


def _seats(record: Record[Position] | None) -> list[str]:
    """Where each player sits."""
    if record is None:
        return list(COLOURS)
    position = record.position
    return list(map(str, position.colours) if isinstance(position, Race) else COLOURS[: position.players])


class ScriptedHands:
    def __init__(self, tabletop: Tabletop, seats: list[str], dice: LoadedDice) -> None:
        self._tabletop, self._seats, self._dice = tabletop, seats, dice
        self._held: dict[Piece, str | None] = {}  # each with the site that it came from, the latest last

    def do(self, words: list[str]) -> Acts:
        match words:
            case ["wait", ms]:
                yield parse_number(ms, "a wait, in milliseconds,", 0, MAX_WAIT_MS) / 1000
            case ["press" | "hold" as how, *button] if len(button) == 2 or button == ["menu"]:
                yield from self._push(self._button(button), HOLD if how == "hold" else ACTION / 2)
            case ["tap" | "lay" as how, tile]:
                piece = self._take(tile)
                self._tabletop.lay_on_pad(piece)
                if how == "tap":
                    yield TAP
                    self._tabletop.take_from_pad(piece)
                yield ACTION
            case ["turn"]:
                yield from self._turn()
            case _:
                self._do_at_once(words)
                yield ACTION

    def _do_at_once(self, words: list[str]) -> None:
        match words:
            case ["lift", site]:
                own = self._tabletop.board.site_named[self._site(site)]
                self._held[self._tabletop.lift(site)] = own
            case ["put", site]:
                self._tabletop.put(self._site(site), self._let_go(self._latest()))
            case ["put", site, "from", "box"]:
                self._tabletop.put(self._site(site), FigurePiece(MONKEY))
            case ["put", site, "from", origin]:
                self._tabletop.put(self._site(site), self._let_go(self._lifted_from(origin)))
            case ["away"]:
                self._let_go(self._latest())
            case ["take", tile]:
                self._take(tile)
            case ["dice", red, *dice] if len(dice) == 3:
                roll = parse_roll(red, dice)
                self._dice.next = deque((roll.red, *roll.dice))
            case _:
                raise misworded(words, _EXAMPLES)

    def _site(self, name: str) -> str:
        if name not in self._tabletop.board.site_named:
            raise Unreadable(
                f"this board has no site {quoted(name)}; name one like 1,0, track-7, nest-red-1 or den"
            )
        return name

    def _latest(self) -> Piece:
        if not self._held:
            raise Illegal("no piece is in hand; lift, take or tap one first")
        return next(reversed(self._held))

    def _lifted_from(self, site: str) -> Piece:
        own = self._tabletop.board.site_named[self._site(site)]
        for piece, origin in reversed(self._held.items()):
            if origin == own:
                return piece
        raise Illegal(f"no piece from {site} is in hand; lift it first")

    def _let_go(self, piece: Piece) -> Piece:
        self._tabletop.take_from_pad(piece)
        del self._held[piece]
        return piece

    def _take(self, word: str) -> TilePiece:
        piece = self._tabletop.loose_tile(parse_tile(word))
        self._held[piece] = self._held.pop(piece, None)
        return piece

    def _turn(self) -> Acts:
        piece = self._latest()
        if not isinstance(piece, TilePiece):
            raise Illegal("only a tile can be turned over")
        was_on_pad = piece in self._tabletop.on_pad
        self._tabletop.take_from_pad(piece)
        yield ACTION / 2
        piece.turn()
        if was_on_pad:
            self._tabletop.lay_on_pad(piece)
        yield ACTION / 2

    def _button(self, words: list[str]) -> Button:
        if words == ["menu"]:
            return Button("menu")
        seat, name = words[0], parse_choice(words[1], "a seat's button", _SEAT_BUTTONS)
        if seat[0].isalpha():
            return Button(name, str(parse_colour(seat)))
        return Button(name, self._seats[parse_number(seat, "a player", 1, len(self._seats)) - 1])

    def _push(self, button: Button, seconds: float) -> Acts:
        self._tabletop.push(button, True)
        yield seconds
        self._tabletop.push(button, False)
        yield ACTION / 2
