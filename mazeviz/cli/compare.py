"""Run every solver, or those you name, on one maze, and print what each needed and found."""

import argparse
import json
import shutil

from mazeviz import sources
from mazeviz.cli import options
from mazeviz.cli.console import progress
from mazeviz.glyphs import to_ascii
from mazeviz.result import solve
from mazeviz.solvers import SOLVERS
from mazeviz.standings import Referee, Standing, race_limit, table

EXAMPLES = """
  mazeviz compare classic
  mazeviz compare mud --solver bfs --solver astar --format json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze(parser)
    options.add_solver(parser, several=True)
    parser.add_argument("--format", choices=["table", "json"], default="table")
    options.add_ascii(parser)


def run(args: argparse.Namespace) -> int:
    maze = options.read_maze(args).maze
    entrants = [sources.solver(spec, args.order) for spec in args.solver or SOLVERS]
    limit = args.max_steps or race_limit(maze)
    standings: list[Standing] = []
    with progress("Comparing") as report:
        referee = Referee(maze)
        for entrant in entrants:
            result = solve(
                maze,
                entrant.on(maze, args.max_steps),
                limit,
                lambda done: report((len(standings) + done / limit) / len(entrants)),
            )
            standings.append(referee.standing(result))
    if args.format == "json":
        print(json.dumps([standing._asdict() for standing in standings], indent=2))
    else:
        lines = "\n".join(table(standings, shutil.get_terminal_size((100, 24)).columns))
        print(to_ascii(lines) if args.ascii else lines)
    return 0
