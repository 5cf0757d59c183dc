"""How often each cell has been entered by a given step."""

from bisect import bisect_right
from collections import Counter
from itertools import compress
from math import inf

from mazeviz.events import RECORD, Cell
from mazeviz.timeline import Timeline

LEVELS = (1, 2, 10, 100, 1000)  # the fewest visits for each of look.HEAT
LABELS = ("1 visit", "2+", "10+", "100+", "1000+")

_BLOCK = 8192  # changes whose counts are remembered together
_IS_RECORD = bytes(kind == RECORD for kind in range(256))


class Heat:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.visits = timeline.grid.table(0)
        # Level n is bit n + 2, where a mark has its flags, so that raster can shrink both alike.
        self.marks = bytearray(len(timeline.grid.cost))
        self.behind = False
        self._counted = 0
        self._blocks: dict[int, Counter[Cell]] = {}

    def seek(self, step: int, effort: float = inf) -> "Heat":
        """Move `visits` and `marks` to a computed step, or `behind` it if `effort` runs out."""
        target = self.timeline.changes_at(step)
        while self._counted != target and effort > 0:
            sign = 1 if target > self._counted else -1
            edge = (
                self._counted // _BLOCK + 1 if sign > 0 else (self._counted - 1) // _BLOCK
            ) * _BLOCK
            stop = min(edge, target) if sign > 0 else max(edge, target)
            begin, end = sorted((self._counted, stop))
            effort -= 0 if begin in self._blocks else (end - begin) // 8
            counts = self._count(begin, end)
            for cell, number in counts.items():
                self.visits[cell] += sign * number
                level = bisect_right(LEVELS, self.visits[cell])
                self.marks[cell] = 4 << level if level else 0
            self._counted, effort = stop, effort - len(counts)
        self.behind = self._counted != target
        return self

    def _count(self, begin: int, end: int) -> Counter[Cell]:
        whole = end - begin == _BLOCK
        if whole and begin in self._blocks:
            return self._blocks[begin]
        changes = self.timeline.history.changes
        counts = Counter(
            compress(changes.cells[begin:end], changes.kinds[begin:end].translate(_IS_RECORD))
        )
        if whole and len(counts) < _BLOCK // 16:  # an exponential search: worth keeping
            self._blocks[begin] = counts
        return counts
