"""Mazes drawn with one character a cell: ours, CS50, Pacman, CS106B, Runestone, 0110 and more."""

import re

from mazeviz.problems.maze.formats import native
from mazeviz.problems.maze.formats.lines import Line
from mazeviz.problems.maze.formats.page import Page
from mazeviz.problems.maze.formats.rectangle import Row, rectangle
from mazeviz.problems.maze.formats.sketch import WALL_GLYPHS, Sketch

QUOTED = r"""\s*(["'])(.*)\1[\s,;]*$"""


def read(page: Page) -> Sketch:
    filled = [line for line in page.body if line.text.strip()]
    inner = [line.part(*found.span(2)) for line in filled if (found := re.match(QUOTED, line.text))]
    if len(inner) == len(filled):
        return from_lines(inner, exact=True)
    return from_lines([line.part(0, _end(line.text)) for line in page.body])


def from_lines(lines: list[Line], exact: bool = False) -> Sketch:
    sketch = rectangle([Row(line.text, line) for line in lines], exact)
    if _is_spread_out(sketch):
        sketch = _closed_up(sketch)
    sketch.native = not exact and sketch.symbols <= set(native.SYMBOLS)
    if _is_pacman(sketch.symbols):
        sketch.starts, sketch.goals, sketch.floors = "Pp", ".", "Ggo1234"  # ghosts and capsules
        sketch.notes.append("Pacman layout: food is the goal")
    return sketch


def _end(text: str) -> int:
    """Where a line ends, not counting a trailing comma."""
    bare = text.rstrip()
    return len(bare.rstrip(",;")) if bare.endswith((",", ";")) else len(text)


def _is_spread_out(sketch: Sketch) -> bool:
    """A space after every cell, in a maze whose corridors are spaces too."""
    cells, cols = sketch.cells, sketch.cols
    wall = cells[0]
    if sketch.rows < 3 or cols % 2 == 0 or wall not in WALL_GLYPHS:
        return False
    between = (cells[start + 1 : start + cols : 2] for start in range(0, len(cells), cols))
    return f"{wall} {wall} {wall}" in cells and all(gaps.isspace() for gaps in between)


def _closed_up(wide: Sketch) -> Sketch:
    starts = range(0, len(wide.cells), wide.cols)
    return Sketch(
        wide.rows,
        wide.cols // 2 + 1,
        "".join(wide.cells[start : start + wide.cols : 2] for start in starts),
        lambda position: wide.locate((position[0], 2 * position[1])),
        notes=[*wide.notes, "every second column only separates cells"],
    )


def _is_pacman(symbols: set[str]) -> bool:
    """Berkeley's layouts: % walls, with Pacman or his food and nobody else's markers."""
    is_played = bool(symbols & set("Pp")) or symbols >= set(" .")
    return "%" in symbols and is_played and not symbols & set("SEABseab")
