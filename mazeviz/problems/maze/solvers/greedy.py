"""Greedy best-first search: a heap serves the cell that looks nearest to the goal, by h alone."""

from heapq import heappop, heappush

from mazeviz.engine.events import ENQUEUE, RECORD, TRY, Events
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to


def greedy(grid: Grid) -> Events:
    estimate = grid.estimates()
    came_from = grid.table(NOWHERE)
    unseen = grid.open_cells()
    unseen[grid.start] = False
    frontier = [(0, grid.start)]
    yield ENQUEUE, grid.start
    while frontier:
        _, cell = heappop(frontier)
        yield RECORD, cell
        if cell in grid.goals:
            return path_to(cell, came_from)
        for move in grid.moves:
            near = cell + move
            yield TRY, near
            if unseen[near]:
                unseen[near] = False
                came_from[near] = cell
                h = estimate[near]
                heappush(frontier, (h, near))
                yield ENQUEUE, near
    return None
