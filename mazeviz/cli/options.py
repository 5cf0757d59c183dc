"""Options that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from mazeviz import sources
from mazeviz.cli.console import note
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import Maze
from mazeviz.solver import Solver


def add_maze(parser: argparse.ArgumentParser, default: str | None = "classic") -> None:
    group = parser.add_argument_group("the maze")
    group.add_argument(
        "maze",
        nargs="?",
        default=default,
        metavar="MAZE",
        help="a file or a bundled name" + (f" (default: {default})" if default else ""),
    )
    group.add_argument(
        "--wall", metavar="SYMBOL", action="append", help="a symbol that means wall; repeatable"
    )
    group.add_argument("--start", metavar="ROW,COL", help="a position (from 0) or a symbol")
    group.add_argument(
        "--goal", metavar="ROW,COL", action="append", help="likewise; repeat it for several goals"
    )


def hints(args: argparse.Namespace) -> formats.Hints:
    return formats.Hints(tuple(args.wall or ()), args.start, tuple(args.goal or ()))


def read_maze(args: argparse.Namespace) -> formats.Reading:
    """Load the maze that the arguments name, and say on standard error what was inferred."""
    reading = sources.maze(args.maze, hints(args))
    if reading.note:
        note(f"{reading.name}: {reading.note}")
    return reading


def add_solver(parser: argparse.ArgumentParser, several: bool = False) -> None:
    group = parser.add_argument_group("the solver")
    group.add_argument(
        "--solver",
        metavar="NAME",
        action="append" if several else "store",
        default=None if several else "backtrack",
        help="a name from `mazeviz list`, NAME:ORDER, or your generator's .py file"
        + ("; repeat it for each solver" if several else " (default: backtrack)"),
    )
    group.add_argument("--order", metavar="ULDR", help="the order to try up, left, down and right")
    group.add_argument(
        "--max-steps",
        type=number(1),
        metavar="N",
        help=f"stop a search here (default: {1 if several else 10} million, or 12 a cell if more)",
    )


def read_solver(args: argparse.Namespace, maze: Maze) -> Solver:
    return sources.solver(args.solver, args.order).on(maze, args.max_steps)


def add_output(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, required=required, metavar="OUT", help="the file to write"
    )
    parser.add_argument("--force", action="store_true", help="replace OUT if it exists")


def add_ascii(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ascii", action="store_true", help="draw with ASCII only, if box lines come out too wide"
    )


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
