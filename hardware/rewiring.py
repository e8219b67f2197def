"""Boards that are made from another: wired differently, or cut down to a test piece."""

from collections.abc import Mapping

from msgspec.structs import replace

from jungleboard.hardware.board import NORTH, PAD, SOUTH, Board, Switch, hall_of, rack_lights, seat_light


def with_switches(board: Board, moved: Mapping[str, Switch]) -> Board:
    cell = dict(board.switches()) | dict(moved)
    return replace(
        board,
        sites={
            name: replace(site, switch=cell[name], north=cell.get(hall_of(name)))
            for name, site in board.sites.items()
        },
        seats={
            colour: replace(seat, **{name: cell[f"{colour}-{name}"] for name in ("go", "snap", "help")})
            for colour, seat in board.seats.items()
        },
        pad=replace(board.pad, north=cell[NORTH], south=cell[SOUTH]),
        buttons=replace(board.buttons, menu=cell["menu"]),
    )


def with_lights(board: Board, moved: Mapping[str, int]) -> Board:
    led = dict(board.lights()) | dict(moved)
    return replace(
        board,
        sites={name: replace(site, led=led[name]) for name, site in board.sites.items()},
        seats={
            colour: replace(seat, led=led[seat_light(colour)], rack=tuple(map(led.get, rack_lights(colour))))
            for colour, seat in board.seats.items()
        },
        pad=replace(board.pad, led=led[PAD]),
    )


def with_chain_reversed(board: Board) -> Board:
    return with_lights(board, {name: board.led_count - 1 - led for name, led in board.lights()})


def corner_piece(board: Board) -> Board:
    """The test piece: 3 x 3 sites from the top left, the pad and Menu. Only its chain is its own."""
    grid, size = board.grid.names, board.grid.size
    names = [
        grid[row * size + (2 - column if row == 1 else column)] for row in range(3) for column in range(3)
    ]
    sites = {name: replace(board.sites[name], led=led) for led, name in enumerate(names)}
    return replace(board, sites=sites, seats={}, pad=replace(board.pad, led=len(sites)))
