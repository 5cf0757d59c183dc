"""Pictures of a program's state: as a maze, as a board of values, or as rows."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple, Protocol

from mazeviz.drawing import picture
from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Row, Shape, Square
from mazeviz.drawing.picture import State as Look
from mazeviz.tracing.heap import Change
from mazeviz.tracing.journal import MAP, SET, ZERO
from mazeviz.tracing.show.grids import Texts, ValueGrid, in_use
from mazeviz.tracing.show.positions import Positions
from mazeviz.tracing.show.state import Variable, Variables

BLANKS = "0", "-1", ".", "-", "_", " ", ""  # what programs put in an empty cell
WALLS = "0", "1", "F", "#", "X", "x"  # and in a wall, to tell a lone one from a goal
ROOMY = 20  # An array this long may be mostly padding.
WIDEST_CELL = 9
WIDEST_ACROSS = 4  # with wider items, each variable runs down the page
LONGEST_ROW = 400
MOST_LANDMARKS = 4  # cells of a maze that are neither ground nor wall
_SIDES = {(-1, 0): picture.UP, (0, -1): picture.LEFT, (1, 0): picture.DOWN, (0, 1): picture.RIGHT}
_CHANGED = Key(Look.QUEUED, "latest change", " ")
_TESTS = [Key(Look.TRYING, "tries"), Key(Look.REJECTED, "returns false")]
_WALK = [Key(Look.PATH, "open calls"), Key(Look.FOUND, "found")]
_NO_BOARD = ValueGrid(0, 0, lambda row: (), lambda change: None, scattered=True)


class Shown(NamedTuple):
    """What a step shows."""

    now: dict[str, tuple[int, int]]  # each variable's word, and the moment to read it at
    then: dict[str, tuple[int, int]]  # likewise, as the search began
    changes: list[Change]  # the last few, the latest first
    path: list[Position]  # of the open calls, and then of those that have just found something
    open: int  # how many of those are open
    test: dict[Position, Look]  # the cell that a helper is asked about


class View(Protocol):
    name: str

    def picture(self, scene: Shown) -> Picture | None: ...


def views_of(state: Variables, positions: Positions) -> list[View]:
    """The most telling first."""
    boards = [BoardView(state, positions, board) for board in state.boards]
    if positions.walks:  # the ground that it walks on comes before a record of where it has been
        boards.sort(key=lambda view: -len(view.begun))
    lively = [view for view in boards if view.board.changes or view.board.varies or positions.trail]
    maze = MazeView(state, positions, boards) if positions.walks else None
    views: list[View] = [maze] if maze and maze.fits else []
    views += [*lively, RowsView(state)] if state.rows else lively
    return views + [view for view in boards if view not in lively]


def _grids(state: Variables, scene: Shown, name: str) -> tuple[ValueGrid, ValueGrid] | None:
    """A board now, and as the search began."""
    now, then = (at.get(name) and state.reader.grid(*at[name]) for at in (scene.now, scene.then))
    return (now, then or now) if now else None


def _size(state: Variables, scene: Shown, grid: ValueGrid, reached: list[Position]) -> Position:
    """Less the padding of an array that is declared far too large. A set has no edges."""
    side = min(grid.rows, grid.cols)
    if side < ROOMY and not grid.scattered:
        return grid.rows, grid.cols
    cells = [*reached, *scene.path[:-1], *filter(None, map(grid.changed_by, scene.changes))]
    if grid.scattered:
        cells += [(board.size[0] - 1, board.size[1] - 1) for board in state.boards]
        cells += [(grid.rows - 1, grid.cols - 1)]
    else:
        cells += [state.corner(*scene.then[b.name]) for b in state.boards if b.name in scene.then]
    rows, cols = (max([0, *(cell[axis] for cell in cells)]) + 1 for axis in (0, 1))
    return (rows, cols) if grid.scattered or 2 * max(rows, cols) < side else (grid.rows, grid.cols)


def _joins(path: list[Position]) -> dict[Position, int]:
    joins = dict.fromkeys(path, 0)
    for (row, col), (next_row, next_col) in pairwise(path):
        joins[row, col] |= _SIDES.get((next_row - row, next_col - col), 0)
        joins[next_row, next_col] |= _SIDES.get((row - next_row, col - next_col), 0)
    return joins


def _chequered(row: int, col: int) -> Look:
    return Look.DARK if (row + col) % 2 else Look.LIGHT


def _width(texts: set[str]) -> int:
    return min(max(map(len, texts), default=1), WIDEST_CELL) or 1


def _length(texts: Texts) -> int:
    """Less most of a long array's padding."""
    used = in_use(texts)
    return min(used + 2 if len(texts) - used > ROOMY else len(texts), LONGEST_ROW)


class BoardView:
    def __init__(self, state: Variables, positions: Positions, board: Variable) -> None:
        self.state, self.positions, self.board, self.name = state, positions, board, board.name
        start = {each.name: each.samples[0] for each in state.boards}
        grids = list(filter(None, (state.reader.grid(*sample) for sample in board.samples)))
        rows, cols = _size(state, Shown(start, start, [], [], 0, {}), grids[0], positions.reached)
        self.begun = Counter(text for row in range(rows) for text in grids[0].row(row)[:cols])
        seen = {text for grid in grids for row in range(min(rows, 40)) for text in grid.row(row)}
        common = [text for text, cells in self.begun.items() if 2 * cells > rows * cols]
        blank = max([*common, *BLANKS], key=self.begun.__getitem__)
        self.blank = blank if self.begun[blank] and not grids[0].scattered else ""
        self.width = _width(seen - {self.blank})
        holds = f"{self.name} holds {self.blank}" if self.blank.strip() else self.name
        self.legend = [Key(Look.LIGHT, holds)]
        if board.changes or board.varies:
            self.legend += Key(Look.CHOSEN, "changed", " "), _CHANGED
        self.legend += [Key(Look.HERE, "here", " ")] if positions.trail else []
        self.legend += _WALK if positions.walks else []
        self.legend += _TESTS if positions.tests else []

    def picture(self, scene: Shown) -> Picture | None:
        if not (grids := _grids(self.state, scene, self.name)):
            return None
        now, then = grids
        rows, cols = _size(self.state, scene, now, self.positions.reached)
        sudoku = (rows, cols) == (9, 9) and len(self.begun) > 5 and not self.positions.walks
        joins = _joins(scene.path) if self.positions.walks else {}
        latest = next(filter(None, map(now.changed_by, scene.changes)), None)
        lit = dict.fromkeys(joins, Look.PATH) | dict.fromkeys(scene.path[scene.open :], Look.FOUND)
        lit |= {latest: Look.QUEUED} if latest else {}
        lit |= dict.fromkeys(scene.path[: scene.open][-1:], Look.HERE) | scene.test

        def cell_at(position: Position) -> Square:
            text = now.at(position)
            if text != then.at(position):
                look = Look.CHOSEN
            elif text != self.blank and (self.blank or now.scattered):
                look = Look.GIVEN
            else:
                look = _chequered(*position) if not sudoku else Look.OPEN
            if text == self.blank:
                text = "" if position in scene.test else "·"
            return Square(lit.get(position, look), text, joins.get(position, 0))

        shape = Shape(rows, cols, self.width, 3 if sudoku else 0)
        shown = CellPicture(shape, self.legend, cell_at, next(reversed(lit), None))
        shown.highlights = {at: Look.TRYING for at in lit if not shape.holds(at)} | scene.test
        return shown


class MazeView:
    """For calls that walk from cell to cell. The wall is what none of them goes on from."""

    def __init__(self, state: Variables, positions: Positions, boards: list[BoardView]) -> None:
        self.state, self.reached = state, positions.reached
        self.name, self.floor, self.wall = "cell", "", None
        self.fits, most = True, -1
        for board in boards:
            trodden = positions.trodden(positions.trail, board.name)
            others = [entry for entry in board.begun.most_common() if entry[0] not in trodden]
            if len(board.begun) > 5 or sum(cells for _, cells in others[1:]) > MOST_LANDMARKS:
                self.fits = False
            text, cells = others[0] if others else ("", 0)
            walls = cells if cells > 1 or text in WALLS else 0
            if walls > most:
                self.name, self.wall, most = board.name, text if walls else None, walls
                self.floor = max(trodden, key=board.begun.__getitem__, default="")
        self.legend = [Key(Look.WALL, f"{self.name} holds {self.wall}")] if most > 0 else []
        self.legend += Key(Look.HERE, "here"), *_WALK, _TESTS[0]
        self.dead_ends = self._explain_marks(boards)
        self.ground = lru_cache(maxsize=4096)(self._ground)

    def _explain_marks(self, boards: list[BoardView]) -> set[tuple[str, str]]:
        """Of two values that are written on a board, the second has a look of its own."""
        state, written = self.state, {board.name: dict[str, None]() for board in boards}
        for step, (name, cell) in state.writes.items():
            new, first = state.plot.changes[step].new, state.first_grid(name, state.plot.first)
            text = state.reader.text(new, state.trace.moments[step]) if new else ""
            if first and not first.scattered and text != first.at(cell):
                written[name][text] = None
        marks = {name: list(texts) for name, texts in written.items() if len(texts) in (1, 2)}
        seconds = {(name, texts[1]) for name, texts in marks.items() if len(texts) == 2}
        labels = [
            f"{view.name} ← {marks[view.name][0]}" if view.name in marks else f"{view.name} changed"
            for view in boards
            if view.board.changes or view.board.varies
        ]
        self.legend += [Key(Look.VISITED, ", ".join(labels))] if labels else []
        self.legend += [Key(Look.DEAD_END, f"{name} ← {text}") for name, text in sorted(seconds)]
        return seconds

    def _ground(self, terrain: Texts, *boards: tuple[str, Texts, Texts]) -> tuple[bytes, Texts]:
        """A row's looks and texts, from each board's row now and as the search began."""
        texts = tuple("" if text in (self.wall, self.floor) else text for text in terrain)
        looks = bytearray(
            Look.WALL if held == self.wall else Look.GIVEN if text else Look.OPEN
            for held, text in zip(terrain, texts, strict=True)
        )
        for name, now, then in boards:
            for col, (text, was) in enumerate(islice(zip_longest(now, then), len(looks))):
                if (text or "") != (was or "") and (looks[col] != Look.WALL or name == self.name):
                    looks[col] = Look.DEAD_END if (name, text) in self.dead_ends else Look.VISITED
        return bytes(looks), texts

    def picture(self, scene: Shown) -> Picture | None:
        found = {board.name: _grids(self.state, scene, board.name) for board in self.state.boards}
        boards = {name: grids for name, grids in found.items() if grids}
        if found and self.name not in boards:
            return None
        terrain = boards[self.name][1] if found else _NO_BOARD
        shape = Shape(*_size(self.state, scene, terrain, self.reached))

        def ground(row: int) -> tuple[bytes, Texts]:
            texts = (*terrain.row(row), *[""] * shape.cols)[: shape.cols]
            rows = ((name, now.row(row), then.row(row)) for name, (now, then) in boards.items())
            return self.ground(texts, *rows)

        path, lit = scene.path, dict(scene.test)
        for tip in path[-1:]:
            if not shape.holds(tip) or terrain.at(tip) == self.wall or tip in path[:-1]:
                lit = {tip: Look.TRYING} | lit if scene.open == len(path) else lit
                path = path[:-1]  # it cannot stand there
        looks = dict.fromkeys(path, Look.PATH) | dict.fromkeys(path[scene.open :], Look.FOUND)
        lit = dict.fromkeys(path[: scene.open][-1:], Look.HERE) | lit
        return _MazePicture(
            shape, self.legend, next(reversed(lit), None), lit, ground, looks, _joins(path)
        )


class _MazePicture(Picture):
    def __init__(
        self,
        shape: Shape,
        legend: list[Key],
        focus: Position | None,
        highlights: dict[Position, Look],
        ground: Callable[[int], tuple[bytes, Texts]],
        path: dict[Position, Look],
        joins: dict[Position, int],
    ) -> None:
        super().__init__(shape, legend, focus, highlights)
        self._ground, self._path, self._joins = ground, picture.by_row(path), joins

    def row(self, row: int, cols: range) -> Row:
        looks, texts = self._ground(row)
        on_path = self._path.get(row, {})
        joins = bytearray(len(looks))
        for col in on_path.keys() & range(len(looks)):
            joins[col] = self._joins[row, col]
        part = slice(cols.start, cols.stop)
        looks = picture.overlaid(looks[part], on_path, cols)
        return Row(looks, bytes(joins[part]), texts[part] if any(texts) else ())


class RowsView:
    """Lists, strings and sets, one under another. A map takes two rows."""

    def __init__(self, state: Variables) -> None:
        self.state, self._rows = state, state.reader.rows
        self.name = ", ".join(variable.name for variable in state.rows)
        seen = [row for each in state.rows for at in each.samples for row in self._rows(*at)]
        self.cols = max(map(_length, seen))
        self.width = _width({text for row in seen for text in row})
        self.legend = [Key(Look.LIGHT, "as it began", " "), Key(Look.CHOSEN, "changed", " ")]
        self.legend += [_CHANGED] if any(variable.changes for variable in state.rows) else []

    def _latest(self, word: int, moment: int, scene: Shown) -> int | None:
        """The column of the latest change to any of the rows, if it is in this one."""
        parts = self.state.parts(word, moment)
        shown = {scene.now[each.name][0] for each in self.state.rows if each.name in scene.now}
        shown.update(parts)
        change = next((change for change in scene.changes if change.target in shown), None)
        if change and change.target in parts:
            return parts.index(change.target)
        if not change or change.target != word or change.key is None:
            return None
        if self.state.heap.shape(word) not in (SET, MAP):
            return change.key - ZERO
        keys = list(self.state.heap.contents(word, moment))
        return keys.index(change.key) if change.key in keys else len(keys)

    def picture(self, scene: Shown) -> Picture:
        names, lines, focus, cols = [""], [list[Square]()], None, self.cols
        for name in (variable.name for variable in self.state.rows):
            now, then = (self._rows(*at.get(name, (ZERO, 0))) for at in (scene.now, scene.then))
            latest = self._latest(*scene.now[name], scene) if name in scene.now else None
            for texts, began in zip_longest(now, then[: len(now)], fillvalue=()):
                pairs = islice(zip_longest(texts, began), min(len(texts), LONGEST_ROW))
                cells = [
                    Square(_chequered(len(lines), col) if text == was else Look.CHOSEN, text or " ")
                    for col, (text, was) in enumerate(pairs)
                ]
                cols = max(cols, _length(texts))
                if latest is not None and latest < LONGEST_ROW:
                    text = "".join(texts[latest : latest + 1]) or " "
                    cells[latest : latest + 1] = [Square(Look.QUEUED, text)]
                    focus, cols = (len(lines), latest), max(cols, latest + 1)
                lines.append(cells)
            names += [name, "→"][: len(now)]
        longest = max(map(len, lines))
        width = max(self.width, 3 if cols > 10 else 1)  # so that the indexes stay apart

        def cell_at(position: Position) -> Square:
            row, col = position
            if not row:
                return Square(Look.BLANK, "…" if col == cols - 1 < longest - 1 else str(col))
            return lines[row][col] if col < len(lines[row]) else Square(Look.OPEN, " ")

        if self.width <= WIDEST_ACROSS:
            shape = Shape(len(lines), cols, width, 0, tuple(names))
            return CellPicture(shape, self.legend, cell_at, focus)

        def turned(position: Position) -> Square:
            row, col = position
            return cell_at((col + 1, row - 1)) if row else Square(Look.BLANK, names[col + 1])

        shape = Shape(cols + 1, len(lines) - 1, width + 1, 0, ("", *map(str, range(cols))))
        return CellPicture(shape, self.legend, turned, focus and (focus[1] + 1, focus[0] - 1))
