"""The routes for past games."""

from starlette.requests import Request
from starlette.responses import Response

from jungleboard.engine import GameError, Position, Record, read_record
from jungleboard.engine.position import Action
from jungleboard.engine.race.events import Roll, Touch
from jungleboard.engine.secrecy import public_record
from jungleboard.engine.words import decode, parse_number
from jungleboard.firmware.desk.view import View, game_view, layout, pieces_view
from jungleboard.firmware.games import check_playable
from jungleboard.firmware.saved import replayed, seats_of
from jungleboard.firmware.store.store import Store
from jungleboard.firmware.web.counter import Counter, as_file, as_json, read, read_bytes
from jungleboard.firmware.web.playing import Act
from jungleboard.firmware.web.refusal import Refusal

LISTED = 10  # games at a time
MAX_IMPORT_KB = 64  # a long race has 20
LAST_NUMBER = 10**9


def _number(text: str) -> int:
    return parse_number(text, "a game's number", 0, LAST_NUMBER)


def _game(store: Store, number: int) -> tuple[Record[Position], tuple[str, ...]]:
    text = store.record(number)
    if text is None:
        raise Refusal(404, "no-such-game")
    record = read_record(text)
    return record, tuple(store.seats(number)) or seats_of(record.position)


async def games(counter: Counter, request: Request) -> Response:
    before = _number(request.query_params.get("before", str(LAST_NUMBER)))

    def listed(store: Store) -> list[View]:
        views = []
        for number, started in store.latest(before, LISTED):
            try:
                views.append(game_view(*_game(store, number)) | {"number": number, "started": started})
            except GameError:
                continue  # one damaged game must not hide the others
        return views

    return as_json(await counter.in_store(listed))


async def export(counter: Counter, request: Request) -> Response:
    number = _number(request.path_params["number"])
    text = await counter.in_store(lambda store: str(public_record(_game(store, number)[0])))
    return as_file(text, f"game-{number}.txt")


async def replay(counter: Counter, request: Request) -> Response:
    """The table before the first move or roll, which is step 0, and after each."""
    number, step = _number(request.path_params["number"]), _number(request.path_params["step"])

    def view(store: Store) -> View:
        whole, seats = _game(store, number)
        events = public_record(whole).events
        moves = [
            at
            for at, event in enumerate(events)
            if isinstance(event, Action | Roll) and not isinstance(event, Touch)
        ]
        if step > len(moves):
            raise Refusal(404, "no-such-game", f"Its last step is {len(moves)}.")
        record = replayed(whole, events[: [*moves, len(events)][step]])
        game = game_view(record, seats)
        for seat, name in whole.names.items():
            game["players"][seat - 1]["name"] = name
        pieces = pieces_view(layout(record, counter.board, set()))
        return {"steps": len(moves), "game": game | {"number": number}, "pieces": pieces}

    return as_json(await counter.in_store(view))


async def take_in(counter: Counter, request: Request) -> Response:
    text = decode(await read_bytes(request, "application/octet-stream", MAX_IMPORT_KB))

    def playable(store: Store) -> Record[Position]:
        try:
            record = read_record(text)
            check_playable(record.position, counter.board)
        except GameError as error:
            raise Refusal(422, "bad-line" if error.line else "bad-record", error, error.line) from None
        return record

    record = await counter.in_store(playable)
    number = await counter.on_loop(lambda loop, now: loop.shelve(record, now))
    await counter.until_stored()  # or that number could still be another game's
    return as_json({"number": number}, 201)


async def go_on(counter: Counter, request: Request) -> Response:
    """As a new game, so that the old one stays as it is."""
    number, asked = _number(request.path_params["number"]), await read(request, Act)
    record, seats = await counter.in_store(lambda store: _game(store, number))
    if record.position.over:
        raise Refusal(409, "is-over")
    check_playable(record.position, counter.board)
    async with counter.acting(asked.step):
        await counter.on_loop(lambda loop, now: loop.start(record, seats, now))
    return as_json({"step": counter.step}, 201)
