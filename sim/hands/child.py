"""What children do in either game: make a mess, and mend it as the lights say."""

from abc import abstractmethod
from collections.abc import Generator
from functools import cached_property

from jungleboard.firmware.prompts import Prompt
from jungleboard.sim.eyes import Sight
from jungleboard.sim.hands import habits
from jungleboard.sim.hands.fingers import Fingers, colours_of
from jungleboard.sim.hands.players import P, Players, Stuck
from jungleboard.sim.rig import Acts
from jungleboard.sim.tabletop import Piece

Mending = Generator[float, None, bool]  # acts, and then whether there was anything to do

HALF_A_BLINK = 0.2
MOST_CORRECTIONS = 60


class Children(Players[P]):
    @cached_property
    def _fingers(self) -> Fingers:
        return Fingers(self._tabletop, self._whim)

    def _make_a_mess(self) -> Mending:
        """Whatever comes over them now. Returns whether it may have left something to mend."""
        fingers = self._fingers
        if fingers.does(habits.FIDGET):
            yield from fingers.fidget()
        if fingers.does(habits.KNOCK):
            yield from fingers.knock(self._whim.choice((1, 1, 1, 2, 3)))
        elif fingers.does(habits.SWEEP):
            yield from fingers.knock(self._whim.randint(5, 8))
        elif fingers.does(habits.OUT_OF_TURN):
            yield from self._play_out_of_turn()
        elif fingers.does(habits.MOVE_ANOTHERS):
            yield from self._move_anothers()
        else:
            return False
        return True

    def _mend(self) -> Acts:
        """One thing at a time, until the lights ask for nothing."""
        for _ in range(MOST_CORRECTIONS):
            yield from self._fingers.pause(0.35, 1.2)
            sight = self._look(closely=True)
            wanted: dict[str, str | None] = {}  # each empty site that blinks, and its colour in between
            if self._fingers.loose:
                yield HALF_A_BLINK
                wanted = self._blinking(sight, self._look(closely=True))
            if not (yield from self._mend_one(sight, wanted)):
                return
        raise Stuck("the corrections to end")

    def _blinking(self, *sights: Sight) -> dict[str, str | None]:
        return {
            site: other.colour(site)
            for one, other in (sights, sights[::-1])
            for site in one.board.sites
            if site not in one.pieces and _is_wrong(one, site)
        }

    def _mend_one(self, sight: Sight, wanted: dict[str, str | None]) -> Mending:
        fingers = self._fingers
        for site, colour in wanted.items():
            if fitting := [piece for piece in fingers.loose if colour in colours_of(piece)]:
                yield from self._put_back(site, fitting)
                return True
        for site in sight.pieces:
            if _is_wrong(sight, site):
                self._notice("a mistake")
                yield from fingers.lift(site)
                return True
        if fingers.loose:
            yield from self._get_rid_of(sight, next(reversed(fingers.loose)), list(wanted))
            return True
        return (yield from self._mend_the_rest(sight))

    def _put_back(self, site: str, fitting: list[Piece]) -> Acts:
        yield from self._fingers.put(site, fitting[-1])

    def _get_rid_of(self, sight: Sight, piece: Piece, wanted: list[str]) -> Acts:
        """No site asks for this piece by its colour: it goes where it glows, or where anything is lit."""
        free = [site for site in sight.board.sites if site not in sight.pieces]
        origin = self._fingers.loose[piece]
        legal = [site for site in free if sight.shows(Prompt.LEGAL, site) and sight.is_bright(site)]
        if origin in legal or (origin in free and sight.colour(origin) in colours_of(piece)):
            legal = [origin]
        yield from self._fingers.put(
            self._whim.choice(legal or wanted or [origin if origin in free else free[0]]), piece
        )

    def _mend_the_rest(self, sight: Sight) -> Mending:
        yield from ()
        return False

    @abstractmethod
    def _play_out_of_turn(self) -> Acts: ...

    @abstractmethod
    def _move_anothers(self) -> Acts: ...


def _is_wrong(sight: Sight, site: str) -> bool:
    return sight.shows(Prompt.WRONG, site) and sight.is_bright(site)
