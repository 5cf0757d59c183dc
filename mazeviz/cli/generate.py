"""Make a random maze. The same seed gives the same maze, and the title records it."""

import argparse
import sys

from mazeviz.cli import options
from mazeviz.cli.console import note, progress
from mazeviz.export import saving
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.generators import ALGORITHMS, Recipe, new_seed
from mazeviz.problems.maze.maze import parse_size

EXAMPLES = """
  mazeviz generate --size 21x41 --algorithm prim --seed 7
  mazeviz generate --loops 0.1 --mud 0.1 -o week2.txt"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    share = options.number(0, 1, float)
    parser.add_argument("--size", default="21x41", metavar="ROWSxCOLS", help="default: 21x41")
    parser.add_argument(
        "--algorithm", default="backtracker", metavar="NAME", help=", ".join(ALGORITHMS)
    )
    parser.add_argument("--seed", type=options.number(0), metavar="N", help="default: a new one")
    parser.add_argument(
        "--loops", type=share, default=0, metavar="SHARE", help="inner walls to open, 0 to 1"
    )
    parser.add_argument(
        "--mud", type=share, default=0, metavar="SHARE", help="open cells to make mud, 0 to 1"
    )
    options.add_output(parser, required=False)


def run(args: argparse.Namespace) -> int:
    seed = new_seed() if args.seed is None else args.seed
    rows, cols = parse_size(args.size)
    recipe = Recipe(rows, cols, args.algorithm.lower(), seed, args.loops, args.mud)
    if args.output:
        saving.check_free(args.output, args.force)
    with progress("Generating") as report:
        text = formats.dumps(recipe.maze(report))
    if args.output:
        with saving.atomic(args.output, args.force) as file:
            file.write(text.encode())
    else:
        sys.stdout.write(text)
    if args.output or not sys.stdout.isatty():
        note(str(recipe))
    return 0
