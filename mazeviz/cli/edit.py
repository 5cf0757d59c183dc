"""Draw a maze, or change one. A file that does not exist yet starts blank."""

import argparse
import os
from pathlib import Path

from mazeviz import sources
from mazeviz.cli import launch, options
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import OPEN, Maze

EXAMPLES = """
  mazeviz edit
  mazeviz edit week1.txt --solver astar"""

ROWS, COLS = 7, 13


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze(parser, default=None)
    options.add_solver(parser)
    launch.add_playback(parser)


def run(args: argparse.Namespace) -> int:
    name = args.maze
    if name and (os.path.lexists(name) or name in ["-", *formats.bundled_names()]):
        readings = launch.read(args)
    else:
        blank = Maze(ROWS, COLS, bytes([OPEN]) * ROWS * COLS, (0, 0), ((ROWS - 1, COLS - 1),))
        path = Path(name) if name else None
        new = formats.Reading(blank, path.name if path else "untitled", path=path, native=True)
        readings = {"": new}
    entrant = sources.solver(args.solver, args.order)
    launch.need_terminal("mazeviz convert")
    return launch.player(args, readings, [entrant], edit=True)
