"""Run every solver, or those you name, on one problem, and print what each needed and found."""

import argparse
import json
import shutil

from mazeviz.cli import options
from mazeviz.cli.console import progress
from mazeviz.drawing.glyphs import to_ascii
from mazeviz.engine.race_results import Standing
from mazeviz.engine.result import solve
from mazeviz.engine.search import SHORT_LIMIT

EXAMPLES = """
  mazeviz compare classic
  mazeviz compare queens:6 --all
  mazeviz compare mud --solver bfs --solver astar --format json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser)
    options.add_solver(parser, several=True)
    parser.add_argument("--format", choices=["table", "json"], default="table")
    options.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    problem = options.read_problem(args)
    sources = [options.solver_source(name, args.order) for name in args.solver or problem.solvers]
    judge = problem.judge()
    standings: list[Standing] = []
    with progress("Comparing") as report:

        def watch(steps: int) -> None:
            report((len(standings) + steps / limit) / len(sources))

        for source in sources:
            search = source.on(problem, args.max_steps)
            limit = args.max_steps or search.limit(SHORT_LIMIT)
            standings.append(judge.standing(solve(search, limit, watch)))
    if args.format == "json":
        print(json.dumps(standings, indent=2))
    else:
        lines = "\n".join(judge.table(standings, shutil.get_terminal_size((100, 24)).columns))
        print(to_ascii(lines) if args.ascii else lines)
    return 0
