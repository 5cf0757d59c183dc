"""Backtracking that frees each cell it gives up, and so may enter it again and again."""

from mazeviz.events import RECORD, TRY, UNDO, Cell, Search
from mazeviz.grid import Grid
from mazeviz.solvers.recursion import Call, recurse


def backtrack_unmark(grid: Grid) -> Search:
    free = grid.open_cells()
    path: list[Cell] = []

    def explore(cell: Cell) -> Call:
        free[cell] = False
        path.append(cell)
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
        free[cell] = True  # unmark
        yield UNDO, cell
        return False

    found = yield from recurse(explore(grid.start))
    return path if found else None
