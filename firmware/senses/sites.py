"""Which sites have a piece, given that some switches lie."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from math import inf

from jungleboard.firmware.senses.sensed import Lift, Put

CHATTER = 12  # changes of one switch...
CHATTER_SPAN = 4.0  # ...within so many seconds are no hand's doing
CALM = 1.0  # seconds without a change after which it is believed again


class Sites:
    def __init__(self, closed: Iterable[str], doubted: Mapping[str, bool]) -> None:
        self._closed = set(closed)
        self.taken = self._closed.copy()
        self.doubted: set[str] = set()  # taken or not by say-so, whatever their switches read
        self._changes: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=CHATTER))
        self._calm_at: dict[str, float] = {}
        for site, taken in doubted.items():
            self.assume(site, taken)

    @property
    def due(self) -> float:
        return min(self._calm_at.values(), default=inf)

    def assume(self, site: str, taken: bool) -> None:
        """Distrust a switch until it changes."""
        self.doubted.add(site)
        self._believe(site, taken)

    def read(self, edge: Lift | Put, now: float) -> Lift | Put | None:
        """What a change of a switch does to `taken`."""
        site, closed, changes = edge.site, isinstance(edge, Put), self._changes[edge.site]
        self._closed = self._closed | {site} if closed else self._closed - {site}
        changes.append(now)
        if site in self._calm_at:
            self._calm_at[site] = now + CALM
            return None
        if len(changes) == CHATTER and now - changes[0] <= CHATTER_SPAN:
            # After an even number of changes it reads as it did before them, and there it is held.
            self._calm_at[site] = now + CALM
            self.doubted.add(site)
        else:
            self.doubted.discard(site)
        return self._believe(site, closed)

    def calmed(self, now: float) -> Lift | Put | None:
        """Believe a switch that has stopped chattering, if there is one."""
        for site, at in self._calm_at.items():
            if at <= now:
                del self._calm_at[site]
                self.doubted.discard(site)
                return self._believe(site, site in self._closed)
        return None

    def _believe(self, site: str, taken: bool) -> Lift | Put | None:
        if taken == (site in self.taken):
            return None
        self.taken ^= {site}
        return Put(site) if taken else Lift(site)
