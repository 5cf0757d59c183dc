"""Making rows of symbols into a rectangle: which spaces count, and which rows are wrong."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats.lines import LIMIT, UNKNOWN_LAYOUT, FileLine
from mazeviz.problems.maze.formats.symbol_grid import MARKERS, WALL_GLYPHS, SymbolGrid
from mazeviz.problems.maze.maze import MAX_SIDE
from mazeviz.text import count


class SymbolRow(NamedTuple):
    cells: str  # a space is a blank cell
    line: FileLine
    column: Callable[[int], int] = int  # where in the line a cell is written

    @property
    def indent(self) -> int:
        return len(self.cells) - len(self.cells.lstrip())

    def cut(self, start: int, stop: int) -> "SymbolRow":
        cells = self.cells.ljust(stop)[start:stop]
        return SymbolRow(cells, self.line, lambda col: self.column(col + start))


def rectangle(rows: list[SymbolRow], exact: bool = False, is_sheet: bool = False) -> SymbolGrid:
    """Blanks round the rows count if `exact`, as in quotes. In a spreadsheet they mostly do."""
    filled = [row for row in rows if row.cells.strip()]
    if not filled:
        raise rows[0].line.error("every cell is blank. Fill in the walls and corridors.")
    for number, row in enumerate(filled, 1):
        check_room(row.line, number, len(row.cells.strip()))
    notes: list[str] = []
    if _blanks_are_corridors(rows if exact or is_sheet else filled, exact or is_sheet):
        rows, notes = _padded(rows, exact, is_sheet)
    elif not exact and (rows != filled or any(row.cells != row.cells.strip() for row in rows)):
        rows = [row.cut(row.indent, len(row.cells.rstrip())) for row in filled]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if odd := [row for row in rows if len(row.cells) != width]:
        symbols = set().union(*(row.cells[:50] for row in rows if len(row.cells) == width))
        if len(odd) > max(1, len(rows) / 3) or len(symbols) > 9 or width < 2:
            raise MazevizError(UNKNOWN_LAYOUT)
        problem = f"this row has {count(len(odd[0].cells), 'cell')} where others have {width}."
        cure = "Make every row the same length, or delete the line if it is not a row."
        raise odd[0].line.error(f"{problem} {cure}", odd[0].column(min(width, len(odd[0].cells))))

    def locate(position: tuple[int, int]) -> str:
        return rows[position[0]].line.place(rows[position[0]].column(position[1]))

    return SymbolGrid(len(rows), width, "".join(row.cells for row in rows), locate, notes=notes)


def check_room(line: FileLine, rows: int, cols: int) -> None:
    """Refuse at the line where a grid outgrows the limit."""
    if max(rows, cols) > MAX_SIDE:
        raise line.error(f"too many {'rows' if rows > MAX_SIDE else 'columns'}. {LIMIT}")


def _blanks_are_corridors(rows: list[SymbolRow], ends_count: bool) -> bool:
    """True if blanks outnumber any other symbol that could be the corridor."""
    some = [row.cells for row in rows[:: len(rows) // 25 + 1]]
    sample = Counter("".join(cells.strip()[:400] for cells in some))
    blanks = sample.pop(" ", 0)
    ground = [symbol for symbol, _ in sample.most_common() if symbol not in MARKERS + "~"]
    if ends_count and "0" not in ground:
        blanks = sum(cells.count(" ") for cells in some)
    wall, other = [*ground, " ", " "][:2]
    return blanks > sample[other] or (len(ground) == 1 and wall in WALL_GLYPHS)


def _padded(
    rows: list[SymbolRow], exact: bool, is_sheet: bool
) -> tuple[list[SymbolRow], list[str]]:
    """Short rows end in open ground. A blank line is a row only if it is as wide as the grid."""
    filled = [row for row in rows if row.cells.strip()]
    left, right = min(row.indent for row in filled), max(len(row.cells.rstrip()) for row in filled)
    shortest = min(len(row.cells) for row in filled)
    widths = {right, max(right, shortest)}  # every line may have the same trailing spaces
    kept = [row for row in rows if row.cells.strip() or exact or len(row.cells) in widths]
    if is_sheet:  # beyond an outer wall, and only there, blank cells are a margin
        box = [row.cut(left, right).cells for row in filled]
        rim = box[0] + box[-1] + "".join(cells[0] + cells[-1] for cells in box[1:-1])
        exact = min(len(box), right - left) < 4 or rim.count(" ") > 2
        kept = kept if exact else kept[kept.index(filled[0]) : kept.index(filled[-1]) + 1]
    if exact:
        left, right = 0, max(len(row.cells) for row in filled)
    ends = Counter(len(row.cells.rstrip()) for row in filled)
    if not exact and ends[right] == 1 and ends[right - 1] > max(5, 0.8 * len(filled)):
        rows = [row.cut(left, max(right - 1, len(row.cells.rstrip()))) for row in kept]
        return rows, []  # one row sticks out of a straight wall, and will be reported
    check_room(kept[: MAX_SIDE + 1][-1].line, len(kept), right - left)
    remarks = {
        "ignored the blanks round the grid": left > 0 or shortest > right,
        "short lines end in open cells": shortest < right,
        "a line of spaces is an open row": len(kept) > len(filled) and not exact,
    }
    return [row.cut(left, right) for row in kept], [each for each in remarks if remarks[each]]
