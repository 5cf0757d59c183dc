"""Running a search to its end, or streaming it, without keeping its events."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazeviz.board import Board, Counts
from mazeviz.events import KIND_NAMES, TRY, Outcome, Status
from mazeviz.marks import Marker, marker_for, verdict
from mazeviz.problems.maze.maze import Maze, Position
from mazeviz.run import Run, collector_paused
from mazeviz.solver import Solver


class Step(NamedTuple):
    kind: str  # try, record, undo or enqueue
    row: int
    col: int
    reason: str | None  # what a try found: open, wall, outside, on-path, dead-end, queued, visited


@dataclass(frozen=True)
class Result:
    """How a search ended."""

    board: Board
    outcome: Outcome
    visited: int | None = None  # different cells entered
    peak: int | None = None  # the deepest stack or longest frontier

    @classmethod
    def of(cls, board: Board, marker: Marker) -> "Result":
        assert board.outcome
        return cls(board, board.outcome, marker.cells_visited(), marker.peak)

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def steps(self) -> int:
        return self.board.step

    @property
    def counts(self) -> Counts:
        return self.board.counts

    @cached_property
    def path(self) -> list[Position]:
        found = self.outcome.path if self.status is Status.SOLVED else ()
        return list(map(self.board.grid.position, found))

    @property
    def moves(self) -> int | None:
        return len(self.outcome.path) - 1 if self.status is Status.SOLVED else None

    @cached_property
    def cost(self) -> int | None:
        solved = self.status is Status.SOLVED
        return self.board.grid.cost_of(self.outcome.path) if solved else None


@collector_paused()
def solve(
    maze: Maze,
    solver: Solver,
    max_steps: int | None = None,
    watch: Callable[[int], None] = lambda steps: None,
    measure: bool = True,
) -> Result:
    """Without `measure` it is quicker, and leaves out `visited` and `peak`."""
    run = Run(maze, solver, max_steps)
    marker = marker_for(run.grid, solver)
    follow = marker.apply if measure else marker.skim
    counts = Counts()
    for batch in run:
        follow(batch.changes())
        counts = counts.plus(batch.kinds)
        watch(run.steps)
    assert run.outcome
    marker.draw(run.outcome.path)
    board = Board(
        run.grid,
        solver,
        run.steps,
        marker.marks,
        counts,
        outcome=run.outcome,
        routes=len(marker.routes),
        shortest_route=min(marker.routes, default=None),
    )
    return Result.of(board, marker) if measure else Result(board, run.outcome)


def steps(run: Run) -> Iterator[Step]:
    """Each event in rows and columns. Afterwards `run.outcome` says how it ended."""
    grid = run.grid
    marker = marker_for(grid, run.solver)
    marks = bytearray(len(grid.cost))  # the marker's are a whole batch ahead
    for batch in run:
        new_marks = iter(marker.apply(batch.changes())[0])
        for kind, cell in zip(*batch, strict=True):
            row, col = divmod(cell, grid.stride)
            if kind == TRY:
                reason = verdict(grid, cell, marks[cell])
            else:
                marks[cell], reason = next(new_marks), None
            yield tuple.__new__(
                Step, (KIND_NAMES[kind], row - 1, col - 1, reason)
            )  # twice as quick
