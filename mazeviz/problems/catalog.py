"""From what a user typed to a problem."""

import os
from importlib import import_module
from pathlib import Path

from mazeviz.engine.problem import Problem
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem

# Each is a module here, with a function `parse(argument, folder)`. It is imported when used.
PUZZLES = {
    "queens": "queens:N · N queens on an N×N board, none attacking another",
}


def is_puzzle(source: str) -> bool:
    return source.partition(":")[0].lower() in PUZZLES


def puzzle(source: str, folder: Path = Path()) -> Problem:
    """`NAME` or `NAME:ARGUMENT`. A file that the argument names is looked for in `folder`."""
    name, _, argument = source.partition(":")
    module = import_module(f"{__package__}.{name.lower().replace('-', '_')}")
    problem: Problem = module.parse(argument.strip(), folder)
    return problem


def load(source: str, hints: formats.Hints) -> Problem:
    """A file, or else a puzzle or a bundled maze."""
    if is_puzzle(source) and not os.path.isfile(source):  # noqa: PTH113 (it never raises)
        if hints != formats.Hints():
            raise MazevizError("--wall, --start and --goal are for mazes.")
        return puzzle(source)
    return MazeProblem(formats.load(source, hints))


def ordered(solver: str, order: str | None) -> str:
    """A solver's name with an order of directions. One that it has already beats the other."""
    return f"{solver}:{order}" if order and ":" not in solver else solver


def pasted(text: str) -> Problem:
    """A puzzle's name, or a maze."""
    if is_puzzle(text.strip()):
        return puzzle(text.strip())
    return MazeProblem(formats.parse(text, "pasted"))
