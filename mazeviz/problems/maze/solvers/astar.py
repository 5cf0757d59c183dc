"""A*: serve the cell with the least f = g + h, the cost so far plus the estimate.

Each f has a heap of its own, which serves the least h. A neighbour's f is never less than its
cell's, so one heap is emptied before the next is begun.
"""

from collections import defaultdict
from heapq import heappop, heappush

from mazeviz.engine.events import ENQUEUE, RECORD, TRY, Events
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to

INFINITY = 2**30 - 1


def astar(grid: Grid) -> Events:
    estimate = grid.estimates()
    came_from = grid.table(NOWHERE)
    costs = bytearray(grid.cost)  # 0 once served
    best = grid.table(INFINITY)
    best[grid.start] = 0
    n = len(costs)
    heaps = defaultdict(list, {0: [grid.start]})
    yield ENQUEUE, grid.start
    while heaps:
        heap = heaps[f := min(heaps)]
        while heap:
            cell = heappop(heap) % n
            if not costs[cell]:
                continue  # an outdated entry
            costs[cell] = 0
            yield RECORD, cell
            if cell in grid.goals:
                return path_to(cell, came_from)
            so_far = best[cell]
            for move in grid.moves:
                near = cell + move
                yield TRY, near
                cost = costs[near]
                if cost and (g := so_far + cost) < best[near]:
                    best[near] = g
                    came_from[near] = cell
                    h = estimate[near]
                    heappush(heaps[g + h], h * n + near)
                    yield ENQUEUE, near
        del heaps[f]
    return None
