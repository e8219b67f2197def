"""Positions and results as plain text."""

from collections.abc import Callable
from typing import Any

from jungleboard.engine import Position
from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.window import Cell
from jungleboard.engine.race.events import SPACES
from jungleboard.engine.race.rules import HUT_SPACE, Race
from jungleboard.engine.words import Colour


def diagram(position: Position) -> str:
    lines = _DIAGRAMS[position.game](position)
    return "\n".join(line.rstrip() for line in (*lines, result(position)))


def result(position: Position) -> str:
    winners = " and ".join(_player(position, seat) for seat in position.winners)
    if position.to_move:
        return f"To move: {_player(position, position.to_move)}."
    if not winners:
        return "The game is drawn."
    return f"The winner is {winners}." if len(position.winners) == 1 else f"The winners are {winners}."


def _player(position: Position, seat: int) -> str:
    return f"seat {seat} ({position.playing_as(seat)})"


def _fever(fever: Fever) -> list[str]:
    lines = ["No tile lies on the table yet."]
    if fever.table:
        xs, ys = (range(min(values), max(values) + 1) for values in zip(*fever.table, strict=True))
        marks = {
            cell: str(tile.upper.colour)[0] + tile.upper.animal.name[0] for cell, tile in fever.table.items()
        }
        width = max(3, *(len(str(x)) + 1 for x in xs))
        lines = [" " * 5 + "".join(f"{x:>{width}}" for x in xs)]
        lines += [f"{y:>5}" + "".join(f"{marks.get(Cell(x, y), '.'):>{width}}" for x in xs) for y in ys]
        lines += ["", "r red, b blue, y yellow, w white; M mosquito, B bird, L lion, T tarzan"]
    for seat, hand in enumerate(fever.hands, 1):
        tiles = ", ".join([*map(str, hand.known), *["unknown"] * hand.unknown]) or "empty"
        group = len(fever.largest_group(seat))
        lines.append(f"{_player(fever, seat).capitalize()}: largest group {group}; hand {tiles}")
    return [*lines, f"Stock: {fever.stock}"]


def _race(race: Race) -> list[str]:
    seats = range(1, race.players + 1)
    figures = {space: str(race.colours[seat - 1]) for seat in seats for space in race.spaces(seat)}
    if race.tiger is not None:
        figures[race.tiger] = "TIGER"

    def space(number: int) -> str:
        hut = Colour(HUT_SPACE.index(number)).name[0] if number in HUT_SPACE else " "
        return f"{number:>2}{hut}[{figures.get(number, ''):^6}] "

    lines = ["".join(map(space, range(6)))]
    lines += [space(SPACES - row) + " " * 48 + space(5 + row) for row in range(1, 5)]
    lines += ["".join(map(space, range(15, 9, -1))), "", "R, B, Y and W mark the huts' spaces."]
    lines += [
        f"{_player(race, seat).capitalize()}: at home {race.at_home(seat)}, "
        f"coconuts {race.coconuts[seat - 1]} of {race.rules.coconuts}, crocodiles {race.crocodiles[seat - 1]}"
        for seat in seats
    ]
    lines.append(f"Pond: {race.pond}" + ("; the tiger is in its den" if race.tiger is None else ""))
    if race.moves_left:
        lines.append(f"Dice left: {', '.join(map(str, race.dice))}; moves left: {race.moves_left}")
    elif not race.over:
        lines.append("A roll is due.")
    return lines


_DIAGRAMS: dict[str, Callable[[Any], list[str]]] = {Fever.game: _fever, Race.game: _race}
