"""Calls that work out what an earlier call already has.

A call repeats one with the same arguments and the same result. If that one went deeper and this
one does not, a memo answered it.
"""

from collections.abc import Hashable

from mazeviz.tracing.journal import OBJECTS, RECORD
from mazeviz.tracing.reading.positions import Positions

MOST_CALLS = 200_000  # that are compared


class Repeats:
    def __init__(self, positions: Positions) -> None:
        self.calls, self.trace = positions.calls, positions.trace
        success = positions.variables.success
        # A walk that meets its own mark, like any call that backtracks, depends on more than that.
        removes = any(change.new is None for change in self.calls.changes.values())
        has_state = (
            removes or success.changes.backtracks or (positions.trail and success.changes.marks)
        )
        self._applies = (
            success.valued and not has_state and not (success.answers and positions.walks)
        )
        self._first: dict[Hashable, int] = {}
        self._compared = self._root = 0
        self._applies = self._applies and any(map(self._earlier, self.calls.acts))

    def _key(self, node: int) -> Hashable:
        trace, step = self.trace, self.trace.entered[node]
        words = trace.heap.values(trace.moments[step])
        varying = [
            trace.show(word, step, 400) if self._is_own(word, node) else word for word in words
        ]
        return trace.operand(step), *varying

    def _is_own(self, word: int, node: int) -> bool:
        """An object that was made for the call is compared by what it holds."""
        trace, above = self.trace, self.calls.above(node)
        return (
            word >= OBJECTS
            and bool(above)
            and trace.heap.born(word) > trace.moments[trace.entered[above]]
            and trace.heap.shape(word) != RECORD
        )

    def _earlier(self, node: int, nearby: bool = False) -> int | None:
        """The first call with the same arguments, or the first in the same search."""
        trace, calls = self.trace, self.calls
        for call in filter(calls.is_node, range(self._compared + 1, min(node, MOST_CALLS) + 1)):
            self._root = self._root if calls.above(call) else call
            self._first.setdefault(key := self._key(call), call)
            self._first.setdefault((self._root, key), call)
        self._compared, key = max(self._compared, node), self._key(node)
        first = self._first.get((calls.branch(node)[0], key) if nearby else key, node)
        if not 0 < trace.left[first] < trace.entered[node]:
            return None
        results = {trace.show(trace.result(c) or 0, trace.left[c], 400) for c in (first, node)}
        return first if len(results) == 1 else None

    def of(self, node: int) -> str:
        """The word for a call that has returned: "memo", "again" or nothing."""
        if not (self._applies and self.trace.left[node]):
            return ""
        nearby = self._earlier(node, nearby=True)
        first = nearby or self._earlier(node)
        if first and self.calls.is_leaf(node) and not self.calls.is_leaf(first):
            return "memo"
        return "again" if nearby else ""
