"""A two-dimensional variable, drawn as a board of its values."""

import re
from collections import Counter
from itertools import pairwise
from math import isqrt

from mazeviz.drawing import picture
from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Shape, Square, State
from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.reading.values import ValueGrid, alike
from mazeviz.tracing.reading.variables import Sample, Variable
from mazeviz.tracing.show.pictures.cells import (
    CHANGED,
    FOUND,
    LATEST,
    ROOMY,
    TRIES,
    chequered,
    width_of,
)
from mazeviz.tracing.show.scene import Moment

BLANKS = "F", "0", "-1", ".", "-", "_", " ", ""  # what programs put in an empty cell
_DIVISION = re.compile(r"[\w)] ?(//?|%) ?[\w(]|box|block", re.IGNORECASE)  # into boxes
SUDOKU_SIDES = 4, 6, 9, 16
_SIDES = {(-1, 0): picture.UP, (0, -1): picture.LEFT, (1, 0): picture.DOWN, (0, 1): picture.RIGHT}


def size_of(
    reading: Reading, then: dict[str, Sample], grid: ValueGrid, used: list[Position]
) -> Position:
    """Less the padding of an array that is declared far too large. A set has no edges."""
    side, variables = min(grid.rows, grid.cols), reading.variables
    if side < ROOMY and not grid.scattered:
        return grid.rows, grid.cols
    cells = [*reading.positions.reached, *used]
    if grid.scattered:
        cells += [(board.size[0] - 1, board.size[1] - 1) for board in variables.boards]
        cells += [(grid.rows - 1, grid.cols - 1)]
    else:
        cells += [variables.corner(*then[b.name]) for b in variables.boards if b.name in then]
    rows, cols = (max([0, *(cell[axis] for cell in cells)]) + 1 for axis in (0, 1))
    return (rows, cols) if grid.scattered or 2 * max(rows, cols) < side else (grid.rows, grid.cols)


def path_of(reading: Reading, moment: Moment) -> list[Position]:
    main = filter(reading.calls.is_main, moment.branch) if reading.positions.trail else ()
    return list(filter(None, map(reading.positions.of, main)))


def tried_cell(moment: Moment) -> dict[Position, State]:
    cell = moment.tried[0].cell if moment.tried else None
    return {cell: moment.tried[1]} if cell and moment.tried else {}


def joins_of(path: list[Position]) -> dict[Position, int]:
    joins = dict.fromkeys(path, 0)
    for (row, col), (next_row, next_col) in pairwise(path):
        joins[row, col] |= _SIDES.get((next_row - row, next_col - col), 0)
        joins[next_row, next_col] |= _SIDES.get((row - next_row, col - next_col), 0)
    return joins


def walk_keys(reading: Reading) -> list[Key]:
    return [Key(State.PATH, "open calls"), *([FOUND] if reading.success.seeks else [])]


class BoardView:
    def __init__(self, reading: Reading, board: Variable) -> None:
        self.reading, self.board, self.name = reading, board, board.name
        variables, positions = reading.variables, reading.positions
        first = variables.values.grid(*board.samples[0])
        assert first
        rows, cols = size_of(reading, {b.name: b.samples[0] for b in variables.boards}, first, [])
        self.begun = Counter(text for row in range(rows) for text in first.row(row)[:cols])
        seen = variables.texts(board)
        self.blank = None if first.scattered else self._find_blank()
        self.width = width_of(seen - {self.blank or ""})
        self.box = isqrt(rows) if rows == cols and self._is_sudoku(rows, seen) else 0
        has_letters = len(self.begun) > 2 and all(map(str.isalpha, self.begun))
        # A walk that puts a mark in place of each letter is drawn with both.
        self._keeps_letters = has_letters and positions.walks and not all(map(str.isalnum, seen))
        holds = f"{self.name} holds {self.blank}" if (self.blank or "").strip() else self.name
        self.legend = [Key(State.LIGHT, holds, " " if self.blank is None else "")]
        self.legend += [CHANGED, LATEST] if board.is_lively else []
        self.legend += [Key(State.HERE, "here", " ")] if positions.trail else []
        self.legend += walk_keys(reading) if positions.walks else []
        self.legend += TRIES if reading.tries.rejected else []

    def _find_blank(self) -> str | None:
        """A board that is filled in has a value for an empty cell. One of data has none."""
        is_filled = self.reading.success.searches or len(self.begun) <= 2
        are_letters = len(self.begun.keys() - {"T", "F"}) > 0  # so that F is not false
        blank = max(BLANKS[are_letters:], key=self.begun.__getitem__)
        return blank if self.begun[blank] and self.board.is_lively and is_filled else None

    def _is_sudoku(self, side: int, seen: set[str]) -> bool:
        digits = seen & {str(digit) for digit in range(1, side + 1)}
        has_givens = self.blank is not None and (len(self.begun) > 2 or side == 9)
        fits = side in SUDOKU_SIDES and len(digits) >= min(side, 6) and len(seen - digits) < 2
        divides = any(
            _DIVISION.search(self.reading.trace.text_of(f)) for f in self.reading.calls.functions()
        )
        return has_givens and fits and divides and not self.reading.positions.walks

    def grids(self, moment: Moment) -> tuple[ValueGrid, ValueGrid] | None:
        """The board now, and as the search began."""
        grid = self.reading.variables.values.grid
        now, then = (at.get(self.name) and grid(*at[self.name]) for at in (moment.now, moment.then))
        return (now, then or now) if now else None

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]]:
        return self.name, position

    def picture(self, moment: Moment) -> Picture | None:
        if not (grids := self.grids(moment)):
            return None
        (now, then), path, tried = grids, path_of(self.reading, moment), tried_cell(moment)
        latest = list(filter(None, map(now.changed_by, moment.changes)))
        joins = joins_of(path) if self.reading.positions.walks else {}
        changed = State.FOUND if moment.found and not joins else State.CHOSEN
        lit = dict.fromkeys(joins, State.FOUND if moment.found else State.PATH)
        lit |= dict.fromkeys([] if moment.found else latest, State.QUEUED)
        lit |= dict.fromkeys([] if moment.found else path[-1:], State.HERE) | tried

        def cell_at(position: Position) -> Square:
            text, was = now.at(position), then.at(position)
            is_blank = not text.strip() or (self.blank is not None and alike(text, self.blank))
            if not alike(text, was) and self._keeps_letters:
                state, text, is_blank = changed, was + text, False
            elif not alike(text, was):
                state = changed
            elif not is_blank and (self.blank is not None or now.scattered):
                state = State.GIVEN
            else:
                state = State.OPEN if self.box else chequered(*position)
            if moment.tried and position in tried:
                value = moment.tried[0].value if is_blank else text
                text = value[: self.width] + ("!" if tried[position] is State.REJECTED else "?")
            elif is_blank:
                text = "·"
            return Square(lit.get(position, state), text, joins.get(position, 0))

        width = max(self.width, width_of(map(now.at, latest)), 2 if self.box else 1)
        width += bool(self.box or self.reading.tries.rejected or self._keeps_letters or width > 1)
        rows, cols = size_of(self.reading, moment.then, now, [*path[:-1], *latest])
        shape = Shape(rows, cols, width, self.box if (rows, cols) == self.board.size else 0)
        shown = CellPicture(shape, self.legend, cell_at, next(reversed(lit), None))
        outside = [] if moment.found else [cell for cell in lit if not shape.holds(cell)]
        shown.highlights = dict.fromkeys(outside, State.TRYING) | tried
        return shown
