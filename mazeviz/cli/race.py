"""Run two to four solvers, or programs of your own, side by side on one clock."""

import argparse

from mazeviz.cli import launch, options
from mazeviz.engine.playback import MOST_LANES
from mazeviz.engine.problem import SolverSource
from mazeviz.errors import MazevizError

EXAMPLES = """
  mazeviz race                               backtrack against bfs
  mazeviz race mud --solver bfs --solver dijkstra --solver astar
  mazeviz race --solver backtrack --solver backtrack:DRUL
  mazeviz race queens:4                      backtrack against brute force
  mazeviz race fibonacci:6                   plain against memo
  mazeviz race ann.py Bob.java --call "fib(6)"
  mazeviz race hanoi:3 mine.py --call "hanoi(3)\""""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solver(parser, several=True)
    options.add_programs(parser)
    launch.add_playback(parser)


def run(args: argparse.Namespace) -> int:
    sources: list[SolverSource]
    if options.names_programs(args):
        from mazeviz.cli.programs import rivals

        problem, sources = rivals(args)
        readings = None
    else:
        problem, readings = launch.read(args)
        sources = [options.solver_source(n, args.order) for n in args.solver or problem.rivals()]
    if len(sources) > MOST_LANES or (len(sources) < 2 and (args.solver or sources[0].is_file)):
        cure = "Give --solver once for each, or name each program."
        raise MazevizError(f"A race has 2 to {MOST_LANES} solvers. {cure}")
    if len(sources) < 2:
        problem.note = f"It has one solver. To race your own: mazeviz race {args.problem} FILE"
    return launch.player(args, problem, sources, "mazeviz compare", readings=readings)
