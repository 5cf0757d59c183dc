"""The .map files of the Moving AI pathfinding benchmarks."""

import re

from mazeviz.problems.maze.formats.lines import HEAD, split_lines
from mazeviz.problems.maze.formats.readers.rectangle import SymbolRow, rectangle
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid

HEADER = r"(?im)^[ \t]*(?:(?:height|width)[ \t]+[0-9]{1,9}\s+){2}map[ \t]*$(?=\s*[^\s`])"
BLOCKED, GROUND = "@OTW", ".GS"  # out of bounds (twice), trees and water; land (twice) and swamp


def read(text: str) -> SymbolGrid | None:
    if not (header := re.search(HEADER, text[:HEAD])):
        return None
    lines = [line.strip() for line in split_lines(text) if line.text.strip(" \t`")]
    grid = rectangle(
        [SymbolRow(it.text, it) for it in lines if it.offset > header.end()], exact=True
    )
    size = {key: int(value) for key, value in re.findall(r"(\w+)\s+(\d+)", header[0].lower())}
    if size != {"height": grid.rows, "width": grid.cols}:
        problem = f"the map is {grid.rows}×{grid.cols}, but its header says otherwise."
        raise lines[-1].error(f"{problem} Correct the header or the rows.")
    grid.walls, grid.floors, grid.starts, grid.goals = BLOCKED, GROUND, "", ""
    return grid
