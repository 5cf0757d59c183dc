"""Watch a solver search a maze, forwards and backwards. In the app, ? lists the keys."""

import argparse

from mazeviz import sources
from mazeviz.cli import launch, options

EXAMPLES = """
  mazeviz                                    the textbook maze
  mazeviz no-exit --solver backtrack-unmark  what unmarking costs
  mazeviz my-maze.csv --solver bfs --play    your own file
  mazeviz --code homework.py                 a student's solver
  mazeviz lesson backtracking                a ready lesson
  mazeviz solve classic --format json        without a screen"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze(parser)
    options.add_solver(parser)
    parser.add_argument("--code", metavar="FILE", help="run and show a student's solve() instead")
    parser.add_argument("--predict", action="store_true", help="stop and ask what happens next")
    launch.add_playback(parser)


def run(args: argparse.Namespace) -> int:
    readings = launch.read(args)
    entrant = sources.homework(args.code) if args.code else sources.solver(args.solver, args.order)
    launch.need_terminal()
    return launch.player(args, readings, [entrant], predict=args.predict)
