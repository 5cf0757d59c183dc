"""Breadth-first search: a queue serves the cells in the order they were found."""

from collections import deque

from mazeviz.events import ENQUEUE, RECORD, TRY, Search
from mazeviz.grid import Grid
from mazeviz.solvers.paths import NOWHERE, path_to


def bfs(grid: Grid) -> Search:
    came_from = grid.table(NOWHERE)
    unseen = grid.open_cells()
    unseen[grid.start] = False
    frontier = deque([grid.start])
    yield ENQUEUE, grid.start
    while frontier:
        cell = frontier.popleft()
        yield RECORD, cell
        if cell in grid.goals:
            return path_to(cell, came_from)
        for move in grid.moves:
            near = cell + move
            yield TRY, near
            if unseen[near]:
                unseen[near] = False
                came_from[near] = cell
                frontier.append(near)
                yield ENQUEUE, near
    return None
