"""Choosing a reader by what a file holds, never by its name."""

import re
from importlib import import_module

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import characters, matrix
from mazeviz.problems.maze.formats.interpret import interpret
from mazeviz.problems.maze.formats.lines import HEAD, decode
from mazeviz.problems.maze.formats.page import Page
from mazeviz.problems.maze.formats.reading import NO_HINTS, Hints, Reading
from mazeviz.problems.maze.formats.sketch import Sketch
from mazeviz.text import printable

MAX_BYTES = 128 * 2**20

PICTURE = rb"(?s)\x89PNG|GIF8[79]a|\xff\xd8\xff|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|P[1-6]\r?\n"

# A module, and a sign in the text without which it is not even imported. Its `read(text)` gives
# a Sketch, or None if the text is something else after all.
SPECIAL_READERS = {
    "movingai": r"(?i)height\s",
    "pyamaze": r"(?i)cell",
    "literal": r"[\[{(]",
    "fence": r"[|│┃║]",
}


def parse(data: bytes | str, name: str, hints: Hints = NO_HINTS) -> Reading:
    """Read a maze of any kind. `name` is what messages call it."""
    try:
        return interpret(_sketch(data, hints), name, hints)
    except MazevizError as error:
        error.args = (printable(f"{name}: {error}"),)
        raise


def _sketch(data: bytes | str, hints: Hints) -> Sketch:
    if len(data) > MAX_BYTES:
        raise MazevizError(f"it is over the limit of {MAX_BYTES >> 20} MB. Use a smaller maze.")
    if isinstance(data, bytes) and re.match(PICTURE, data):
        from mazeviz.problems.maze.formats import picture

        return picture.read(data, hints.walls[0] if hints.walls else None)
    text = decode(data)
    for module, sign in SPECIAL_READERS.items():
        if re.search(sign, text[:HEAD]):
            sketch: Sketch | None = import_module(f"{__package__}.{module}").read(text)
            if sketch:
                return sketch
    page = Page.of(text)
    return page.annotate(matrix.read(page) or characters.read(page))
