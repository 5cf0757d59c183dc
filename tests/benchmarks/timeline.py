"""The library: running, reading, and seeking in a long search."""

import sys
import time
import tracemalloc
from collections import deque
from random import Random

import mazeviz
from mazeviz.problems.maze.maze import OPEN, Maze
from tests.benchmarks import inputs
from tests.benchmarks.measure import percentile, row, seconds, table
from tests.helpers import timeline_of

EVENTS = 5_000_000


def seeking():
    table("Seeking in 5M events", "Maze", "Solver", "Median", "Worst", "Log", "Memory")
    for name, solver in [
        ("perfect 2001", "backtrack"),
        ("winding 2001", "bfs"),
        ("field 2001", "bfs"),
        ("field 2001", "dijkstra"),
        ("perfect 2001", "astar"),
        ("field", "all-paths"),
    ]:
        maze, random = inputs.maze(name), Random(inputs.SEED)
        tracemalloc.start()
        timeline = timeline_of(maze, solver, EVENTS)
        timeline.finish()
        timeline.seek(len(timeline) // 2)
        memory = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        times = []
        for _ in range(300):
            began = time.perf_counter()
            timeline.search.memory(timeline.seek(random.randrange(len(timeline))), 50, 40)
            times.append(1000 * (time.perf_counter() - began))
        log = (
            sys.getsizeof(timeline.history.kinds) + sys.getsizeof(timeline.history.choices)
        ) / len(timeline)
        median, worst = (f"{percentile(times, share):.1f} ms" for share in (0.5, 1))
        short = f" ({len(timeline) / 1e6:.1f}M)" * (len(timeline) < EVENTS)
        row(name + short, solver, median, worst, f"{log:.1f} B an event", f"{memory:.0f} MB")


def library():
    table("The library", "Maze", "`load`", "`solve`", "`steps`")
    for name in ["classic", *inputs.names(101, 1001, 2001)]:
        maze, path = inputs.maze(name), inputs.file(name)
        jobs = (
            lambda path=path: mazeviz.load(path),
            lambda maze=maze: mazeviz.solve(maze, "bfs"),
            lambda maze=maze: deque(mazeviz.steps(maze, "bfs"), 0),
        )
        row(name, *(f"{1000 * seconds(job, 1):.1f} ms" for job in jobs))


def depth():
    table("Deep recursion", "Depth", "Events a second")
    maze = Maze(709, 709, bytes([OPEN]) * 709**2, (0, 0), ((708, 708),))
    result = mazeviz.solve(maze)
    row(f"{result.peak:,}", f"{result.steps / seconds(lambda: mazeviz.solve(maze)) / 1e6:.1f}M")


def run():
    seeking()
    depth()
    library()
