"""How often each cell has been entered by a given step."""

from bisect import bisect_right
from collections import Counter
from itertools import compress

from mazeviz.events import RECORD, Cell
from mazeviz.timeline import Timeline

LEVELS = (1, 2, 10, 100, 1000)  # the fewest visits for each of look.HEAT
LABELS = ("1 visit", "2+", "10+", "100+", "1000+")

_BLOCK = 16_384  # changes whose counts are remembered together
_IS_RECORD = bytes(kind == RECORD for kind in range(256))


class Heat:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.visits: Counter[Cell] = Counter()
        # Level n is bit n + 2, where a mark has its flags, so that raster can shrink both alike.
        self.marks = bytearray(len(timeline.grid.cost))
        self._counted = 0
        self._blocks: dict[int, Counter[Cell]] = {}

    def seek(self, step: int) -> "Heat":
        """Bring `visits` and `marks` to a step that the timeline has computed."""
        target = self.timeline.changes_at(step)
        between = self._count(*sorted((self._counted, target)))
        if target > self._counted:
            self.visits.update(between)
        else:
            self.visits.subtract(between)
        self._counted = target
        for cell in between:
            level = bisect_right(LEVELS, self.visits[cell])
            self.marks[cell] = 4 << level if level else 0
        return self

    def _count(self, begin: int, end: int) -> Counter[Cell]:
        changes = self.timeline.history.changes
        total: Counter[Cell] = Counter()
        while begin < end:
            stop = min(end, begin - begin % _BLOCK + _BLOCK)
            whole = stop - begin == _BLOCK
            counts = self._blocks.get(begin) if whole else None
            if counts is None:
                records = changes.kinds[begin:stop].translate(_IS_RECORD)
                counts = Counter(compress(changes.cells[begin:stop], records))
                if whole and len(counts) < _BLOCK // 16:  # an exponential search: worth keeping
                    self._blocks[begin] = counts
            total.update(counts)
            begin = stop
        return total
