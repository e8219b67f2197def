"""The tile game in light, beneath the prompts."""

from jungleboard.engine.fever.events import Place, Swap
from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.tiles import Tile
from jungleboard.firmware.fever.referee import FeverReferee
from jungleboard.firmware.light import (
    BREATHE,
    FAINT,
    PROMPT_LIGHTS,
    SLOW_BREATHE,
    STEADY,
    Light,
    Picture,
    ripple,
)
from jungleboard.firmware.referee import Prompt
from jungleboard.firmware.senses import NoTile
from jungleboard.hardware.board import COLOURS, PAD, rack_lights, seat_light

_GLOW = [Light(colour, FAINT) for colour in COLOURS]


def fever_picture(referee: FeverReferee) -> Picture:
    fever = referee.position
    # A reed cannot prove a flip, so each tile glows as the board believes it: a wrong one stands out.
    picture = {f"{x},{y}": _GLOW[tile.upper.colour] for (x, y), tile in fever.table.items()}
    if referee.finished:
        return picture | _ending(fever)
    flipping = bool(referee.owed) and referee.last_move is not None
    mover = (fever.turns - flipping) % fever.players
    picture[seat_light(COLOURS[mover])] = Light(str(fever.markers[mover].colour), SLOW_BREATHE)
    picture[PAD] = _pad(referee)
    return picture if flipping else picture | _draw_reminder(referee)


def _pad(referee: FeverReferee) -> Light:
    if isinstance(referee.on_pad, Tile):
        return Light("green" if referee.spots() else "red", STEADY)
    if referee.on_pad is NoTile.STRANGER:
        return PROMPT_LIGHTS[Prompt.WRONG]
    return Light("white", BREATHE if referee.wants_tap() else FAINT)


def _draw_reminder(referee: FeverReferee) -> Picture:
    fever, move = referee.position, referee.last_move
    if not isinstance(move, Place | Swap):
        return {}
    player = (fever.turns - isinstance(move, Place)) % fever.players
    light = Light("green", BREATHE) if referee.draws else Light("red", FAINT)
    return dict.fromkeys(rack_lights(COLOURS[player]), light)


def _ending(fever: Fever) -> Picture:
    if not fever.winners:
        return {seat_light(colour): Light("white", STEADY) for colour in COLOURS[: fever.players]}
    picture: Picture = {}
    for seat in fever.winners:
        colour = str(fever.markers[seat - 1].colour)
        lights = [
            *map(str, fever.largest_group(seat)),
            seat_light(COLOURS[seat - 1]),
            *rack_lights(COLOURS[seat - 1]),
        ]
        picture |= {name: Light(colour, ripple(place)) for place, name in enumerate(lights)}
    return picture
