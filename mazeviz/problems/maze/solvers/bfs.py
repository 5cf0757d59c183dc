"""Breadth-first search: a queue serves the cells in the order they were found."""

from collections import deque

from mazeviz.engine.events import ENQUEUE, RECORD, TRY, Events
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to


def bfs(grid: Grid) -> Events:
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
