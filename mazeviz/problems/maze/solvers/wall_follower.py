"""Walk to a wall, then keep the right hand on it. An island of wall defeats this."""

from mazeviz.engine.events import RECORD, TRY, Events, Outcome, Status
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.solvers.paths import NOWHERE, path_to

CIRCLING = Outcome(
    Status.GAVE_UP,
    reason="Gave up: it is back at the first wall it touched, going in circles. "
    "A path may still exist",
)


def wall_follower(grid: Grid) -> Events:
    came_from = grid.table(NOWHERE)
    unseen = grid.open_cells()
    unseen[grid.start] = False
    cell, ahead = grid.start, grid.moves[0]
    first_wall = None
    yield RECORD, cell
    while cell not in grid.goals:
        near = cell + ahead
        yield TRY, near
        if grid.cost[near]:
            if unseen[near]:
                unseen[near] = False
                came_from[near] = cell
            cell = near
            yield RECORD, cell
            if first_wall:  # feel for it
                ahead = grid.right_of(ahead)
        elif (cell, ahead) == first_wall:
            return CIRCLING
        else:
            if not first_wall:
                first_wall = cell, ahead
            ahead = grid.left_of(ahead)
    return path_to(cell, came_from)
