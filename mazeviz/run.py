"""Drawing events from a search, a batch at a time, up to a step limit."""

import gc
import struct
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress, repeat
from typing import NamedTuple

from mazeviz.events import REST, TRY, Cell, Outcome, Status
from mazeviz.grid import Grid
from mazeviz.problems.maze.maze import Maze, label
from mazeviz.solver import Family, Solver

BATCH = 2048  # events; about a millisecond of work

_IS_CHANGE = bytes(kind != TRY for kind in range(256))


def default_limit(maze: Maze, floor: int = 10_000_000) -> int:
    """Twelve steps a cell are enough for every solver that is not exponential."""
    return max(floor, 12 * maze.rows * maze.cols)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search makes no cycles, and the collector would scan its deep stack again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Batch(NamedTuple):
    kinds: bytearray
    cells: list[Cell]

    def changes(self) -> "Batch":
        """The same without the tries, which change nothing."""
        return Batch(
            self.kinds.translate(None, bytes([TRY])),
            list(compress(self.cells, self.kinds.translate(_IS_CHANGE))),
        )


class Run:
    """One solver on one maze. It keeps no events; `outcome` is set once there are no more."""

    def __init__(self, maze: Maze, solver: Solver, max_steps: int | None = None) -> None:
        self.solver = solver
        self.grid = Grid(maze, solver.order)
        self.limit = default_limit(maze) if max_steps is None else max_steps
        self.steps = 0
        self.outcome = None if solver.family is Family.CARVING else _walled_in(maze)
        if not self.outcome:
            self._search = solver.search(self.grid)

    def __iter__(self) -> Iterator[Batch]:
        while not self.outcome:
            yield self.take()

    def take(self) -> Batch:
        """The next BATCH events, or fewer at the end."""
        room = self.limit - self.steps
        search = self._search
        kinds, cells = [], []
        try:
            # One event past the limit shows whether the search was cut short or just fitted.
            for _ in repeat(None, BATCH if room >= BATCH else room + 1):
                kind, cell = next(search)
                kinds.append(kind)
                cells.append(cell)
        except StopIteration as end:
            self.outcome = _outcome(end.value)
        if kinds and kinds[-1] == REST:  # only the end of the search follows one
            del cells[kinds.index(REST) :], kinds[len(cells) :]
        if len(kinds) > room:
            del kinds[room:], cells[room:]
            self.outcome = Outcome(Status.STEP_LIMIT)
        if self.outcome:
            del self._search  # with its stack, which can be large
        self.steps += len(kinds)
        return Batch(bytearray(kinds), cells)


class Log:
    """Events, packed into five bytes each."""

    def __init__(self) -> None:
        self.kinds = bytearray()
        self.cells = array("I")

    def __len__(self) -> int:
        return len(self.kinds)

    def extend(self, batch: Batch) -> None:
        self.kinds += batch.kinds
        self.cells.frombytes(packed(batch.cells))


def packed(cells: list[Cell]) -> bytes:
    """The bytes of an array("I"); struct makes them three times as fast as array does."""
    return struct.pack(f"{len(cells)}I", *cells)


def _outcome(returned: list[Cell] | Outcome | None) -> Outcome:
    if isinstance(returned, Outcome):
        return returned
    return Outcome(Status.SOLVED, returned) if returned else Outcome(Status.NO_PATH)


def _walled_in(maze: Maze) -> Outcome | None:
    if not maze[maze.start]:
        culprit = f"the start {label(maze.start)} is"
    elif not any(maze[goal] for goal in maze.goals):
        culprit = f"the goal {label(maze.goals[0])} is" if len(maze.goals) == 1 else "every goal is"
    else:
        return None
    return Outcome(Status.NO_PATH, reason=f"No path: {culprit} a wall")
