"""Write a maze in another format: our own, a digit matrix, CSV, JSON or PNG."""

import argparse
import sys
from pathlib import Path

from mazeviz.cli import options
from mazeviz.cli.console import note
from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.problems.maze.formats.writers import WRITERS
from mazeviz.problems.maze.problem import as_maze

EXAMPLES = """
  mazeviz convert scan.png -o lesson.txt
  mazeviz convert classic -o classic.csv
  mazeviz convert classic --format matrix -o -"""

SUFFIXES = {"": "maze", ".txt": "maze"} | {f".{name}": name for name in WRITERS}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_problem(parser, puzzles=False)
    options.add_output(parser)
    parser.add_argument(
        "--format", choices=WRITERS, help="default: by the ending of OUT; .txt is our own (maze)"
    )


def run(args: argparse.Namespace) -> int:
    write = WRITERS[args.format or _format_of(args.output)]
    to_pipe = str(args.output) == "-"
    if not to_pipe:
        saving.check_free(args.output, args.force)
    written = write(as_maze(options.read_problem(args)).maze)
    if to_pipe:
        sys.stdout.buffer.write(written.data)
    else:
        with saving.atomic(args.output, args.force) as file:
            file.write(written.data)
    if written.note:
        note(f"{'stdout' if to_pipe else args.output.name}: {written.note}")
    return 0


def _format_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise MazevizError(
            f"Cannot tell a format from {path.name}. End the name in "
            f"{', '.join(filter(None, SUFFIXES))}, or choose with --format."
        )
    return SUFFIXES[path.suffix.lower()]
