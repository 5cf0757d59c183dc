"""The built-in solvers. A new one is a file beside this and an entry below."""

from dataclasses import replace

from mazeviz.errors import MazevizError, suggestion
from mazeviz.grid import checked_order
from mazeviz.solver import Family, Rank, Solver
from mazeviz.solvers.all_paths import all_paths
from mazeviz.solvers.astar import astar
from mazeviz.solvers.backtrack import backtrack
from mazeviz.solvers.backtrack_unmark import backtrack_unmark
from mazeviz.solvers.bfs import bfs
from mazeviz.solvers.bidirectional import bidirectional
from mazeviz.solvers.dijkstra import dijkstra
from mazeviz.solvers.greedy import greedy
from mazeviz.solvers.wall_follower import wall_follower

_ALL = (
    Solver("backtrack", "depth first; dead ends stay marked", backtrack, Family.STACK),
    Solver(
        "backtrack-unmark",
        "depth first; undo frees the cell (exponential)",
        backtrack_unmark,
        Family.STACK,
        order="DRUL",
        unmarks=True,
    ),
    Solver(
        "all-paths",
        "goes on past the goal and counts every route",
        all_paths,
        Family.STACK,
        order="DRUL",
        unmarks=True,
        counts_routes=True,
    ),
    Solver("bfs", "a queue; fewest moves", bfs, Family.FRONTIER),
    Solver(
        "dijkstra",
        "a heap by cost so far; least cost",
        dijkstra,
        Family.FRONTIER,
        rank=Rank("g", lambda g, h: (g, 0)),
    ),
    Solver(
        "astar",
        "a heap by cost plus estimate; least cost",
        astar,
        Family.FRONTIER,
        rank=Rank("f", lambda g, h: (g + h, h)),
    ),
    Solver(
        "greedy",
        "a heap by estimate alone; quick, not shortest",
        greedy,
        Family.FRONTIER,
        rank=Rank("h", lambda g, h: (h, 0)),
    ),
    Solver(
        "bidirectional",
        "a queue from each end; fewest moves",
        bidirectional,
        Family.FRONTIER,
        two_sided=True,
    ),
    Solver("wall-follower", "right hand on the wall; may give up", wall_follower, Family.TRAIL),
)
SOLVERS = {solver.name: solver for solver in _ALL}


def find(spec: str, order: str | None = None) -> Solver:
    """The solver for `NAME` or `NAME:ORDER`. The order in the name beats the other."""
    name, _, own_order = spec.partition(":")
    if name.lower() not in SOLVERS:
        hint = suggestion(name.lower().replace("dfs", "backtrack"), list(SOLVERS))
        raise MazevizError(f"There is no solver '{name}'. {hint}")
    solver = SOLVERS[name.lower()]
    order = own_order or order
    return solver if order is None else replace(solver, order=checked_order(order))


def spec_of(solver: Solver) -> str:
    """The name, with the order where it is not the solver's own."""
    usual = SOLVERS.get(solver.name, solver)
    return solver.name if solver.order == usual.order else f"{solver.name}:{solver.order}"
