"""What several test modules share."""

import os
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import strategies as st

from mazeviz import catalog
from mazeviz.engine.timeline import Timeline
from mazeviz.problems.maze.formats import Hints
from mazeviz.problems.maze.maze import MUD, OPEN, WALL, Maze
from mazeviz.problems.maze.problem import MazeProblem

ROOT = Path(__file__).parent.parent
CASES = ROOT.parent / "shared" / "cases"
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="../shared/cases is absent")


def drawn(picture, start=None, goals=None):
    """A maze from rows of #.~SG separated by spaces. Endpoints default to the corners."""
    rows = picture.split()
    symbols = {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}
    terrain = bytes({"#": WALL, "~": MUD}.get(symbol, OPEN) for symbol in symbols.values())
    start = start or next((at for at, symbol in symbols.items() if symbol == "S"), (0, 0))
    goals = goals or [at for at, symbol in symbols.items() if symbol == "G"] or [max(symbols)]
    return Maze(len(rows), len(rows[0]), terrain, start, tuple(goals))


@st.composite
def mazes(draw, side=7):
    """Small mazes with mud and up to three goals; an endpoint may be on a wall."""
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    ground = st.sampled_from([OPEN, OPEN, OPEN, OPEN, OPEN, WALL, WALL, MUD])
    terrain = bytes(draw(st.lists(ground, min_size=rows * cols, max_size=rows * cols)))
    position = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    goals = draw(st.lists(position, min_size=1, max_size=3, unique=True))
    return Maze(rows, cols, terrain, draw(position), tuple(sorted(goals)))


def graph_of(maze):
    graph = nx.grid_2d_graph(maze.rows, maze.cols).to_directed()
    graph.remove_nodes_from([cell for cell in list(graph) if not maze[cell]])
    nx.set_edge_attributes(graph, {(a, b): maze[b] for a, b in graph.edges}, "cost")
    return graph


def search_of(maze, solver="backtrack"):
    """`maze` is a Maze, or the name of a bundled maze or a puzzle."""
    problem = catalog.load(maze, Hints()) if isinstance(maze, str) else MazeProblem.of(maze)
    return problem.search(solver)


def timeline_of(maze, solver="backtrack", limit=None):
    return Timeline(search_of(maze, solver), limit)


def mazeviz(*args, stdin="", cwd=None, env=None):
    """Run the real command."""
    return subprocess.run(
        [sys.executable, "-m", "mazeviz", *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", **(env or {})},
        timeout=120,
    )
