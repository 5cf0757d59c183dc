"""The marks of every choice after any number of changes: keyframes, and the changes between."""

from bisect import bisect_right

from mazeviz.engine.history import Log
from mazeviz.engine.marker import scatter

PAGE = 1024  # keyframes share the pages that are alike
LONGEST_REPLAY = 150_000  # changes; about five milliseconds


class Keyframes:
    def __init__(self, changes: Log, marks: bytearray) -> None:
        """`marks` is kept up to date by the search's marker."""
        self._changes, self._marks = changes, marks
        self._new_marks = bytearray()  # what each change made of its choice
        self._gap = min(LONGEST_REPLAY, max(2048, len(marks) // 16))
        self._taken_at = [0]
        self._keyframes = [_pages(marks, [bytes(PAGE)] * (len(marks) // PAGE + 1))]
        self._shown: tuple[int, bytearray] | None = None

    def extend(self, new_marks: list[int]) -> None:
        self._new_marks += bytearray(new_marks)
        if len(self._new_marks) - self._taken_at[-1] >= self._gap:
            self._taken_at.append(len(self._new_marks))
            self._keyframes.append(_pages(self._marks, self._keyframes[-1]))

    def marks_after(self, count: int) -> bytearray:
        """The marks after `count` changes. The next call may reuse them."""
        keyframe = bisect_right(self._taken_at, count) - 1
        begin = self._taken_at[keyframe]
        if self._shown and begin - self._gap // 2 <= self._shown[0] <= count:
            begin, marks = self._shown
        else:
            marks = bytearray().join(self._keyframes[keyframe])
        if marks:
            scatter(marks, self._changes.choices[begin:count], self._new_marks[begin:count])
        self._shown = count, marks
        return marks


def _pages(marks: bytearray, previous: list[bytes]) -> list[bytes]:
    return [
        page if marks.startswith(page, at) else bytes(marks[at : at + PAGE])
        for at, page in zip(range(0, len(marks) + 1, PAGE), previous, strict=True)
    ]
