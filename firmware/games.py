"""Each game's referee and picture. Nothing else in the firmware knows which game is on."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from jungleboard.engine import Position, Record, new_game
from jungleboard.firmware.fever.picture import fever_picture
from jungleboard.firmware.fever.referee import FeverReferee
from jungleboard.firmware.light import FAINT, PROMPT_LIGHTS, Light, Picture
from jungleboard.firmware.race.picture import race_picture
from jungleboard.firmware.race.referee import RaceReferee
from jungleboard.firmware.referee import Referee
from jungleboard.hardware.board import COLOURS, Board, seat_light


class Game(NamedTuple):
    referee: type[Referee[Any]]
    picture: Callable[[Any], Picture]


GAMES = {"fever": Game(FeverReferee, fever_picture), "race": Game(RaceReferee, race_picture)}


def new_board_game(game: str, players: int, board: Board, chance: Random) -> Record[Position]:
    return new_game(game, players, chance, GAMES[game].referee.board_rules(board))


def check_playable(position: Position, board: Board) -> None:
    GAMES[position.game].referee.check_playable(position, board)


def picture_of(referee: Referee[Position] | None) -> Picture:
    if referee is None:
        return {seat_light(colour): Light(colour, FAINT) for colour in COLOURS}
    prompts = {site: PROMPT_LIGHTS[prompt] for site, prompt in referee.prompts().items()}
    return GAMES[referee.record.position.game].picture(referee) | prompts
