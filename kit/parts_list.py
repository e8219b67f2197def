"""What to buy, and how much of it the test piece needs. Prices are rough guesses, in US dollars."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from jungleboard.hardware.board import Board
from jungleboard.hardware.rewiring import corner_piece
from jungleboard.kit.electronics.circuit import Circuit
from jungleboard.kit.electronics.components import READER
from jungleboard.kit.woodwork import sizes
from jungleboard.kit.woodwork.cutting import cuts
from jungleboard.kit.woodwork.panel import panel_of

_A_SQUARE_METRE = {
    "birch plywood": 7,
    "opal acrylic": 18,
    "clear acrylic": 16,
    "tracing paper": 20,
}  # a mm thick


class Item(NamedTuple):
    what: str
    order: str
    dollars: float


def parts_list(board: Board) -> Iterator[Sequence[object]]:
    whole, piece = _needs(board), _needs(corner_piece(board))
    yield "part", "part number", "quantity", "for the test piece", "USD each", "USD in all"
    for item in whole | piece:
        count = whole[item] or piece[item]
        yield item.what, item.order, count, piece[item], f"{item.dollars:.2f}", f"{count * item.dollars:.2f}"


def cost(board: Board) -> float:
    return sum(item.dollars * count for item, count in (_needs(board) | _needs(corner_piece(board))).items())


def _needs(board: Board) -> Counter[Item]:
    is_whole, kinds = bool(board.seats), [part.kind for part in Circuit(board).parts]
    needs = Counter(Item(kind.what, kind.order, kind.dollars) for kind in kinds)
    if READER not in kinds:
        needs.update(
            [
                Item(READER.what, READER.order, READER.dollars),
                Item("USB serial adapter, 3.3 V", "Adafruit 954", 10),
            ]
        )
    tiles, figures = (sizes.TILES, sizes.FIGURES) if is_whole else (sizes.TEST_TILES, 0)
    metres = ceil((len(board.sites) + len(board.site_over) * 2) * sizes.PITCH * 5 / 1000) + 8 * is_whole + 3
    screws = len(panel_of(board).screws)
    needs.update(
        {
            Item("Raspberry Pi 4, 2 GB; or a Pi 5 or Zero 2 W", "Raspberry Pi SC0193", 45): 1,
            Item("The Pi's own supply", "Raspberry Pi 15 W USB-C", 8): 1,
            Item("microSD card, 32 GB", "SanDisk SDSQQNR-032G", 9): 1,
            Item("Sealed supply for the LEDs, 5 V, 4 A, 2.1 mm plug", "Mean Well GST25E05-P1J", 15): 1,
            Item("Adapter for a SOT-23 part, for wiring by hand", "Adafruit 1230", 0.3): sum(
                "SOT-23" in kind.footprint for kind in kinds
            ),
            Item("Prototyping board for the controller", "Adafruit 1606", 7): 1,
            Item(
                "Magnet, 6 x 2 mm, N35 to N45, magnetised through its height", "supermagnete S-06-02-N", 0.25
            ): tiles + figures,
            Item("NFC sticker with a 25 mm ring antenna, empty in the middle", "NXP NTAG213", 0.25): tiles,
            Item("Wire, 0.2 mm2, a metre", "24 AWG", 0.15): metres,
            Item("Wire for the LEDs' bus, 0.75 mm2, a metre", "18 AWG", 0.5): 3 if is_whole else 1,
            Item("Brass spacer, M3 x 45 mm, with two brass screws", "M3 x 45 F-F", 0.6): screws,
            Item("Acrylic cement, and wood glue", "Acrifix 1R 0192", 12): 1,
        }
    )
    for cut in cuts(board):
        frame = cut.frame
        folder = "cut" if is_whole else "test-piece"
        what = f"{cut.material.capitalize()}, {cut.thickness:g} mm, for {folder}/{cut.name}"
        area = frame.width * frame.height / 1e6
        size = f"sheet of {ceil(frame.width)} x {ceil(frame.height)} mm"
        needs[Item(what, size, round(area * cut.thickness * _A_SQUARE_METRE[cut.material] + 0.5, 1))] = 1
    return needs
