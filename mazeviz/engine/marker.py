"""What events do to their choices. A choice's whole state is one byte, its mark."""

from collections.abc import Iterable, Iterator

from mazeviz.engine.events import Choice, Outcome
from mazeviz.engine.run import Batch


class Marker:
    """Follows a search and keeps its latest marks. This one serves a search that needs none."""

    def __init__(self, choices: int = 0) -> None:
        self.marks = bytearray(choices)
        self.peak: int | None = None  # the deepest stack or the longest frontier

    def apply(self, changes: Batch) -> list[int]:
        """Update `marks`, and give each change's new mark."""
        return []

    def skim(self, changes: Batch) -> None:
        """Like `apply`, for when only the last picture is wanted."""
        self.apply(changes)

    def remember(self, changes: Batch) -> list[int]:
        """Like `apply`, for when any step may be asked for later."""
        return self.apply(changes)

    def finish(self, outcome: Outcome) -> Iterator[bool]:
        """Mark the solution for the last picture. It yields True where a break would be welcome."""
        return iter(())

    def visited(self) -> int | None:
        """How many different choices were made."""
        return None


def scatter(marks: bytearray, choices: Iterable[Choice], new_marks: Iterable[int]) -> None:
    for choice, mark in zip(choices, new_marks, strict=True):
        marks[choice] = mark
