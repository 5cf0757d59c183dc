"""How often each choice has been recorded by a given step."""

from array import array
from bisect import bisect_right
from collections import Counter
from itertools import compress
from math import inf

from mazeviz.drawing.picture import HEAT, Key, State
from mazeviz.engine.events import RECORD, Choice
from mazeviz.engine.history import History

LEVELS = (1, 2, 10, 100, 1000)  # the fewest visits for each state of HEAT
_LABELS = ("once", "2–9", "10–99", "100–999", "1,000+ times")
LEGEND = [Key(state, label) for state, label in zip(HEAT, _LABELS, strict=True)]

_BLOCK = 8192  # changes whose counts are remembered together
_IS_RECORD = bytes(kind == RECORD for kind in range(256))


class Heat:
    def __init__(self, history: History, choices: int) -> None:
        self.history = history
        self.visits = array("i", [0]) * choices
        self.marks = bytearray(choices)  # level n is bit n + 2, so that `|` finds the hottest
        self.behind = False
        self._counted = 0
        self._blocks: dict[int, Counter[Choice]] = {}

    def seek(self, step: int, effort: float = inf) -> "Heat":
        """Move `visits` and `marks` to a computed step, or `behind` it if `effort` runs out."""
        target = self.history.changes_at(step)
        while self._counted != target and effort > 0:
            sign = 1 if target > self._counted else -1
            edge = (
                self._counted // _BLOCK + 1 if sign > 0 else (self._counted - 1) // _BLOCK
            ) * _BLOCK
            stop = min(edge, target) if sign > 0 else max(edge, target)
            begin, end = sorted((self._counted, stop))
            effort -= 0 if begin in self._blocks else (end - begin) // 8
            counts = self._count(begin, end)
            for choice, number in counts.items():
                self.visits[choice] += sign * number
                level = bisect_right(LEVELS, self.visits[choice])
                self.marks[choice] = 4 << level if level else 0
            self._counted, effort = stop, effort - len(counts)
        self.behind = self._counted != target
        return self

    def _count(self, begin: int, end: int) -> Counter[Choice]:
        whole = end - begin == _BLOCK
        if whole and begin in self._blocks:
            return self._blocks[begin]
        changes = self.history.changes
        counts = Counter(
            compress(changes.choices[begin:end], changes.kinds[begin:end].translate(_IS_RECORD))
        )
        if whole and len(counts) < _BLOCK // 16:  # an exponential search: worth keeping
            self._blocks[begin] = counts
        return counts


def state_for(visits: int) -> State:
    return HEAT[bisect_right(LEVELS, visits) - 1]


def short(visits: int) -> str:
    """A count in at most four characters."""
    if visits >= 1_000_000:
        return f"{visits // 1_000_000}M"
    return f"{visits // 1000}k" if visits >= 1000 else str(visits)
