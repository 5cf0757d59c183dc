"""Backtracking that frees each cell it gives up, and so may enter it again and again."""

from mazeviz.engine.events import RECORD, TRY, UNDO, Events
from mazeviz.engine.recursion import Recursive, recurse
from mazeviz.problems.maze.grid import Cell, Grid


def backtrack_unmark(grid: Grid) -> Events:
    free = grid.open_cells()
    path: list[Cell] = []

    def explore(cell: Cell) -> Recursive:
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

    return recurse(explore(grid.start), path)
