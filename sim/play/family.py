"""The people at the simulated table, and what the page can ask of them."""

from random import Random

from jungleboard.engine.bots.levels import LEVELS, looks
from jungleboard.engine.fever.events import Place, Show
from jungleboard.engine.fever.rules import Fever
from jungleboard.engine.fever.tiles import Tile
from jungleboard.engine.race.events import TIGER
from jungleboard.engine.race.rules import HUT_SPACE
from jungleboard.firmware.desk.view import View, layout, pieces_view
from jungleboard.firmware.evening.orders import Refused
from jungleboard.firmware.fever.rack import Rack
from jungleboard.firmware.saved import SavedGame
from jungleboard.hardware.board import COLOURS, NESTS, TRACK
from jungleboard.sim.play.deal import hands_in
from jungleboard.sim.play.hand import LIFT, Hand, as_believed
from jungleboard.sim.realtime import RealTimeRig
from jungleboard.sim.rig import Acts
from jungleboard.sim.tabletop import FigurePiece, TilePiece


def _faces(tiles: list[Tile]) -> list[Tile]:
    """Each both ways up, in the order by which the page names them."""
    return [up for tile in tiles for up in tile.either_way()]


class Family:
    def __init__(self, rig: RealTimeRig, secret: str) -> None:
        self.hand, self.table, self.desk = Hand(rig.tabletop), rig.tabletop, rig.desk
        self._rig, self._secret = rig, secret
        self.desk.does_chores = True

    def view(self) -> View:
        """The pieces where they really are. A tile from a hand is not shown."""
        held = self.hand.held
        in_the_air = {origin: piece for piece, origin in held if origin and origin not in self.table.pieces}
        pieces = {site: as_believed(piece) for site, piece in (self.table.pieces | in_the_air).items()}
        top = {"from": held[-1][1], "on_pad": held[-1][0] in self.table.on_pad} if held else None
        return {"pieces": pieces_view(pieces), "lifted": sorted(in_the_air), "held": top}

    def prompted(self, prompt: str) -> list[str]:
        return [site for site, shown in self.desk.view["prompts"].items() if shown == prompt]

    # Hands of tiles

    def dealt(self, game: SavedGame, player: int) -> list[Tile]:
        return hands_in(game.record.plus(*game.open), self._secret)[player - 1]

    def _tile_game(self) -> tuple[SavedGame, Fever]:
        game = self.desk.game
        if game and isinstance(fever := game.whole.position, Fever):
            return game, fever
        raise Refused("no-game")

    def tiles_of(self, player: int) -> list[Tile]:
        """Only a person's, and where several share the screen, only in that person's turn."""
        game, fever = self._tile_game()
        people = [number for number in range(1, fever.players + 1) if number not in game.record.bots]
        if player not in people or (len(people) > 1 and (player != fever.to_move or game.owed)):
            raise Refused("not-your-hand")
        loose = [
            piece.north_up for piece in self.table.tiles if piece not in list(self.table.pieces.values())
        ]
        return [tile for tile in self.dealt(game, player) if tile in loose or tile.turned() in loose]

    def hand_view(self, player: int) -> View:
        tiles, (_, fever) = self.tiles_of(player), self._tile_game()
        faces = _faces(tiles)
        held = next((piece.showing for piece, _ in self.hand.held if isinstance(piece, TilePiece)), None)
        fitting = [bool(fever.spots(up)) for up in faces]
        stuck = not any(fitting) and not fever.legal_slides()
        return {
            "faces": [{"tile": str(up), "fits": fits} for up, fits in zip(faces, fitting, strict=True)],
            "held": faces.index(held) if held in faces else None,
            "may_swap": stuck and fever.stock > 0 and not fever.swapped,
            "may_pass": stuck,
        }

    def bots_tile(self, game: SavedGame) -> Tile | None:
        """The one in the lit slot, with the lit colour up."""
        player = game.record.position.to_move
        lit = self._rig.look().tile_to_play(Rack(game.record, player).tiles, game.seats[player - 1])
        return lit[1] if lit else None

    # What they do

    def pick(self, face: int) -> Acts:
        """Of the mover's tiles, each both ways up. For a computer player, it is the one in the lit slot."""
        game, fever = self._tile_game()
        if not fever.to_move or game.owed or self.desk.view["phase"] != "playing":
            raise Refused("not-playing")
        if fever.to_move in game.record.bots and not self.desk.does_chores:
            tile = self.bots_tile(game) if game.record.position.to_move == fever.to_move else None
        else:
            faces = _faces(self.tiles_of(fever.to_move))
            tile = faces[face] if face < len(faces) else None
        if tile is None:
            raise Refused("nothing-there")
        yield from self.drop()
        self.hand.take(tile)
        if self.desk.does_chores:
            yield from self.hand.lay_on_pad()

    def pick_well(self) -> Acts:
        """The tile that `hard` would play, so that the board can give a hint for it."""
        _, fever = self._tile_game()
        player = fever.to_move or 0
        tiles, seen = self.tiles_of(player), fever.seen_by(player)
        for tile in tiles[len(seen.hands[player - 1].known) :]:
            seen = seen.play(Show(player, tile))
        move = LEVELS["hard"].plan(seen, player, seen.legal(), Random(0), looks(0))[0]
        if isinstance(move, Place):
            yield from self.pick(_faces(tiles).index(move.tile))
        else:
            yield from self.drop()

    def lift(self, site: str) -> Acts:
        if not self.table.piece_at(site):
            raise Refused("nothing-there")
        if self.desk.does_chores:
            yield from self.drop()
        yield from self.hand.lift(site)

    def put(self, site: str) -> Acts:
        piece, there = self.hand.top, self.table.piece_at(site)
        if isinstance(piece, FigurePiece) and piece.kind == TIGER and isinstance(there, FigurePiece):
            yield from self.hand.lift(site)
            yield from self.hand.put(site, piece)
            nests = [nest for nest in self._nests(there) if not self.table.piece_at(nest)]
            if self.desk.does_chores and nests:
                yield LIFT
                yield from self.hand.put(nests[0])
        else:
            yield from self.hand.put(self._landing(piece, site) if isinstance(piece, FigurePiece) else site)
        yield self.table.board.timing.quiet_ms / 1000 + 0.05  # so that the next wish meets the board's answer

    def _landing(self, figure: FigurePiece, site: str) -> str:
        """On its own hut's space or on the tiger, a monkey goes to its nest."""
        lit = [nest for nest in self._nests(figure) if nest in self.prompted("legal")]
        if not (lit and figure.colour and self.desk.does_chores):
            return site
        there = self.table.piece_at(site)
        at_its_hut = self.table.board.race_name(site) == TRACK[HUT_SPACE[COLOURS.index(figure.colour)]]
        return lit[0] if at_its_hut or (there and as_believed(there) == TIGER) else site

    def _nests(self, figure: FigurePiece) -> list[str]:
        return [self.table.board.site_named[nest] for nest in NESTS.get(figure.colour or "", ())]

    def drop(self) -> Acts:
        """Whatever is held goes back to where it came from."""
        game, was_on_pad = self.desk.game, bool(self.table.on_pad)
        lying = layout(game.whole, self.table.board, set()).values() if game else ()
        for piece, origin in reversed(self.hand.held):
            is_a_stray = isinstance(piece, TilePiece) and not {*piece.showing.either_way()} & {*lying}
            if origin and not is_a_stray and not self.table.piece_at(origin):
                yield from self.hand.put(origin, piece)
            elif isinstance(piece, TilePiece) and (is_a_stray or not origin):
                self.hand.let_go(piece)
        if was_on_pad:
            yield 0.12
