"""Choosing a reader by what a file holds, never by its name."""

import re
from importlib import import_module

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.guess import interpret
from mazeviz.problems.maze.formats.lines import HEAD, decode
from mazeviz.problems.maze.formats.readers import characters, fence, matrix, text_sections
from mazeviz.problems.maze.formats.reading import NO_HINTS, Hints, MazeReading
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid
from mazeviz.text import printable

MAX_BYTES = 128 * 2**20
PICTURE = rb"(?s)\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|P[1-6]\r?\n"

# A module, and a sign in the text without which it is not even imported. Its `read(text)` gives
# a SymbolGrid, or None if the text is something else after all.
SPECIAL_READERS = {"movingai": r"(?i)height\s", "cell_walls": r"(?i)cell", "literal": r"[\[{(]"}


def parse(data: bytes | str, name: str, hints: Hints = NO_HINTS) -> MazeReading:
    """Read a maze of any kind. `name` is what messages call it."""
    try:
        return interpret(_grid(data, hints), name, hints)
    except MazevizError as error:
        error.args = (printable(f"{name}: {error}"),)
        raise


def _grid(data: bytes | str, hints: Hints) -> SymbolGrid:
    if len(data) > MAX_BYTES:
        raise MazevizError(f"it is over the limit of {MAX_BYTES >> 20} MB. Use a smaller maze.")
    if isinstance(data, bytes) and re.match(PICTURE, data):
        from mazeviz.problems.maze.formats.readers import picture

        return picture.read(data, hints)
    text = decode(data)
    for module, sign in SPECIAL_READERS.items():
        found = re.search(sign, text[:HEAD]) and import_module(f"{__name__}.{module}").read(text)
        if isinstance(found, SymbolGrid):
            return found
    body, settings, others = text_sections.split(text)
    grid = fence.read(body) or matrix.read(body, bool(settings)) or characters.read(body)
    grid.notes += text_sections.omissions(grid, body, others)
    if len(body[0].source) < len(text):
        grid.notes.append("it holds several mazes, and this is the first")
    return text_sections.annotated(grid, settings, others)
