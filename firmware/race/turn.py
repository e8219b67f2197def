"""An open turn of the race: every way to play the roll, and which of them the pieces show."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial

from jungleboard.engine import Event
from jungleboard.engine.race.events import HUT, TIGER, Figure, Move, Touch
from jungleboard.engine.race.rules import Race
from jungleboard.firmware.race.places import (
    HUTS,
    PLACES,
    Footprint,
    figure_at,
    figure_place,
    footprint,
    place_of,
    tiger_place,
)
from jungleboard.firmware.race.reading import Reading
from jungleboard.firmware.race.trail import Trail


class Turn:
    def __init__(self, start: Race, nudge: float) -> None:
        self._root = self.reading = Reading(start)  # the last one that the pieces showed
        self._hut, self._tiger = figure_place(start, HUT), tiger_place(start)
        self.trail = Trail(nudge, self._tiger)
        self._touches: dict[frozenset[tuple[Move | Touch, int]], Touch] = {}  # by the events made before each
        self._readings: dict[Footprint, list[Reading]] = defaultdict(list)
        self._learn(self.reading)

    def _learn(self, root: Reading) -> None:
        for reading in root.tree():
            self._readings[reading.footprint].append(reading)

    @property
    def touch(self) -> Touch | None:
        """A touch that still waits for its move, or for its penalty to be carried out."""
        return self._touches.get(_made(self.reading)) if self._touches else None

    @property
    def events(self) -> list[Move | Touch]:
        touch = self.touch
        return [*self.reading.events, touch] if touch else [*self.reading.events]

    @property
    def position(self) -> Race:
        touch = self.touch
        return self.reading.position.play(touch) if touch else self.reading.position

    def add_touch(self, figure: Figure) -> None:
        touch, before = Touch(figure), self.reading.position
        if self.touch or not before.rules.touch_move or not before.allows(touch):
            return
        self._touches[_made(self.reading)] = touch
        after = before.play(touch)
        if after.touched is None:
            penalty = Reading(after, self.reading, touch)
            self.reading.children.append(penalty)
            self._learn(penalty)

    def forget_lift(self, site: str) -> None:
        self.trail.forget_last(site)
        touch = self.touch
        if touch and figure_place(self.reading.position, touch.figure) == place_of(site):
            del self._touches[_made(self.reading)]
            self.reading.children = [step for step in self.reading.children if step.events[-1] != touch]
            self._readings.clear()
            self._learn(self._root)

    def resume(self, events: Iterable[Event]) -> None:
        """Take up a turn that was saved, as if tidy hands had just played it."""
        for event in events:
            if isinstance(event, Touch):
                self.add_touch(event.figure)
            for step in self.reading.children:
                if step.events[-1] == event:
                    self.trail.add_move(
                        figure_place(step.before, step.events[-1].figure), step.landing, step.chased_to
                    )
                    self.reading = step

    def is_a_move(self, board: Footprint) -> bool:
        return board in self._readings and board != self.reading.footprint

    def shown(self, board: Footprint) -> list[Reading]:
        """The readings that the pieces fit, the likeliest first."""
        readings = self._possible(self._readings.get(board, ()))
        if len(readings) > 1:
            readings.sort(key=partial(_doubt, order=self.trail.puts(), origins=self.trail.origins()))
        return readings

    def landings(self, board: Footprint) -> set[str]:
        """The places where a piece in hand may go."""
        reading = self.reading
        if len(board) >= len(reading.footprint):
            return set()
        one_short = [
            (place, other)
            for place in PLACES
            for other in self._possible(self._readings.get(tuple(sorted((*board, place))), ()))
        ]
        chases = [
            (place, other)
            for place, other in one_short
            if other.chased_to and other.position.tiger != reading.position.tiger
        ]
        # The tiger has landed, and the monkey that it chased is in hand.
        if nests := {place for place, other in chases if place in HUTS and self._tiger_fits(other)}:
            return nests
        if moves := self._next_moves(board):
            return {move.landing for move in moves}
        # A chase that began with the monkey, or a move that is being made again another way.
        places = {place for place, other in chases if place == other.landing}
        places |= {place for place, other in one_short if len(other.events) == len(reading.events)}
        origins = Counter(reading.footprint) - Counter(board)
        return places if places - origins.keys() else set()

    def _next_moves(self, board: Footprint) -> list[Reading]:
        race, stood = self.reading.position, Counter(self.reading.footprint)
        if Counter(board) - stood:
            return []
        lifted = list((stood - Counter(board)).elements())
        figures = [figure_at(race, place) for place in lifted]
        moves = self._possible(self.reading.children)
        if len(lifted) == 1:
            return [move for move in moves if move.events[-1].figure == figures[0]]
        return [move for move in moves if move.chased_to and TIGER in figures and move.landing in lifted]

    def nearest(self, board: Footprint) -> Race:
        """What the pieces should be put right to."""
        taken, believed = Counter(board), footprint(self.position)

        def distance(reading: Reading) -> tuple[int, bool, bool, bool]:
            wanted = Counter(reading.footprint)
            # A monkey on its own hut's space, which belongs in the nest.
            stopped_short = reading.path[-1:] == list(taken - wanted) != []
            misses = (taken - wanted).total() + (wanted - taken).total()
            return (
                misses,
                not self._tiger_fits(reading),
                not stopped_short,
                reading.footprint != believed,
            )

        firsts = [found[0] for readings in self._readings.values() if (found := self._possible(readings))]
        return min(firsts, key=distance).position if firsts else self.position

    def _tiger_fits(self, reading: Reading) -> bool:
        """Whether the tiger may be the piece that stands where the reading has it."""
        place = tiger_place(reading.position)
        return self._tiger in self.trail.origins().get(place, {place})

    def _possible(self, readings: Iterable[Reading]) -> list[Reading]:
        return [
            reading for reading in readings if self._left_the_hut(reading) and self._keeps_touches(reading)
        ]

    def _left_the_hut(self, reading: Reading) -> bool:
        """A run from the hut onto the tiger changes no site, so each start needs a lift as evidence."""
        starts = sum(event.figure == HUT for event in reading.events)
        return not starts or starts <= self.trail.lifts()[self._hut]

    def _keeps_touches(self, reading: Reading) -> bool:
        """A touch binds what follows the events before it. It is dropped if those are put right."""
        if not self._touches:
            return True
        made = _made(reading)
        for before, touch in self._touches.items():
            if before == made:
                if not reading.position.allows(touch) or reading.position.play(touch).touched is None:
                    return False  # the penalty is still to be carried out
            elif before < made:
                moved = any(event.figure == touch.figure for event, _ in made - before)
                chased = any(step.chased_to and step.position.tiger == touch.figure for step in reading.steps)
                if not moved and not chased:
                    return False
        return True


def _doubt(
    reading: Reading, order: list[str], origins: dict[str, set[str]]
) -> tuple[int, int, bool, int, int]:
    """How badly a reading explains the trail. Each part counts only if those before it are equal."""
    puts, stops, counted = Counter(order), Counter[str](), Counter[str]()
    for step in reading.steps:
        stops.update(place for place in (step.landing, step.chased_to) if place)
        on_the_way = step.path[:-1]
        if len(on_the_way) > 1 and all(place in puts for place in on_the_way):
            counted.update(on_the_way)
    other_pieces = sum(origin not in origins.get(place, {place}) for place, origin in reading.origins.items())
    unexplained = (puts - stops - counted).total() + (stops - puts).total()
    later_puts = iter(order)
    out_of_order = not all(step.landing in later_puts for step in reading.steps if step.landing in puts)
    coconuts = reading.position.coconuts[reading.before.mover]  # what is still in doubt goes to the mover
    return other_pieces, unexplained, out_of_order, -coconuts, len(reading.events)


def _made(reading: Reading) -> frozenset[tuple[Move | Touch, int]]:
    """A reading's events without their order. The number tells two equal ones apart."""
    events = reading.events
    return frozenset((event, events[:index].count(event)) for index, event in enumerate(events))
