"""The .map files of the Moving AI pathfinding benchmarks."""

import re

from mazeviz.problems.maze.formats.lines import HEAD, split_lines
from mazeviz.problems.maze.formats.rectangle import Row, rectangle
from mazeviz.problems.maze.formats.sketch import Sketch

HEADER = r"(?im)^[ \t]*(?:(?:height|width)[ \t]+[0-9]{1,9}\s+){2}map[ \t]*$"
BLOCKED, GROUND = "@OTW", ".GS"  # out of bounds (twice), trees and water; land (twice) and swamp


def read(text: str) -> Sketch | None:
    header = re.search(HEADER, text[:HEAD])
    if not header:
        return None
    lines = [line.strip() for line in split_lines(text) if line.text.strip(" \t`")]
    rows = [Row(line.text, line) for line in lines if line.offset > header.end()]
    if not rows:
        raise lines[-1].error("no rows follow the word map. Get a complete copy of the file.")
    sketch = rectangle(rows, exact=True)
    size = {key: int(value) for key, value in re.findall(r"(\w+)\s+(\d+)", header[0].lower())}
    if (size.get("height"), size.get("width")) != (sketch.rows, sketch.cols):
        raise rows[-1].line.error(
            f"the map is {sketch.rows}×{sketch.cols}, but its header says "
            f"{size.get('height')}×{size.get('width')}. Correct the header or the rows."
        )
    sketch.walls, sketch.floors, sketch.starts, sketch.goals = BLOCKED, GROUND, "", ""
    sketch.solid_corners = True
    return sketch
