"""What the page does for the players: flips, tidying up, and the computer's moves. It goes by the prompts."""

from collections import Counter

from jungleboard.engine.fever.rules import Fever
from jungleboard.firmware.desk.view import as_they_stand, layout
from jungleboard.firmware.prompts import Piece
from jungleboard.firmware.saved import SavedGame
from jungleboard.firmware.store.rows import Enrolled
from jungleboard.hardware.board import Button
from jungleboard.sim.play.family import Family
from jungleboard.sim.play.hand import as_believed
from jungleboard.sim.rig import Acts
from jungleboard.sim.tabletop import TilePiece, made_tiles

LOOK = 0.35  # seconds in which people see what is about to happen
READ = 1.6  # seconds that a mistake stays, so that its reason can be read


class Chores:
    def __init__(self, family: Family) -> None:
        self._family, self._hand, self._table, self._desk = family, family.hand, family.table, family.desk
        self._number: int | None = 0  # of the game whose pieces are out
        self._asked: object = None
        self._asked_at = 0.0

    def next(self, now: float) -> Acts:
        view, game = self._desk.view, self._desk.game
        asked = view["phase"], view["advice"], view["prompts"], game
        if asked != self._asked:
            self._asked, self._asked_at = asked, now
        waited, key = now - self._asked_at, view["advice"]["key"]
        if view["phase"] == "off":
            return
        # Three are done even with the chores off: there is no box, and nobody may see a bot's tiles.
        if (game.number if game else None) != self._number:
            self._number = game.number if game else None
            yield from self._bring_out_the_pieces(game)
        elif game and self._holds_a_swapped_tile(game):
            yield from self._family.drop()
        elif game and key in ("bot-draw", "bot-swap", "bot-stand") and not self._hand.held:
            yield from self._draw_for_the_bot(game) if waited >= LOOK or key == "bot-stand" else ()
        elif game and self._desk.does_chores:
            yield from self._follow_the_prompts(game, key, waited)

    def _bring_out_the_pieces(self, game: SavedGame | None) -> Acts:
        fever, table = game.record.position if game else None, self._table
        if isinstance(fever, Fever) and not fever.tiles.has_same_tiles(table.enrolled.values()):
            table.clear()
            table.tiles = made_tiles(fever.tiles, table.board)
            tiles = [Enrolled(tile, tag) for tag, tile in table.enrolled.items()]
            self._desk.ask(lambda loop, now: loop.take_tiles(tiles, now))
        yield from self._tidy_up(game)

    def _tidy_up(self, game: SavedGame | None) -> Acts:
        """Everything as the board has it. While it is mending, it must see each tile turned or exchanged."""
        if game is None:
            yield from self._hand.set_out({}, set())
        elif self._desk.view["phase"] == "mending":
            wanted = layout(game.whole, self._table.board, set(self._table.pieces))
            yield from self._hand.set_out(wanted, wanted.keys() & (game.owed | game.stale))
        else:
            yield from self._hand.set_out(self._as_they_stand(game), set())

    def _as_they_stand(self, game: SavedGame) -> dict[str, Piece]:
        return as_they_stand(game, self._table.board, set(self._table.pieces))

    def _holds_a_swapped_tile(self, game: SavedGame) -> bool:
        tiles = [
            piece.showing for piece, origin in self._hand.held if isinstance(piece, TilePiece) and not origin
        ]
        fever = game.record.position
        if not (tiles and isinstance(fever, Fever) and fever.swapped and fever.to_move):
            return False
        return not {*tiles[0].either_way()} & {*self._family.dealt(game, fever.to_move)}

    def _draw_for_the_bot(self, game: SavedGame) -> Acts:
        fever = game.whole.position
        assert isinstance(fever, Fever) and fever.to_move
        known = Counter(map(frozenset, fever.hands[fever.to_move - 1].known))
        for tile in self._family.dealt(game, fever.to_move):
            known[frozenset(tile)] -= 1
            if known[frozenset(tile)] < 0:
                self._hand.take(tile)
                yield from self._hand.tap()
                self._hand.let_go(self._hand.top)
                return

    def _follow_the_prompts(self, game: SavedGame, key: object, waited: float) -> Acts:
        family, hand = self._family, self._hand
        starts, stops, flips = map(family.prompted, ("from", "to", "flip"))
        if self._desk.view["phase"] == "mending":
            yield from self._tidy_up(game) if waited >= LOOK else ()
        elif family.prompted("wrong"):
            yield from self._take_back(game, key) if waited >= READ else ()
        elif hand.held:
            return
        elif flips:
            yield from hand.lift(flips[0])
            yield from hand.turn()
            yield from hand.put(flips[0])
        elif waited < LOOK:
            return
        elif key == "bot-rolls":
            yield from hand.push(Button("go", game.seats[(game.whole.position.to_move or 0) - 1]))
        elif key == "bot-place" and stops and (tile := family.bots_tile(game)):
            hand.take(tile)
            yield from family.put(stops[0])
        elif key == "bot-move" and starts:
            yield from hand.lift(starts[0])
            yield LOOK
            yield from family.put(next(iter(family.prompted("to")), starts[0]))
        elif waited >= READ and self._stands_out(game):
            yield from self._tidy_up(game)

    def _take_back(self, game: SavedGame, key: object) -> Acts:
        """A tile that went on a wrong spot is still the chosen one, as the lit spots say."""
        strays = [self._table.piece_at(site) for site in self._family.prompted("wrong")]
        yield from self._tidy_up(game)
        if key == "needs-prey" and isinstance(stray := next(iter(strays), None), TilePiece):
            self._hand.take(stray.showing)
            yield from self._hand.lay_on_pad()

    def _stands_out(self, game: SavedGame) -> bool:
        """Whether a piece glows in another's colour, as after a tile was lifted and taken for a flip."""
        pieces = {site: as_believed(piece) for site, piece in self._table.pieces.items()}
        wanted = self._as_they_stand(game)
        return pieces.keys() == wanted.keys() and pieces != wanted
