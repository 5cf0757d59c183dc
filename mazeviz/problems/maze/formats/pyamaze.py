"""The CSV files of the pyamaze package: a line a cell, with a 1 for each open side."""

import re
from collections.abc import Iterator

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import HEAD, LIMIT, error_at
from mazeviz.problems.maze.formats.sketch import Sketch
from mazeviz.problems.maze.maze import MAX_SIDE

COLUMNS = {
    "cell": r"\( *(?P<row>[0-9]{1,9}) *[,;] *(?P<col>[0-9]{1,9}) *\)",
    **{side.lower(): rf"(?P<{side}>[01])(?:\.0*)?(?:[eE]\+?0+)?" for side in "EWNS"},
}
OTHER_COLUMN = r'(?:(?<=")[^"\n]*+|[^,;\t\n]*+)'
SEPARATOR = r'[ "]*[,;\t][ "]*'
PADDING = r"""[\s",;`]*+"""
SIDES = {"N": (-1, 0), "S": (1, 0), "W": (0, -1), "E": (0, 1)}
MAX_CELLS_A_SIDE = (MAX_SIDE - 1) // 2


def read(text: str) -> Sketch | None:
    for header in re.finditer(r"(?im)^.{0,200}\bcell\b.{0,200}$", text[:HEAD]):
        columns = re.split(SEPARATOR, header[0].strip(' \t",;').lower())
        if all(columns.count(name) == 1 for name in COLUMNS):
            _refuse_oversize(text)
            return _sketch(_blocks(text, _records(text, header.end(), columns)))
    return None


def _blocks(text: str, records: Iterator[re.Match[str]]) -> list[str]:
    """Rows of # and . with ? for what no line has told."""
    height = width = 0
    blocks: dict[int, bytearray] = {}  # cell (r, c), counted from 1, is block (2r - 1, 2c - 1)
    for record in records:
        row, col = 2 * int(record["row"]) - 1, 2 * int(record["col"]) - 1
        if min(row, col) < 0:
            raise error_at(
                text, record.start("row"), "cells are counted from (1, 1). Renumber them."
            )
        height, width = max(height, row + 2), max(width, col + 2)
        for near in range(row - 1, row + 2):
            if near not in blocks:
                blocks[near] = bytearray(b"?" * MAX_SIDE)
        if blocks[row][col] != ord("?"):
            raise error_at(text, record.start("row"), "this cell is listed twice. Delete one line.")
        blocks[row][col] = ord(".")
        for name, (down, right) in SIDES.items():
            side = ord("." if record[name] == "1" else "#")
            if blocks[row + down][col + right] not in (side, ord("?")):
                problem = "this cell and its neighbour disagree about a wall. Make them agree."
                raise error_at(text, record.start("row"), problem)
            blocks[row + down][col + right] = side
    return [blocks.get(row, b"?" * width)[:width].decode() for row in range(height)]


def _refuse_oversize(text: str) -> None:
    """Look at the numbers of four digits or more, before the slow work on each line."""
    for found in re.finditer(r"[2-9][0-9]{3,8}|1[0-9]{4,8}", text):
        if (
            int(found[0]) > MAX_CELLS_A_SIDE
            and "(" in text[max(found.start() - 8, 0) : found.start()]
        ):
            raise error_at(text, found.start(), f"this cell is too far out. {LIMIT}")


def _records(text: str, position: int, columns: list[str]) -> Iterator[re.Match[str]]:
    fields = SEPARATOR.join(COLUMNS.get(name, OTHER_COLUMN) for name in columns)
    record, padding = re.compile(rf"{PADDING}{fields}(?![\w.])"), re.compile(PADDING)
    while found := record.match(text, position):
        yield found
        position = found.end()
    rest = padding.match(text, position)
    if rest and rest.end() < len(text):
        raise error_at(text, rest.end(), 'expected a line such as "(1, 2)",1,0,0,1. Correct it.')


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
