"""The marks of every cell after any number of changes: keyframes, and the changes between."""

from array import array
from bisect import bisect_right

from mazeviz.events import Cell
from mazeviz.marks import scatter
from mazeviz.run import Batch, Log, packed

PAGE = 1024  # keyframes share the pages that are alike
LONGEST_REPLAY = 150_000  # changes; about five milliseconds


class History:
    def __init__(self, marks: bytearray) -> None:
        self.changes = Log()  # the events that are not tries
        self.new_marks = bytearray()
        self.heres = array("I")
        self._gap = min(LONGEST_REPLAY, max(2048, len(marks) // 16))
        self._keyframe_at = [0]
        self._keyframes = [_pages(marks, [bytes(PAGE)] * (len(marks) // PAGE + 1))]

    def extend(
        self, changes: Batch, new_marks: list[int], heres: list[Cell], marks: bytearray
    ) -> None:
        """Add changes, with what they did. `marks` is the state after them."""
        self.changes.extend(changes)
        self.new_marks += bytearray(new_marks)
        self.heres.frombytes(packed(heres))
        if len(self.changes) - self._keyframe_at[-1] >= self._gap:
            self._keyframe_at.append(len(self.changes))
            self._keyframes.append(_pages(marks, self._keyframes[-1]))

    def marks_after(self, count: int, known: tuple[int, bytearray] | None = None) -> bytearray:
        """The marks after `count` changes. Marks `known` for another count may be reused."""
        keyframe = bisect_right(self._keyframe_at, count) - 1
        begin = self._keyframe_at[keyframe]
        if known and begin - self._gap // 2 <= known[0] <= count:
            begin, marks = known
        else:
            marks = bytearray().join(self._keyframes[keyframe])
        scatter(marks, self.changes.cells[begin:count], self.new_marks[begin:count])
        return marks


def _pages(marks: bytearray, previous: list[bytes]) -> list[bytes]:
    return [
        page if marks.startswith(page, at) else bytes(marks[at : at + PAGE])
        for at, page in zip(range(0, len(marks) + 1, PAGE), previous, strict=True)
    ]
