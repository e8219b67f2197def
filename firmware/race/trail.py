"""The lifts and put-downs since the roll: evidence for where the position cannot tell."""

from collections import Counter, deque
from typing import NamedTuple

from jungleboard.firmware.race.places import place_of

IN_HAND = "hand"
_LENGTH = 500  # far more than a turn needs; the oldest go first


class Edge(NamedTuple):
    site: str
    put: bool
    at: float


class Trail:
    def __init__(self, tiger: str, nudge: float) -> None:
        self._tiger, self._nudge = tiger, nudge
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

    def puts(self) -> list[str]:
        return [place_of(edge.site) for edge in self._edges if edge.put]

    def lifts(self) -> Counter[str]:
        return Counter(place_of(edge.site) for edge in self._edges if not edge.put)

    def tiger(self) -> set[str]:
        """Where the tiger may be. With two pieces in hand, either may be the one put down."""
        sites, in_hand = {self._tiger}, 0
        for edge in self._edges:
            in_hand = max(in_hand - 1, 0) if edge.put else in_hand + 1
            if edge.put and IN_HAND in sites:
                sites.add(edge.site)
                if not in_hand:
                    sites.remove(IN_HAND)
            elif not edge.put and edge.site in sites:
                sites = sites - {edge.site} | {IN_HAND}
        return sites
