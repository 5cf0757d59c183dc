"""Writing a maze in each format, so that it reads back the same."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import native
from mazeviz.problems.maze.formats.readers import parse
from mazeviz.problems.maze.maze import MUD, OPEN, Maze


class Written(NamedTuple):
    data: bytes
    note: str = ""  # what the format could not hold


def _native(maze: Maze) -> Written:
    return Written(native.dumps(maze).encode())


def _rows(cells: bytearray, cols: int, separator: str) -> list[str]:
    return [separator.join(cells[at : at + cols].decode()) for at in range(0, len(cells), cols)]


def _digits(maze: Maze, separator: str) -> Written:
    """1 wall, 0 open, 2 start, 3 goal; comment lines only if the digits alone would mislead."""
    lost = ["the title"] * bool(maze.title) + ["mud, which is now open"] * (MUD in maze.terrain)
    notes = [f"this format cannot hold {' or '.join(lost)}"] if lost else []
    kept = replace(maze, title="", terrain=maze.terrain.replace(bytes([MUD]), bytes([OPEN])))
    cells, unmarked = native.draw(kept, b"10023")
    lines = _rows(cells, maze.cols, separator)
    if unmarked or not _reads_as(kept, "\n".join(lines)):
        lines[:0] = [f"# {line}" for line in ["wall: 1", *native.header("", unmarked)]]
        what = unmarked[0][0] if unmarked else "wall"
        notes.append(f"digits alone cannot show which is the {what}, so a # comment line says it")
    return Written("\n".join([*lines, ""]).encode(), "; ".join(notes))


def _reads_as(maze: Maze, text: str) -> bool:
    try:
        return parse(text, "").maze == maze
    except MazevizError:
        return False


def _json(maze: Maze) -> Written:
    import json

    cells, _ = native.draw(maze, b"10500")
    rows = ",\n".join(f"    [{row}]" for row in _rows(cells, maze.cols, ","))
    fields = {"title": maze.title, "wall": 1, "mud": 5, "start": maze.start, "goals": maze.goals}
    header = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in fields.items())
    return Written(f'{{\n{header}  "grid": [\n{rows}\n  ]\n}}\n'.encode())


def _png(maze: Maze) -> Written:
    from mazeviz.problems.maze.formats import picture

    return Written(picture.write(maze))


WRITERS: dict[str, Callable[[Maze], Written]] = {
    "maze": _native,
    "matrix": partial(_digits, separator=" "),
    "csv": partial(_digits, separator=","),
    "json": _json,
    "png": _png,
}
