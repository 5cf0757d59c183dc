"""From a grid to a path, against other libraries. mazeviz records every event; they record none."""

import subprocess
import sys
from functools import partial

import networkx as nx
import numpy as np
from pathfinding.core.grid import Grid
from pathfinding.finder import a_star, breadth_first, dijkstra
from scipy import sparse
from scipy.sparse import csgraph

from mazeviz.engine.history import Log
from mazeviz.engine.run import Run
from mazeviz.problems.maze.generators import ALGORITHMS, Recipe
from tests.benchmarks import inputs
from tests.benchmarks.measure import process, row, seconds, table
from tests.helpers import search_of

FINDERS = {
    "bfs": breadth_first.BreadthFirstFinder,
    "dijkstra": dijkstra.DijkstraFinder,
    "astar": a_star.AStarFinder,
}
NAMESAKES = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "division": "Division",
}
SCRIPT = """
import sys
from pathfinding.core.grid import Grid
from pathfinding.finder.{module} import {finder}
rows = [line.rstrip() for line in open(sys.argv[1]) if ":" not in line]
grid = Grid(matrix=[[int(symbol != "#") for symbol in row] for row in rows])
start, goal = (grid.node(r.index(s), y) for s in "SG" for y, r in enumerate(rows) if s in r)
print(len({finder}().find_path(start, goal, grid)[0]))
"""
PATIENCE = 20  # seconds for one of mazelib's generators


def ours(maze, solver):
    search = search_of(maze, solver)
    run, log = Run(search.events(), search.limit()), Log()
    for batch in run:
        log.extend(batch)
    return len(run.outcome.path), log


def with_pathfinding(maze, solver):
    grid = Grid(matrix=[maze.row(r) for r in range(maze.rows)])
    start, goal = (grid.node(col, r) for r, col in (maze.start, maze.goals[0]))
    return len(FINDERS[solver]().find_path(start, goal, grid)[0]), grid


def with_networkx(maze, solver):
    """Numbered nodes and only the open edges: the quickest way to build its graph."""
    cols, ground = maze.cols, maze.terrain
    graph = nx.Graph()
    cells = [cell for cell, cost in enumerate(ground) if cost]
    graph.add_edges_from((c, c + 1) for c in cells if (c + 1) % cols and ground[c + 1])
    graph.add_edges_from(
        (c, c + cols) for c in cells if c + cols < len(ground) and ground[c + cols]
    )
    start, goal = (r * cols + col for r, col in (maze.start, maze.goals[0]))

    def estimate(cell, _):
        return abs(cell // cols - goal // cols) + abs(cell % cols - goal % cols)

    astar = partial(nx.astar_path, heuristic=estimate)
    search = {"bfs": nx.shortest_path, "dijkstra": nx.dijkstra_path, "astar": astar}[solver]
    return len(search(graph, start, goal)), graph


def with_scipy(maze, solver):
    ground = np.frombuffer(maze.terrain, np.uint8).reshape(maze.rows, maze.cols) > 0
    cells = np.arange(ground.size).reshape(ground.shape)
    across = cells[:, :-1][ground[:, :-1] & ground[:, 1:]]
    down = cells[:-1][ground[:-1] & ground[1:]]
    ends = np.r_[across, down], np.r_[across + 1, down + maze.cols]
    graph = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(ground.size,) * 2)
    if solver == "bfs":
        came_from = csgraph.breadth_first_order(graph, cells[maze.start], directed=False)[1]
    else:  # it has no A*
        came_from = csgraph.dijkstra(graph, False, cells[maze.start], return_predecessors=True)[1]
    path = [cells[maze.goals[0]]]
    while came_from[path[-1]] >= 0:
        path.append(came_from[path[-1]])
    return len(path), graph


def searches():
    table("Grid to path", "Maze", "Solver", "mazeviz", "× the faster peer", "scipy")
    for name in inputs.names(101, 1001):
        for solver in FINDERS:
            lengths = set()

            def timed(job, repeats, name=name, solver=solver, lengths=lengths):
                def keeping():  # so that freeing the result is not timed
                    found = job(maze, solver)
                    lengths.add(found[0])
                    return found

                maze = inputs.maze(name)
                return seconds(keeping, repeats)

            own, limit = timed(ours, 3), timed(with_scipy, 1)
            peer = min(timed(with_pathfinding, 1), timed(with_networkx, 1))
            assert len(lengths) == 1, "the paths differ in length"
            row(name, solver, f"{own * 1000:.1f} ms", f"{peer / own:.1f}", f"{limit * 1000:.1f} ms")


def whole_processes():
    table("Whole processes", "Maze", "Solver", "`mazeviz solve`", "× a script on pathfinding")
    for name in "perfect 1001", "field 1001":
        for solver, finder in FINDERS.items():
            script = SCRIPT.format(module=finder.__module__.split(".")[-1], finder=finder.__name__)
            path = inputs.file(name)
            own, _ = process("-m", "mazeviz", "solve", path, "--solver", solver, repeats=3)
            peer, _ = process("-c", script, path)
            row(name, solver, f"{own:.2f} s", f"{peer / own:.1f}")


def generators():
    table("Generators", "Algorithm", "501²", "× mazelib", "1001²")
    for name in ALGORITHMS:
        small, large = (seconds(Recipe(side, side, name, inputs.SEED).maze) for side in (501, 1001))
        row(name, f"{small:.2f} s", against_mazelib(name, small), f"{large:.2f} s")


def against_mazelib(name, own):
    if name not in NAMESAKES:
        return ""
    script = (
        f"import timeit; from mazelib.generate.{NAMESAKES[name]} import {NAMESAKES[name]} as G;"
        "print(timeit.timeit(G(250, 250).generate, number=1))"
    )
    try:
        output = subprocess.check_output([sys.executable, "-c", script], timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return f"over {(PATIENCE - 1) / own:.0f}"
    return f"{float(output) / own:.1f}"


def run():
    searches()
    whole_processes()
    generators()
