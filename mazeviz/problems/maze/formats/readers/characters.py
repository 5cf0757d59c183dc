"""Mazes drawn with one character a cell: ours, CS50, Pacman, CS106B, Runestone, 0110 and more."""

import re

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import native
from mazeviz.problems.maze.formats.lines import UNKNOWN_LAYOUT, FileLine
from mazeviz.problems.maze.formats.readers.rectangle import SymbolRow, rectangle
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid

QUOTED = r"""\s*(["'])(.*)\1[\s,;]*$"""


def read(lines: list[FileLine]) -> SymbolGrid:
    if {*"".join(line.text for line in lines[:3])} == set("_| "):
        raise MazevizError(UNKNOWN_LAYOUT)  # a wall shares its character with a cell
    inner = [line.part(*found.span(2)) for line in lines if (found := re.match(QUOTED, line.text))]
    if len(inner) == sum(line.is_filled for line in lines):
        return from_lines(inner, exact=True)
    return from_lines([_without_comma(line) for line in lines])


def from_lines(lines: list[FileLine], exact: bool = False) -> SymbolGrid:
    grid = _closed_up(rectangle([SymbolRow(line.text, line) for line in lines], exact))
    symbols = grid.symbols
    grid.native = not exact and symbols <= set(native.SYMBOLS)
    if grid.cells[0] == "#" and set("+ ") <= symbols <= set("#+ SE"):
        grid.floors, grid.notes = "+", [*grid.notes, "+ is a path that mazelib drew"]
    is_played = symbols & set("Pp") or symbols >= set(" .")  # by Pacman, or with his food
    if "%" in symbols and is_played and not symbols & set("SEABseab"):
        grid.starts, grid.goals, grid.floors = "Pp", ".", "Ggo1234"  # ghosts and capsules
        grid.notes.append("Pacman layout: food is the goal")
    return grid


def _without_comma(line: FileLine) -> FileLine:
    bare = line.text.rstrip()
    return line.part(0, len(bare.rstrip(",;"))) if bare.endswith((",", ";")) else line


def _closed_up(wide: SymbolGrid) -> SymbolGrid:
    """Without the space after every cell, which a maze whose corridors are spaces may have."""
    cells, cols, wall = wide.cells, wide.cols, wide.cells[0]
    starts = range(0, len(cells), cols)
    is_spread = wall != " " and all(cells[at + 1 : at + cols : 2].isspace() for at in starts)
    if wide.rows < 3 or cols % 2 == 0 or not is_spread or f"{wall} {wall} {wall}" not in cells:
        return wide
    cells = "".join(cells[start : start + cols : 2] for start in starts)
    grid = SymbolGrid(wide.rows, cols // 2 + 1, cells, lambda at: wide.locate((at[0], 2 * at[1])))
    grid.notes = [*wide.notes, "every second column only separates cells"]
    return grid
