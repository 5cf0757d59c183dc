"""A mistake to learn from: backtracking that marks nothing, and so goes round in circles."""

from mazeviz.engine.events import RECORD, TRY, UNDO, Events, Outcome, Status
from mazeviz.engine.recursion import Recursive, recurse
from mazeviz.problems.maze.grid import Cell, Grid

DEEPEST = 1000  # as in Python
OVERFLOW = Outcome(
    Status.GAVE_UP, reason=f"Stack overflow: {DEEPEST:,} calls and none has returned"
)


def no_marks(grid: Grid) -> Events:
    free = grid.open_cells()
    path: list[Cell] = []

    def explore(cell: Cell) -> Recursive:
        path.append(cell)  # but no mark
        yield RECORD, cell
        if cell in grid.goals:
            return True
        for move in grid.moves:
            near = cell + move
            yield TRY, near
            if free[near]:
                if (yield explore(near)):
                    return True
        path.pop()
        yield UNDO, cell
        return False

    for event in recurse(explore(grid.start)):
        yield event
        if len(path) == DEEPEST and path[-1] not in grid.goals:
            return OVERFLOW
    return path
