"""Reading a path back from where each cell was reached."""

from collections.abc import Sequence

from mazeviz.problems.maze.grid import Cell

NOWHERE = 0  # a corner of the outer ring, from which no cell is reached


def path_to(cell: Cell, came_from: Sequence[Cell]) -> list[Cell]:
    path = []
    while cell != NOWHERE:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]
