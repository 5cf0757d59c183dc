"""Reading a path back from where each cell was reached."""

from mazeviz.events import Cell

CameFrom = dict[Cell, Cell]


def path_to(cell: Cell, came_from: CameFrom) -> list[Cell]:
    path = [cell]
    while cell in came_from:
        cell = came_from[cell]
        path.append(cell)
    return path[::-1]
