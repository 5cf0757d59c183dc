"""Draw a maze, or change one. A file that does not exist yet starts blank."""

import argparse
import os
from pathlib import Path

from mazeviz import catalog
from mazeviz.cli import launch, options
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import OPEN, Maze
from mazeviz.problems.maze.problem import MazeProblem, as_maze

EXAMPLES = """
  mazeviz edit
  mazeviz edit week1.txt --solver astar"""

ROWS, COLS = 7, 13


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser, default=None, puzzles=False)
    options.add_solver(parser)
    launch.add_playback(parser)


def run(args: argparse.Namespace) -> int:
    name, readings = args.problem, None
    if name and (
        os.path.lexists(name) or name in ["-", *formats.bundled_names()] or catalog.is_puzzle(name)
    ):
        problem, readings = launch.read(args)
    else:
        blank = Maze(ROWS, COLS, bytes([OPEN]) * ROWS * COLS, (0, 0), ((ROWS - 1, COLS - 1),))
        path = Path(name) if name else None
        new = formats.MazeReading(blank, path.name if path else "untitled", path=path, native=True)
        problem = MazeProblem(new)
    sources = [options.solver_source(args.solver or problem.usual, args.order)]
    maze = as_maze(problem)
    return launch.player(args, maze, sources, "mazeviz convert", readings=readings, edit=True)
