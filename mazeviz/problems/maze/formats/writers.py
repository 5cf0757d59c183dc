"""Writing a maze in each format, so that it reads back the same."""

from collections.abc import Callable
from contextlib import suppress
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


def _digits(maze: Maze, separator: str) -> Written:
    """1 wall, 0 open, 2 start, 3 goal; comment lines only if the digits alone would mislead."""
    has = {"the title": bool(maze.title), "mud, which is now open": MUD in maze.terrain}
    lost = [what for what in has if has[what]]
    notes = [f"this format cannot hold {' or '.join(lost)}"] if lost else []
    kept = replace(maze, title="", terrain=maze.terrain.replace(bytes([MUD]), bytes([OPEN])))
    rows, unmarked = native.draw(kept, "10023")
    text = "\n".join([*map(separator.join, rows), ""])
    with suppress(MazevizError):
        if not unmarked and parse(text, "").maze == kept:
            return Written(text.encode(), "; ".join(notes))
    header = "".join(f"# {line}\n" for line in ["wall: 1", *native.header("", unmarked)])
    what = unmarked[0][0] if unmarked else "wall"
    notes.append(f"digits alone cannot show which is the {what}, so a # comment line says it")
    return Written((header + text).encode(), "; ".join(notes))


def _json(maze: Maze) -> Written:
    import json

    rows = ",\n".join(f"    [{','.join(row)}]" for row in native.draw(maze, "10500")[0])
    fields = {"title": maze.title, "wall": 1, "mud": 5, "start": maze.start, "goals": maze.goals}
    header = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in fields.items())
    return Written(f'{{\n{header}  "grid": [\n{rows}\n  ]\n}}\n'.encode())


def _png(maze: Maze) -> Written:
    from mazeviz.problems.maze.formats.readers import picture

    return Written(picture.write(maze))


WRITERS: dict[str, Callable[[Maze], Written]] = {
    "maze": lambda maze: Written(native.dumps(maze).encode()),
    "matrix": partial(_digits, separator=" "),
    "csv": partial(_digits, separator=","),
    "json": _json,
    "png": _png,
}
