"""List what comes with mazeviz."""

import argparse

from mazeviz import catalog
from mazeviz.marking import bugs
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.generators import ALGORITHMS
from mazeviz.problems.maze.solvers import MISTAKES, SOLVERS
from mazeviz.shelf.entries import ENTRIES

EXAMPLES = """
  mazeviz list"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    mazes = {name: formats.load_bundled(name).maze for name in formats.bundled_names()}
    sections = {
        "Mazes (mazeviz NAME)": {name: f"{m.size:<7}{m.title}" for name, m in mazes.items()},
        "Solvers of mazes (--solver NAME)": {
            name: entry.summary for name, entry in (SOLVERS | MISTAKES).items()
        },
        "Puzzles (mazeviz NAME)": catalog.PUZZLES,
        "The shelf: classics in Python and Java (mazeviz NAME)": catalog.SHELF,
        **{
            f"Solvers of {puzzle.name}": {**puzzle.solvers, **puzzle.mistakes}
            for puzzle in map(catalog.puzzle, catalog.PUZZLES)
        },
        **{
            f"Solvers of {name}": {**entry.solvers, **entry.mistakes}
            for name, entry in ENTRIES.items()
            if len(entry.solvers) + len(entry.mistakes) > 1
        },
        "Generators (mazeviz generate --algorithm NAME)": {
            name: algorithm.summary for name, algorithm in ALGORITHMS.items()
        },
    }
    for heading, entries in sections.items():
        print(heading, *(f"  {name:<18}{about}" for name, about in entries.items()), "", sep="\n")
    print("Broken solvers to spot the bug in (--code NAME)\n  " + "  ".join(bugs()))
    return 0
