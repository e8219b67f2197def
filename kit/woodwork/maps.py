"""The way that the wires go under the carrier, seen from below as the maker sees it."""

from collections import defaultdict
from collections.abc import Iterator

from jungleboard.hardware.board import NORTH, SOUTH, Board
from jungleboard.kit.shapes import GREY, Box, Drawing, Line, Point, Ring, Shape, Text, beside, moved
from jungleboard.kit.woodwork.panel import Panel, panel_of
from jungleboard.kit.woodwork.sizes import BUTTON_HOLE, CELL

ROW_PEN, COLUMN_PEN, DATA_PEN, _PALE = "#c2410c", "#0b5cad", "#16703a", "#dddddd"


def matrix_map(board: Board) -> Drawing:
    panel = panel_of(board)
    places = panel.sites | panel.buttons | {NORTH: beside(panel.pad, 0, -11), SOUTH: beside(panel.pad, 0, 11)}
    places |= {hall: beside(panel.sites[site], 0, 9) for hall, site in board.site_over.items()}
    shapes: list[Shape] = []
    rows, columns = defaultdict(list), defaultdict(list)
    for name, (row, column) in sorted(board.switches(), key=lambda switch: switch[1]):
        at = places[name]
        if "," in name and name in board.sites:
            rows[row].append(beside(at, 14, -6))
            columns[column].append(beside(at, -14, 6))
        if name not in board.site_over:
            shapes.append(
                Text(beside(at, 0, -12 if name in panel.sites or name in panel.buttons else -6), name, 4)
            )
        shapes += [
            Text(beside(at, 6, 0), f"R{row}", 4.5, ROW_PEN),
            Text(beside(at, -6, 0), f"C{column}", 4.5, COLUMN_PEN),
        ]
    for pen, wires in ((ROW_PEN, rows), (COLUMN_PEN, columns)):
        shapes += [Line(tuple(points), pen) for points in wires.values()]
        shapes += [Ring(point, 1.6, pen, pen) for points in wires.values() for point in points]
    note = "Join all with the same R, and all with the same C, as is drawn for the grid. See wiring.csv."
    if board.matrix.test_row is not None:
        note += f" Each C ends in a fixed diode to R{board.matrix.test_row}."
    return _from_below(f"{board.name}: the matrix", note, panel, shapes)


def chain_map(board: Board) -> Drawing:
    panel = panel_of(board)
    chain = sorted(board.lights(), key=lambda light: light[1])
    shapes: list[Shape] = [Line(tuple(panel.lights[name] for name, _ in chain), DATA_PEN, "chain")]
    for name, led in chain:
        at = panel.lights[name]
        shapes += [Ring(at, 11, DATA_PEN, "#ffffff" if led else "#ffd83d"), Text(at, str(led), 4.5, DATA_PEN)]
        shapes.append(Text(beside(at, 0, -20 if name in panel.sites else -9), name, 4, GREY))
    note = "Data enters at LED 0, and goes from DOUT to DIN. Each row takes 5 V and GND from a bus."
    return _from_below(f"{board.name}: the LED chain", note, panel, shapes)


def _outlines(panel: Panel) -> Iterator[Shape]:
    yield panel.outline
    yield from (Box(at, CELL, CELL, 3, _PALE) for at in panel.sites.values())
    yield from (Ring(at, BUTTON_HOLE, _PALE) for at in panel.buttons.values())
    yield Box(panel.pad, 44, 46, 0, _PALE)


def _from_below(title: str, note: str, panel: Panel, shapes: list[Shape]) -> Drawing:
    (x, y), width, height = panel.outline[:3]
    top: Point = (-x - width / 2, y - height / 2)
    size = width / 80
    heading = [
        Text(beside(top, 0, -3.6 * size), f"{title}, SEEN FROM BELOW", 1.6 * size, anchor="start"),
        Text(beside(top, 0, -1.5 * size), note, size, anchor="start"),
    ]
    frame = Box((-x, y - 2 * size), width + 4 * size, height + 8 * size, fill="#ffffff")
    return Drawing(
        title, frame, [*heading, *moved([*_outlines(panel), *shapes], (0, 0), mirrored=True)], size / 10
    )
