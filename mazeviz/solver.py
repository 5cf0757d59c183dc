"""What the rest of mazeviz needs to know about a search, beyond its events."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

from mazeviz.events import Search
from mazeviz.grid import DIRECTIONS, Grid


class Family(Enum):
    """How a search remembers where to go next, and so what its events mean."""

    STACK = "stack"  # record pushes a cell, undo pops it
    FRONTIER = "frontier"  # enqueue adds a cell, record takes it
    TRAIL = "trail"  # it only walks or writes; nothing is taken back
    CARVING = "carving"  # it makes the maze


@dataclass(frozen=True)
class Rank:
    """The order in which a heap serves its cells: lowest key first, then reading order."""

    name: str
    key: Callable[[int, int], tuple[int, int]]  # (priority, tie-break) from g and h


class Commentary(Protocol):
    """What a traced program adds to its events. Steps count from 1; step 0 is before them all."""

    @property
    def source(self) -> str: ...

    def line(self, step: int) -> int | None:
        """The line of `source` to highlight, counted from 1."""

    def sentence(self, step: int) -> str | None:
        """What happened, where the usual sentence for the event would be wrong."""

    def calls(self, step: int, most: int) -> tuple[Sequence[str], int] | None:
        """Its own call stack, innermost first, and the full depth; None for the usual pane."""

    def printed(self, step: int, most: int) -> Sequence[str]:
        """The last lines that it had printed by then."""


@dataclass(frozen=True)
class Solver:
    name: str
    summary: str
    search: Callable[[Grid], Search]
    family: Family
    order: str = DIRECTIONS
    unmarks: bool = False  # undo frees a cell, rather than leaving a dead end
    counts_routes: bool = False  # it goes on past the goal
    two_sided: bool = False  # it searches from the goals too
    rank: Rank | None = None  # None: first in, first out
    commentary: Commentary | None = None  # for a user's file; its order is then unknown
