"""List what comes with mazeviz."""

import argparse

from mazeviz.generators import ALGORITHMS
from mazeviz.homework import bugs
from mazeviz.problems.maze import formats
from mazeviz.solvers import SOLVERS

EXAMPLES = """
  mazeviz list"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> int:
    mazes = {name: formats.load_bundled(name).maze for name in formats.bundled_names()}
    sections = {
        "Mazes (mazeviz NAME)": {name: f"{m.size:<7}{m.title}" for name, m in mazes.items()},
        "Solvers (--solver NAME)": {name: s.summary for name, s in SOLVERS.items()},
        "Generators (mazeviz generate --algorithm NAME)": {
            name: algorithm.summary for name, algorithm in ALGORITHMS.items()
        },
    }
    for heading, entries in sections.items():
        print(heading, *(f"  {name:<18}{about}" for name, about in entries.items()), "", sep="\n")
    print("Broken solvers to spot the bug in (--code NAME)\n  " + "  ".join(bugs()))
    return 0
