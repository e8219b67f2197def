"""The lifts and put-downs since the roll: evidence for where the position cannot tell."""

from collections import Counter, deque
from math import inf
from typing import NamedTuple

from jungleboard.firmware.race.places import HUTS, place_of

_LENGTH = 500  # far more than a turn needs; the oldest go first


class Edge(NamedTuple):
    site: str
    put: bool
    at: float


class Trail:
    def __init__(self, nudge: float, tiger: str) -> None:
        self._nudge, self._tiger = nudge, tiger
        self._edges: deque[Edge] = deque(maxlen=_LENGTH)

    def add(self, edge: Edge) -> None:
        for earlier in reversed(self._edges):
            if edge.at - earlier.at >= self._nudge:
                break
            if earlier.site == edge.site:
                # A nudge, or a piece pushed across the site: neither edge happened.
                self._edges.remove(earlier)
                return
        self._edges.append(edge)

    def add_move(self, start: str, landing: str, chased_to: str | None) -> None:
        """A move from long ago."""
        for source, stop in [(landing, chased_to), (start, landing)] if chased_to else [(start, landing)]:
            self._edges += (Edge(source, False, -inf), Edge(stop, True, -inf))

    def forget_last(self, site: str) -> None:
        """The latest lift there, and its put-down."""
        for edge in [edge for edge in self._edges if edge.site == site][-2:]:
            self._edges.remove(edge)

    def puts(self) -> list[str]:
        return [place_of(edge.site) for edge in self._edges if edge.put]

    def lifts(self) -> Counter[str]:
        return Counter(place_of(edge.site) for edge in self._edges if not edge.put)

    def origins(self) -> dict[str, set[str]]:
        """For each place that has been handled, where its piece may have stood at the roll."""
        origins: dict[str, set[str]] = {}
        in_hand: set[str] = set()
        held = 0
        for site, put, _ in self._edges:
            place = place_of(site)
            if put:
                # With two pieces in hand, either may be the one put down.
                origins[place] = in_hand - {self._tiger} | {place} if place in HUTS else in_hand
                held = max(held - 1, 0)
                in_hand = in_hand if held else set()
            else:
                in_hand = in_hand | origins.get(place, {place})
                origins[place] = {place} if place in HUTS else set()
                held += 1
        return origins
