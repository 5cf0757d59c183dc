"""Run two to four solvers side by side on one clock."""

import argparse

from mazeviz import sources
from mazeviz.cli import launch, options
from mazeviz.errors import MazevizError
from mazeviz.playback import MOST_LANES

EXAMPLES = """
  mazeviz race                               backtrack against bfs
  mazeviz race mud --solver bfs --solver dijkstra --solver astar
  mazeviz race --solver backtrack --solver backtrack:DRUL"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze(parser)
    options.add_solver(parser, several=True)
    launch.add_playback(parser)


def run(args: argparse.Namespace) -> int:
    specs = args.solver or ["backtrack", "bfs"]
    if not 2 <= len(specs) <= MOST_LANES:
        raise MazevizError(f"A race has 2 to {MOST_LANES} solvers. Give --solver once for each.")
    readings = launch.read(args)
    entrants = [sources.solver(spec, args.order) for spec in specs]
    launch.need_terminal("mazeviz compare")
    return launch.player(args, readings, entrants)
