"""The frontier at any step, in the order it will be served, with its distances."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from mazeviz.engine.events import ENQUEUE
from mazeviz.engine.run import Batch
from mazeviz.problems.maze.grid import Cell, Grid
from mazeviz.problems.maze.marks import QUEUED, came_from


class Rank(NamedTuple):
    """The order in which a heap serves its cells: lowest key first, then reading order."""

    name: str
    meaning: str
    key: Callable[[int, int], tuple[int, int]]  # (priority, tie-break) from g and h


class FrontierOrder:
    """Each enqueue is one entry: a number that sorts as the solver's own does, ending in its cell.

    The frontier at a step is the entries made by then whose cells are still marked as queued.
    """

    def __init__(self, grid: Grid, rank: Rank | None) -> None:
        self.grid = grid
        self.rank = rank
        self.estimate = grid.estimates()
        self._distance = array("I", [0]) * len(grid.cost)
        self._entries = array("Q")
        self._requeued_at = array("I")  # entries that replaced an earlier one
        self._queued: set[Cell] = set()
        self._here = 0
        self._keyframe_at = [0]
        self._keyframes = [array("Q")]

    def extend(self, changes: Batch, marks: bytearray) -> None:
        distance, entries, queued = self._distance, self._entries, self._queued
        rank, cost, estimate = self.rank, self.grid.cost, self.estimate
        size, span = len(marks), self.grid.maze.rows + self.grid.maze.cols
        here = self._here
        for kind, cell in zip(*changes, strict=True):
            if kind != ENQUEUE:
                queued.discard(cell)
                here = cell
                continue
            if cell in queued:
                self._requeued_at.append(len(entries))
            queued.add(cell)
            g = distance[cell] = distance[here] + (cost[cell] if rank else 1) if here else 0
            if rank:
                priority, tie = rank.key(g, estimate[cell])
                entries.append((priority * span + tie) * size + cell)
            else:
                entries.append(len(entries) * size + cell)
        self._here = here
        if len(entries) - self._keyframe_at[-1] >= max(2048, len(queued) // 2):
            recent = entries[self._keyframe_at[-1] :]
            waiting = _waiting(self._keyframes[-1] + recent, marks)
            self._keyframes.append(array("Q", sorted(waiting)))
            self._keyframe_at.append(len(entries))

    def size(self, enqueues: int, records: int) -> int:
        return enqueues - records - bisect_left(self._requeued_at, enqueues)

    def replaces(self, entry: int) -> bool:
        return bisect_right(self._requeued_at, entry) > bisect_left(self._requeued_at, entry)

    def head(self, enqueues: int, marks: bytearray, most: int) -> list[Cell]:
        """The first cells to be served, after that many enqueues."""
        # Strictly earlier: a keyframe after as many enqueues may have seen more records.
        keyframe = max(0, bisect_left(self._keyframe_at, enqueues) - 1)
        recent = sorted(_waiting(self._entries[self._keyframe_at[keyframe] : enqueues], marks))
        entries = merge(_waiting(self._keyframes[keyframe], marks), recent)
        return list(islice(_once(entry % len(marks) for entry in entries), most))

    def distance(self, cell: Cell, mark: int) -> int:
        """g, which a queue counts in moves. A queued cell's may improve; its parent's cannot."""
        parent = came_from(self.grid, cell, mark)
        if mark & QUEUED and parent:
            return self._distance[parent] + (self.grid.cost[cell] if self.rank else 1)
        return self._distance[cell]


def _waiting(entries: Iterable[int], marks: bytearray) -> Iterator[int]:
    size = len(marks)
    return (entry for entry in entries if marks[entry % size] & QUEUED)


def _once(cells: Iterable[Cell]) -> Iterator[Cell]:
    seen = set()
    for cell in cells:
        if cell not in seen:
            seen.add(cell)
            yield cell
