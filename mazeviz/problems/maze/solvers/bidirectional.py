"""Two breadth-first searches, from the start and from the goals, a level each in turn."""

from collections import deque

from mazeviz.engine.events import ENQUEUE, RECORD, TRY, Events
from mazeviz.problems.maze.grid import Cell, Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to


def bidirectional(grid: Grid) -> Events:
    came_from = grid.table(NOWHERE)
    unseen = grid.open_cells()
    start, goals = grid.start, grid.goals
    at_goal = start in goals

    def join(one: Cell, other: Cell) -> list[Cell]:
        path = path_to(one, came_from) + path_to(other, came_from)[::-1]
        return path if path[0] == start else path[::-1]

    def meet() -> Events:
        ours = deque([start])
        theirs = deque(sorted(goals - {start}))
        for root in ours + theirs:
            unseen[root] = False
            yield ENQUEUE, root
        while ours:  # one level a turn
            their_edge = set(theirs)
            for _ in range(len(ours)):
                cell = ours.popleft()
                yield RECORD, cell
                if cell == start and at_goal:
                    return [start]
                for move in grid.moves:
                    near = cell + move
                    yield TRY, near
                    if near in their_edge:
                        return join(cell, near)
                    if unseen[near]:
                        unseen[near] = False
                        came_from[near] = cell
                        ours.append(near)
                        yield ENQUEUE, near
            ours, theirs = theirs, ours
        return None

    return meet()
