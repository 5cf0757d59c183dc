"""A*: a heap serves the cell with the least f = g + h, the cost so far plus the estimate."""

from heapq import heappop, heappush

from mazeviz.engine.events import ENQUEUE, RECORD, TRY, Events
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to

INFINITY = 2**30 - 1


def astar(grid: Grid) -> Events:
    estimate = grid.estimates()
    came_from = grid.table(NOWHERE)
    unserved = grid.open_cells()
    best = grid.table(INFINITY)
    best[grid.start] = 0
    n = len(grid.cost)
    frontier = [grid.start]
    yield ENQUEUE, grid.start
    while frontier:
        cell = heappop(frontier) % n
        if not unserved[cell]:
            continue  # an outdated entry
        unserved[cell] = False
        yield RECORD, cell
        if cell in grid.goals:
            return path_to(cell, came_from)
        for move in grid.moves:
            near = cell + move
            yield TRY, near
            if not unserved[near]:
                continue
            g = best[cell] + grid.cost[near]
            if g < best[near]:
                best[near] = g
                came_from[near] = cell
                h = estimate[near]
                key = (g + h) * n + h  # f, then h
                heappush(frontier, key * n + near)
                yield ENQUEUE, near
    return None
