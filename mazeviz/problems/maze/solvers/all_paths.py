"""Backtracking that goes on past the goal. It must unmark, or a cell could serve only one route."""

from mazeviz.engine.events import FOUND, RECORD, TRY, UNDO, Events
from mazeviz.engine.recursion import Recursive, recurse
from mazeviz.problems.maze.grid import Cell, Grid


def all_paths(grid: Grid) -> Events:
    free = grid.open_cells()
    path: list[Cell] = []
    shortest: list[Cell] = []

    def keep_if_shortest() -> None:
        if not shortest or len(path) < len(shortest):
            shortest[:] = path

    def explore(cell: Cell) -> Recursive:
        free[cell] = False
        path.append(cell)
        yield RECORD, cell
        if cell in grid.goals:
            keep_if_shortest()
            yield FOUND, ()
        else:
            for move in grid.moves:
                near = cell + move
                yield TRY, near
                if free[near]:
                    yield explore(near)
        path.pop()
        free[cell] = True  # unmark
        yield UNDO, cell
        return False  # keep looking

    return recurse(explore(grid.start), shortest)
