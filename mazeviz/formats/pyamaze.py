"""The CSV files of the pyamaze package: a line a cell, with a 1 for each open side."""

import re
from collections.abc import Iterator

from mazeviz.errors import MazevizError
from mazeviz.formats.lines import HEAD, LIMIT, place
from mazeviz.formats.sketch import Sketch
from mazeviz.maze import MAX_SIDE

HEADER = r"(?im)^\W{0,9}cell" + r"\W+?([EWNS])" * 4 + r"[^\w\n]*$"
RECORD = r"\s*\W?\( *([0-9]{1,9}) *[,;] *([0-9]{1,9}) *\)" + r"""[ ",;\t]+([01])(?:\.0)?""" * 4
PADDING = r"""[\s",;`]*+"""
SIDES = {"N": (-1, 0), "S": (1, 0), "W": (0, -1), "E": (0, 1)}
MAX_CELLS_A_SIDE = (MAX_SIDE - 1) // 2


def read(text: str) -> Sketch | None:
    header = re.search(HEADER, text[:HEAD])
    if not header:
        return None
    _refuse_oversize(text)
    sides = [SIDES[letter.upper()] for letter in header.groups()]
    height = width = 0
    blocks: dict[int, bytearray] = {}  # cell (r, c), counted from 1, is block (2r - 1, 2c - 1)
    for record in _records(text, header.end()):
        row, col = 2 * int(record[1]) - 1, 2 * int(record[2]) - 1
        if min(row, col) < 0:
            raise _error(text, record.start(1), "cells are counted from (1, 1). Renumber them.")
        height, width = max(height, row + 2), max(width, col + 2)
        for near in range(row - 1, row + 2):
            if near not in blocks:
                blocks[near] = bytearray(b"?" * MAX_SIDE)
        if blocks[row][col] != ord("?"):
            raise _error(text, record.start(1), "this cell is listed twice. Delete one line.")
        blocks[row][col] = ord(".")
        for (down, right), is_open in zip(sides, record.groups()[2:], strict=True):
            side = ord("." if is_open == "1" else "#")
            if blocks[row + down][col + right] not in (side, ord("?")):
                problem = "this cell and its neighbour disagree about a wall. Make them agree."
                raise _error(text, record.start(1), problem)
            blocks[row + down][col + right] = side
    return _sketch([blocks.get(row, b"?" * width)[:width].decode() for row in range(height)])


def _refuse_oversize(text: str) -> None:
    """Look at the numbers of four digits or more, before the slow work on each line."""
    for found in re.finditer(r"[2-9][0-9]{3,8}|1[0-9]{4,8}", text):
        if int(found[0]) > MAX_CELLS_A_SIDE and "(" in text[found.start() - 8 : found.start()]:
            raise _error(text, found.start(), f"this cell is too far out. {LIMIT}")


def _records(text: str, position: int) -> Iterator[re.Match[str]]:
    record, padding = re.compile(PADDING + RECORD + r"(?![\w.])"), re.compile(PADDING)
    while found := record.match(text, position):
        yield found
        position = found.end()
    rest = padding.match(text, position)
    if rest and rest.end() < len(text):
        raise _error(text, rest.end(), 'expected a line such as "(1, 2)",1,0,0,1. Correct it.')


def _sketch(rows: list[str]) -> Sketch:
    for row, blocks in enumerate(rows[1::2] or ["??"], 1):
        if (col := blocks[1::2].find("?") + 1) > 0:
            raise MazevizError(f"cell ({row}, {col}) is missing. Add a line for it.")
    return Sketch(
        len(rows),
        len(rows[0]),
        "".join(rows).replace("?", "#"),  # only the posts between cells are left
        lambda position: f"cell ({position[0] // 2 + 1}, {position[1] // 2 + 1})",
        walls="#",
        notes=[f"pyamaze cells as {len(rows)}×{len(rows[0])} blocks"],
    )


def _error(text: str, offset: int, problem: str) -> MazevizError:
    return MazevizError(f"{place(text, offset)}: {problem}")
