"""Pictures of a two-dimensional variable: as a board of values, or as a maze."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import islice, pairwise, zip_longest

from mazeviz.drawing import picture
from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Row, Shape, Square, State
from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.reading.values import Texts, ValueGrid, alike
from mazeviz.tracing.reading.variables import Sample, Variable
from mazeviz.tracing.show.scene import Moment

BLANKS = "0", "F", "-1", ".", "-", "_", " ", ""  # what programs put in an empty cell
WALLS = "0", "1", "F", "T", "#", "X", "x", "*", "W", "w", "B", "█"
ROOMY = 20  # An array this long may be mostly padding.
WIDEST_CELL = 9
MOST_LANDMARKS = 4  # cells of a maze that are neither ground nor wall
LATEST = Key(State.QUEUED, "just changed", " ")
TRIES = [Key(State.TRYING, "try"), Key(State.REJECTED, "rejected")]
_SIDES = {(-1, 0): picture.UP, (0, -1): picture.LEFT, (1, 0): picture.DOWN, (0, 1): picture.RIGHT}
_WALK = [Key(State.PATH, "open calls"), Key(State.FOUND, "found")]
_NO_BOARD = ValueGrid(0, 0, lambda row: (), lambda change: None, scattered=True)


def chequered(row: int, col: int) -> State:
    return State.DARK if (row + col) % 2 else State.LIGHT


def width_of(texts: set[str]) -> int:
    return min(max(map(len, texts), default=1), WIDEST_CELL) or 1


def _grids(reading: Reading, moment: Moment, name: str) -> tuple[ValueGrid, ValueGrid] | None:
    """A board now, and as the search began."""
    grid = reading.variables.values.grid
    now, then = (at.get(name) and grid(*at[name]) for at in (moment.now, moment.then))
    return (now, then or now) if now else None


def _size(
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


def _path(reading: Reading, moment: Moment) -> list[Position]:
    main = filter(reading.calls.is_main, moment.branch) if reading.positions.trail else ()
    return list(filter(None, map(reading.positions.of, main)))


def _tried(moment: Moment) -> dict[Position, State]:
    cell = moment.tried[0].cell if moment.tried else None
    return {cell: moment.tried[1]} if cell and moment.tried else {}


def _joins(path: list[Position]) -> dict[Position, int]:
    joins = dict.fromkeys(path, 0)
    for (row, col), (next_row, next_col) in pairwise(path):
        joins[row, col] |= _SIDES.get((next_row - row, next_col - col), 0)
        joins[next_row, next_col] |= _SIDES.get((row - next_row, col - next_col), 0)
    return joins


class BoardView:
    def __init__(self, reading: Reading, board: Variable) -> None:
        self.reading, self.board, self.name = reading, board, board.name
        variables, positions = reading.variables, reading.positions
        first = variables.values.grid(*board.samples[0])
        assert first
        rows, cols = _size(reading, {b.name: b.samples[0] for b in variables.boards}, first, [])
        self.begun = Counter(text for row in range(rows) for text in first.row(row)[:cols])
        seen = variables.texts(board)
        blank = max(BLANKS, key=self.begun.__getitem__)
        is_data = not board.is_lively or (len(self.begun) > 2 and not reading.success.searches)
        self.blank = blank if self.begun[blank] and not (first.scattered or is_data) else None
        self.width = width_of(seen - {self.blank or ""})
        # A walk over letters may rub them out with a mark.
        self._shows_both = (
            positions.walks
            and len(self.begun) > 2
            and all(map(str.isalpha, self.begun))
            and board.changes
            and not all(map(str.isalnum, seen))
        )
        self.box = {4: 2, 9: 3, 16: 4}.get(rows, 0) if self._is_sudoku(rows, cols, seen) else 0
        holds = f"{self.name} holds {self.blank}" if (self.blank or "").strip() else self.name
        self.legend = [Key(State.LIGHT, holds, "" if self.blank is not None else " ")]
        self.legend += [Key(State.CHOSEN, "changed", " "), LATEST] if board.is_lively else []
        self.legend += [Key(State.HERE, "here", " ")] if positions.trail else []
        self.legend += _WALK[: 1 + reading.success.seeks] if positions.walks else []
        self.legend += TRIES if reading.tries.rejected else []

    def _is_sudoku(self, rows: int, cols: int, seen: set[str]) -> bool:
        digits = {text for text in seen if text.isdecimal() and 0 < int(text) <= rows}
        is_filled = (
            self.board.is_lively and len(self.begun) > 2 and not self.reading.positions.walks
        )
        return (
            rows == cols and len(digits) >= min(rows, 6) and len(seen - digits) <= 1 and is_filled
        )

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]]:
        return self.name, position

    def picture(self, moment: Moment) -> Picture | None:
        if not (grids := _grids(self.reading, moment, self.name)):
            return None
        (now, then), path, tried = grids, _path(self.reading, moment), _tried(moment)
        latest = list(filter(None, map(now.changed_by, moment.changes)))
        rows, cols = _size(self.reading, moment.then, now, [*path[:-1], *latest])
        joins = _joins(path) if self.reading.positions.walks else {}
        lit = dict.fromkeys(joins, State.FOUND if moment.found else State.PATH)
        lit |= dict.fromkeys(latest, State.QUEUED)
        lit |= dict.fromkeys([] if moment.found else path[-1:], State.HERE) | tried

        def cell_at(position: Position) -> Square:
            text, was = now.at(position), then.at(position)
            is_blank = self.blank is not None and alike(text, self.blank)
            if not alike(text, was):
                state = State.FOUND if moment.found and not joins else State.CHOSEN
            elif not is_blank and text and (self.blank is not None or now.scattered):
                state = State.GIVEN
            else:
                state = State.OPEN if self.box else chequered(*position)
            if self._shows_both and text != was:
                text = was + text
            if position in tried and moment.tried:
                mark = "!" if tried[position] is State.REJECTED else "?"
                shown = moment.tried[0].value if is_blank else text
                text = shown + mark if len(shown) <= self.width else mark
            elif is_blank or not text.strip():
                text = "·"
            return Square(lit.get(position, state), text, joins.get(position, 0))

        width = max(self.width, width_of({now.at(cell) for cell in latest}))
        width = max(
            width + bool(self.reading.tries.rejected or self._shows_both), 3 if self.box else 1
        )
        shape = Shape(rows, cols, width, self.box)
        shown = CellPicture(shape, self.legend, cell_at, next(reversed(lit), None))
        outside = {at: State.TRYING for at in lit if not shape.holds(at) and not moment.found}
        shown.highlights = outside | tried
        return shown


class MazeView:
    """For calls that walk from cell to cell. A wall is a value that none of them goes on from."""

    def __init__(self, reading: Reading, boards: list[BoardView]) -> None:
        self.reading, positions = reading, reading.positions
        self.name, self.floor, self.walls = "cell", "", set[str]()
        self.fits, most = True, -1
        self.boards = boards = [board for board in boards if self._is_aligned(board.name)]
        for board in boards:
            trodden = positions.trodden(positions.trail, board.name)
            others = {text: n for text, n in board.begun.most_common() if text not in trodden}
            lone = [text for text in list(others)[:1] if text in WALLS]
            walls = {
                *lone,
                *(t for t, n in others.items() if n > 1 and not t.isalnum() and t.strip()),
            }
            floor = max(trodden, key=board.begun.__getitem__, default="")
            rest = sum(n for text, n in board.begun.items() if text not in {floor, *walls})
            is_data = sum(map(str.isdecimal, trodden)) > 2 or self._spells(trodden)
            self.fits &= rest <= MOST_LANDMARKS and not is_data
            if (cells := sum(others[text] for text in walls)) > most:
                self.name, self.walls, self.floor, most = board.name, walls, floor, cells
        walled = f"{self.name} holds {' '.join(sorted(self.walls))}"
        self.legend = [Key(State.WALL, walled)] if self.walls else []
        self.legend += Key(State.HERE, "here"), *_WALK[: 1 + reading.success.seeks]
        self.dead_ends = self._explain_marks(boards)
        self.legend += TRIES[1:] if reading.tries.rejected else [Key(State.TRYING, "called there")]
        self.ground = lru_cache(maxsize=4096)(self._ground)

    def _is_aligned(self, name: str) -> bool:
        """Whether the cells that are written on a board are mostly those that calls stand on."""
        cells = {cell for board, cell in self.reading.variables.writes.values() if board == name}
        return 3 * len(cells - {*self.reading.positions.trail.values()}) <= len(cells) + 2

    def _spells(self, trodden: Counter[str]) -> bool:
        """Whether the ground is letters that a string of the search has, as in a word search."""
        variables = self.reading.variables
        texts = (
            variables.texts(row)
            for row in variables.all
            if not row.changes and not variables.values.grid(*row.samples[0])
        )
        return (
            bool(trodden)
            and all(map(str.isalpha, trodden))
            and any(trodden.keys() <= each for each in texts)
        )

    def _explain_marks(self, boards: list[BoardView]) -> set[tuple[str, str]]:
        """A new value that a call leaves as it fails, in place of its mark, is a dead end."""
        variables, calls, trace = self.reading.variables, self.reading.calls, self.reading.trace
        marks, ends = {board.name: Counter[str]() for board in boards}, set()
        for step, (name, cell) in variables.writes.items():
            change, first = calls.changes[step], variables.first_grid(name, calls.main[0])
            was, text = (
                variables.values.text(word, trace.moments[step]) if word else ""
                for word in change[2:]
            )
            if (
                name in marks
                and first
                and not first.scattered
                and not self._is_plain(name, text, first.at(cell))
            ):
                marks[name][text] += 1
                if marks[name][was] and was != text and len(marks[name]) <= 3:
                    ends.add((name, text))
        ends = {(name, text) for name, text in ends if len(+marks[name]) == 2}
        kept = {
            name: [text for text in +own if (name, text) not in ends] for name, own in marks.items()
        }
        labels = [
            f"{name} ← {kept[name][0]}" if len(kept[name]) == 1 else f"{name} changed"
            for name in (view.name for view in boards if view.board.is_lively)
        ]
        self.marks = set(kept.get(self.name, ())[:1])
        self.legend += [Key(State.VISITED, ", ".join(labels))] if labels else []
        self.legend += [Key(State.DEAD_END, f"{name} ← {text}") for name, text in sorted(ends)]
        return ends

    def _is_plain(self, name: str, text: str, began: str) -> bool:
        return alike(text, began) or (name == self.name and text == self.floor)

    def _ground(self, terrain: Texts, *boards: tuple[str, Texts, Texts]) -> tuple[bytes, Texts]:
        """A row's states and texts, from each board's row now and as the search began."""
        plain = {*self.walls, self.floor, *self.marks}
        texts = tuple("" if text in plain else text for text in terrain)
        states = bytearray(
            State.WALL if held in self.walls else State.GIVEN if text else State.OPEN
            for held, text in zip(terrain, texts, strict=True)
        )
        for name, now, then in boards:
            pairs = islice(zip_longest(now, then, fillvalue=""), len(states))
            for col, (text, was) in enumerate(pairs):
                shows = states[col] != State.WALL or name == self.name
                is_mark = name == self.name and text in self.marks - self.walls
                if (
                    shows
                    and (is_mark or not self._is_plain(name, text, was))
                    and states[col] != State.DEAD_END
                ):
                    states[col] = (
                        State.DEAD_END if (name, text) in self.dead_ends else State.VISITED
                    )
        return bytes(states), texts

    def place(self, moment: Moment, position: Position) -> tuple[str, tuple[int, ...]]:
        changing = (board.name for board in self.reading.variables.boards if board.changes)
        return next(changing, self.name), position

    def picture(self, moment: Moment) -> Picture | None:
        reading = self.reading
        found = {board.name: _grids(reading, moment, board.name) for board in self.boards}
        boards = {name: grids for name, grids in found.items() if grids}
        if found and self.name not in boards:
            return None
        terrain, path, lit = (
            boards[self.name][1] if found else _NO_BOARD,
            _path(reading, moment),
            _tried(moment),
        )
        shape = Shape(*_size(reading, moment.then, terrain, path[:-1]))

        def ground(row: int) -> tuple[bytes, Texts]:
            texts = (*terrain.row(row), *[""] * shape.cols)[: shape.cols]
            rows = ((name, now.row(row), then.row(row)) for name, (now, then) in boards.items())
            return self.ground(texts, *rows)

        for tip in path[-1:]:
            if not shape.holds(tip) or terrain.at(tip) in self.walls or tip in path[:-1]:
                lit = lit if moment.found else {tip: State.TRYING} | lit
                path = path[:-1]  # it cannot stand there
        states = dict.fromkeys(path, State.FOUND if moment.found else State.PATH)
        lit = dict.fromkeys([] if moment.found else path[-1:], State.HERE) | lit
        focus = next(reversed(lit), None)
        return _MazePicture(shape, self.legend, focus, lit, ground, states, _joins(path))


class _MazePicture(Picture):
    def __init__(
        self,
        shape: Shape,
        legend: list[Key],
        focus: Position | None,
        highlights: dict[Position, State],
        ground: Callable[[int], tuple[bytes, Texts]],
        path: dict[Position, State],
        joins: dict[Position, int],
    ) -> None:
        super().__init__(shape, legend, focus, highlights)
        self._ground, self._path, self._joins = ground, picture.by_row(path), joins

    def row(self, row: int, cols: range) -> Row:
        states, texts = self._ground(row)
        on_path = self._path.get(row, {})
        joins = bytearray(len(states))
        for col in on_path.keys() & range(len(states)):
            joins[col] = self._joins[row, col]
        part = slice(cols.start, cols.stop)
        states = picture.overlaid(states[part], on_path, cols)
        return Row(states, bytes(joins[part]), texts[part] if any(texts) else ())
