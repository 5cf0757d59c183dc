"""Reading and writing maze files.

    sources ─► bytes ─► a reader (one a format) ─► Sketch ─► interpret ─► Reading

A reader only finds the grid of symbols. What the symbols mean is worked out once, for every
format, by `symbols`, `evidence` and `endpoints`.
"""

from mazeviz.problems.maze.formats.native import dumps
from mazeviz.problems.maze.formats.readers import parse
from mazeviz.problems.maze.formats.reading import AmbiguousMaze, Hints, Reading
from mazeviz.problems.maze.formats.sources import bundled_names, load, load_bundled, standard_input

__all__ = [
    "AmbiguousMaze",
    "Hints",
    "Reading",
    "bundled_names",
    "dumps",
    "load",
    "load_bundled",
    "parse",
    "standard_input",
]
