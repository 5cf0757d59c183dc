"""Dijkstra's algorithm: a heap serves the cell with the least cost so far, g.

A cell costs the same to enter from every side, so the first way found to it is the cheapest and
never needs to be improved on.
"""

from heapq import heappop, heappush

from mazeviz.engine.events import ENQUEUE, RECORD, TRY, Events
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to


def dijkstra(grid: Grid) -> Events:
    came_from = grid.table(NOWHERE)
    unseen = grid.open_cells()
    unseen[grid.start] = False
    n = len(grid.cost)
    frontier = [grid.start]  # g * n + cell
    yield ENQUEUE, grid.start
    while frontier:
        so_far, cell = divmod(heappop(frontier), n)
        yield RECORD, cell
        if cell in grid.goals:
            return path_to(cell, came_from)
        for move in grid.moves:
            near = cell + move
            yield TRY, near
            if unseen[near]:
                unseen[near] = False
                came_from[near] = cell
                g = so_far + grid.cost[near]
                heappush(frontier, g * n + near)
                yield ENQUEUE, near
    return None
