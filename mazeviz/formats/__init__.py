"""Reading and writing maze files."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from mazeviz.errors import MazevizError
from mazeviz.formats.reading import AmbiguousMaze, Hints, Reading
from mazeviz.maze import MUD, OPEN, WALL, Maze, Position

__all__ = ["AmbiguousMaze", "Hints", "Reading", "bundled_names", "dumps", "load", "parse"]

NO_HINTS = Hints()
PACKAGE = Path(__file__).parent.parent
BUNDLED = PACKAGE / "mazes" if (PACKAGE / "mazes").is_dir() else PACKAGE.parent / "mazes"


def bundled_names() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.txt"))


def load(source: str | os.PathLike[str], hints: Hints = NO_HINTS) -> Reading:
    path = Path(source)
    if source == "-":
        return parse(sys.stdin.buffer.read(), "stdin", hints)
    if path.is_file():
        return replace(parse(path.read_bytes(), path.name, hints), path=path)
    if source in bundled_names():
        return parse((BUNDLED / f"{source}.txt").read_bytes(), str(source), hints)
    raise MazevizError(f"{source}: no such file or bundled maze.")


def parse(data: bytes | str, name: str, hints: Hints = NO_HINTS) -> Reading:
    lines = (data if isinstance(data, str) else data.decode(errors="replace")).splitlines()
    fields = [[part.strip() for part in line.split(":", 1)] for line in lines if ":" in line]
    rows = ["".join(line.replace(",", " ").split()) for line in lines if ":" not in line]
    rows = [row for row in rows if row]
    cells = "".join(rows)
    if not cells or set(cells) - set("#.~SG01"):
        raise MazevizError(f"{name}: this is not a maze.")
    cols = len(rows[0])
    wall = hints.wall or ("#" if cells[0] not in "01" else "10"[int(cells[0])])
    terrain = bytes(WALL if c == wall else MUD if c == "~" else OPEN for c in cells)

    def find(flags: list[str], key: str, marker: str) -> list[Position]:
        given = [t.split(",") for t in flags or [value for k, value in fields if k == key]]
        marked = [divmod(i, cols) for i, c in enumerate(cells) if c == marker and not flags]
        return sorted({*marked, *((int(row), int(col)) for row, col in given)})

    start = find([hints.start] if hints.start else [], "start", "S") or [(0, 0)]
    goals = find(list(hints.goals), "goal", "G") or [(len(rows) - 1, cols - 1)]
    title = next((value for key, value in fields if key == "title"), "")
    return Reading(Maze(len(rows), cols, terrain, start[0], tuple(goals), title), name)


def dumps(maze: Maze) -> str:
    rows = [[{WALL: "#", OPEN: ".", MUD: "~"}[c] for c in maze.row(r)] for r in range(maze.rows)]
    header = [f"title: {maze.title}"] if maze.title else []
    for key, marker, cells in ("start", "S", [maze.start]), ("goal", "G", maze.goals):
        for row, col in cells:
            if rows[row][col] == ".":
                rows[row][col] = marker
            else:
                header.append(f"{key}: {row},{col}")
    return "\n".join([*header, *map("".join, rows), ""])
