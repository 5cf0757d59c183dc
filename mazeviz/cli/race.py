"""Run two to four solvers side by side on one clock."""

import argparse

from mazeviz.cli import launch, options
from mazeviz.engine.playback import MOST_LANES
from mazeviz.errors import MazevizError

EXAMPLES = """
  mazeviz race                               backtrack against bfs
  mazeviz race mud --solver bfs --solver dijkstra --solver astar
  mazeviz race --solver backtrack --solver backtrack:DRUL
  mazeviz race queens:4                      backtrack against brute force"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solver(parser, several=True)
    launch.add_playback(parser)


def run(args: argparse.Namespace) -> int:
    if args.solver and not 2 <= len(args.solver) <= MOST_LANES:
        raise MazevizError(f"A race has 2 to {MOST_LANES} solvers. Give --solver once for each.")
    problem, readings = launch.read(args)
    sources = [options.solver_source(name, args.order) for name in args.solver or problem.rivals()]
    return launch.player(args, problem, sources, "mazeviz compare", readings=readings)
