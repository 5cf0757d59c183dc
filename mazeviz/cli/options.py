"""Options that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from mazeviz import formats
from mazeviz.cli.console import note


def add_maze(parser: argparse.ArgumentParser, default: str | None = "classic") -> None:
    group = parser.add_argument_group("the maze")
    group.add_argument(
        "maze",
        nargs="?",
        default=default,
        metavar="MAZE",
        help="a file or a bundled name" + (f" (default: {default})" if default else ""),
    )
    group.add_argument("--wall", metavar="SYMBOL", help="the symbol that means wall")
    group.add_argument("--start", metavar="ROW,COL", help="a position (from 0) or a symbol")
    group.add_argument(
        "--goal", metavar="ROW,COL", action="append", help="likewise; repeat it for several goals"
    )


def hints(args: argparse.Namespace) -> formats.Hints:
    return formats.Hints(args.wall, args.start, tuple(args.goal or ()))


def read_maze(args: argparse.Namespace) -> formats.Reading:
    """Load the maze that the arguments name, and say on standard error what was inferred."""
    reading = formats.load(args.maze, hints(args))
    if reading.note:
        note(f"{reading.name}: {reading.note}")
    return reading


def add_output(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=required, metavar="OUT", help="the file to write"
    )
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")


def number(
    low: float, high: float = float("inf"), kind: Callable[[str], float] = int
) -> Callable[[str], float]:
    """An argument type for a number within bounds."""
    noun = "a whole number" if kind is int else "a number"
    bounds = f"of {low:g} or more" if high == float("inf") else f"from {low:g} to {high:g}"

    def parse(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected {noun} {bounds}, not {text!r}")

    return parse
