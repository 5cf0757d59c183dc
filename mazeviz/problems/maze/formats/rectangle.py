"""Making rows of symbols into a rectangle: which spaces count, and which rows are wrong."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mazeviz.problems.maze.formats.lines import LIMIT, Line
from mazeviz.problems.maze.formats.sketch import CORRIDOR_GLYPHS, MARKERS, WALL_GLYPHS, Sketch
from mazeviz.problems.maze.maze import MAX_SIDE
from mazeviz.text import count


class Row(NamedTuple):
    cells: str  # a space is a blank cell
    line: Line
    column: Callable[[int], int] = int  # where in the line a cell is written

    def after(self, skipped: int) -> "Row":
        return Row(self.cells[skipped:], self.line, lambda col: self.column(col + skipped))


def rectangle(rows: list[Row], exact: bool = False) -> Sketch:
    """`exact` says that blanks at the ends of rows were put there on purpose, as in quotes."""
    filled = [row for row in rows if row.cells.strip()]
    if not filled:
        raise rows[0].line.error("every cell is blank. Fill in the walls and corridors.")
    notes: list[str] = []
    if _blanks_are_corridors(filled):
        rows, notes = _padded(rows, filled, exact)
    elif not exact:
        rows = [row._replace(cells=row.cells.rstrip()).after(_indent(row)) for row in filled]
    _check_shape(rows)

    def locate(position: tuple[int, int]) -> str:
        row = rows[position[0]]
        return row.line.place(row.column(position[1]))

    cells = "".join(row.cells for row in rows)
    return Sketch(len(rows), len(rows[0].cells), cells, locate, notes=notes)


def check_room(line: Line, rows: int, cols: int) -> None:
    """Refuse at the line where a grid outgrows the limit."""
    if max(rows, cols) > MAX_SIDE:
        raise line.error(f"too many {'rows' if rows > MAX_SIDE else 'columns'}. {LIMIT}")


def _indent(row: Row) -> int:
    return len(row.cells) - len(row.cells.lstrip())


def _blanks_are_corridors(rows: list[Row]) -> bool:
    """True if blanks outnumber any other symbol that could be the corridor."""
    sample = Counter("".join(row.cells.strip()[:400] for row in rows[:: len(rows) // 25 + 1]))
    blanks = sample.pop(" ", 0)
    ground = [symbol for symbol, _ in sample.most_common() if symbol not in MARKERS + "~"]
    if not ground:
        return blanks > 0
    if ground[0] in WALL_GLYPHS:
        return len(ground) == 1 or blanks > sample[ground[1]]
    return len(ground) == 1 and ground[0] not in CORRIDOR_GLYPHS and 5 * blanks > sample[ground[0]]


def _padded(rows: list[Row], filled: list[Row], exact: bool) -> tuple[list[Row], list[str]]:
    """Short rows end in open ground. A blank line is a row only if it is as wide as the grid."""
    left = 0 if exact else min(map(_indent, filled))
    right = max(len(row.cells if exact else row.cells.rstrip()) for row in filled)
    check_room(max(filled, key=lambda row: len(row.cells.rstrip())).line, 1, right - left)
    shortest = min(len(row.cells) for row in filled)
    widths = {right, max(right, shortest)}  # every line may have the same trailing spaces
    kept = [row for row in rows if row.cells.strip() or exact or len(row.cells) in widths]
    check_room(kept[: MAX_SIDE + 1][-1].line, len(kept), 1)
    remarks = {
        "ignored the indentation": left > 0,
        "ignored trailing spaces": shortest > right,
        "short lines end in open cells": shortest < right,
        "a line of spaces is an open row": len(kept) > len(filled) and not exact,
    }
    padded = [row._replace(cells=row.cells[:right].ljust(right)).after(left) for row in kept]
    return padded, [remark for remark, applies in remarks.items() if applies]


def _check_shape(rows: list[Row]) -> None:
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for number, row in enumerate(rows, 1):
        check_room(row.line, number, len(row.cells))
        if len(row.cells) != width:
            raise row.line.error(
                f"this row has {count(len(row.cells), 'cell')} where others have {width}. "
                "Make every row the same length, or delete the line if it is not a row.",
                row.column(min(width, len(row.cells))),
            )
