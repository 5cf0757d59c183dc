"""Pictures of a program's state: as a maze, as a board of values, or as rows."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple, Protocol

from mazeviz.drawing import picture
from mazeviz.drawing.picture import Cell, CellPicture, Key, Picture, Position, Row, Shape
from mazeviz.drawing.picture import State as Look
from mazeviz.tracing.heap import Change
from mazeviz.tracing.journal import MAP, SET, ZERO
from mazeviz.tracing.show.grids import Grid, Texts
from mazeviz.tracing.show.positions import Positions
from mazeviz.tracing.show.state import State, Variable

BLANKS = "0", "-1", ".", "F", "-", "_", " ", ""  # what programs put in an empty cell
WIDEST_CELL = 9
WIDEST_ACROSS = 4  # with wider items, each variable runs down the page
LONGEST_ROW = 400
MOST_LANDMARKS = 4  # cells of a maze that are neither ground nor wall
_SIDES = {(-1, 0): picture.UP, (0, -1): picture.LEFT, (1, 0): picture.DOWN, (0, 1): picture.RIGHT}
_CHANGED = Key(Look.QUEUED, "latest change", " ")
_TESTS = [Key(Look.TRYING, "looks here"), Key(Look.REJECTED, "returns false")]


class Scene(NamedTuple):
    """What a step shows."""

    now: dict[str, tuple[int, int]]  # each variable's word, and the moment to read it at
    then: dict[str, tuple[int, int]]  # likewise, as the search began
    changes: list[Change]  # the last few, the latest first
    path: list[Position]  # of the open calls, and then of those that have just returned true
    open: int  # how many of those are open
    test: dict[Position, Look]  # the cell that a helper is asked about


class View(Protocol):
    name: str

    def picture(self, scene: Scene) -> Picture | None: ...


def views_of(state: State, positions: Positions) -> list[View]:
    """The most telling first."""
    maze = MazeView(state, positions) if positions.walks else None
    views: list[View] = [maze] if maze and maze.fits else []
    lively = [board for board in state.boards if board.changes or board.varies or positions.trail]
    views += [BoardView(state, positions, board) for board in lively]
    views += [RowsView(state)] if state.rows else []
    return views + [BoardView(state, positions, b) for b in state.boards if b not in lively]


def _grids(state: State, scene: Scene, name: str) -> tuple[Grid, Grid] | None:
    """A board now, and as the search began."""
    now, then = (at.get(name) and state.reader.grid(*at[name]) for at in (scene.now, scene.then))
    return (now, then or now) if now else None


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


class BoardView:
    def __init__(self, state: State, positions: Positions, board: Variable) -> None:
        self.state, self.positions, self.board, self.name = state, positions, board, board.name
        grids = filter(None, (state.reader.grid(*sample) for sample in board.samples))
        seen = Counter(
            t for grid in grids for row in range(min(grid.rows, 40)) for t in grid.row(row)
        )
        first = state.first_grid(board)
        begun = Counter(text for row in range(min(first.rows, 40)) for text in first.row(row))
        commonest = max(BLANKS, key=begun.__getitem__)
        self.blank = commonest if begun[commonest] and not first.scattered else ""
        self.width = _width(set(seen) - {self.blank})
        self.many_values = len(begun) > 5 and not positions.walks
        self.legend = [
            Key(Look.LIGHT, f"{self.name} holds {self.blank}" if self.blank.strip() else self.name)
        ]
        self.legend += (
            [Key(Look.CHOSEN, "changed", " "), _CHANGED] if board.changes or board.varies else []
        )
        self.legend += [Key(Look.HERE, "this call", " ")] if positions.trail else []
        self.legend += _TESTS if positions.tests else []

    def picture(self, scene: Scene) -> Picture | None:
        if not (grids := _grids(self.state, scene, self.name)):
            return None
        now, then = grids
        least = self.board.size if now.scattered else (0, 0)
        rows, cols = max(now.rows, least[0]), max(now.cols, least[1])
        sudoku = (rows, cols) == (9, 9) and self.many_values
        joins = _joins(scene.path) if self.positions.walks else {}
        latest = next(filter(None, map(now.changed_by, scene.changes)), None)
        lit = dict.fromkeys(joins, Look.CHOSEN) | dict.fromkeys(
            scene.path[scene.open :], Look.FOUND
        )
        lit |= {latest: Look.QUEUED} if latest else {}
        lit |= dict.fromkeys(scene.path[: scene.open][-1:], Look.HERE) | scene.test

        def cell_at(position: Position) -> Cell:
            text = now.at(position)
            if text != then.at(position):
                look = Look.CHOSEN
            elif text != self.blank and (self.blank or now.scattered):
                look = Look.GIVEN
            else:
                look = _chequered(*position) if not sudoku else Look.OPEN
            if text == self.blank:
                text = "" if position in scene.test else "·"
            return Cell(lit.get(position, look), text, joins.get(position, 0))

        shape = Shape(rows, cols, self.width, 3 if sudoku else 0)
        shown = CellPicture(shape, self.legend, cell_at, next(reversed(lit), None))
        shown.highlights = {at: Look.TRYING for at in lit if not shape.holds(at)} | scene.test
        return shown


class MazeView:
    """For calls that walk from cell to cell. The wall is what none of them goes on from."""

    def __init__(self, state: State, positions: Positions) -> None:
        self.state, self.name, self.wall = state, state.boards[0].name, None
        self.fits = True
        for number, board in enumerate(state.boards):
            grid, trodden = state.first_grid(board), positions.trodden(positions.trail, number)
            ground = Counter(text for row in range(grid.rows) for text in grid.row(row))
            others = [entry for entry in ground.most_common() if entry[0] not in trodden]
            if len(ground) > 5 or sum(cells for _, cells in others[1:]) > MOST_LANDMARKS:
                self.fits = False
            if others and others[0][1] > 1 and not self.wall and not grid.scattered:
                self.name, self.wall, self.trodden = board.name, others[0][0], trodden
        self.marks = self._marks()
        self.legend = [Key(Look.HERE, "this call"), Key(Look.PATH, "open calls")]
        for look in Look.VISITED, Look.DEAD_END:
            held = [f"{name} ← {text}" for (name, text), mark in self.marks.items() if mark is look]
            self.legend += [Key(look, ", ".join(held[:2]))] if held else []
        self.legend += [Key(Look.FOUND, "succeeded"), _TESTS[0]]
        self.legend += [Key(Look.WALL, f"{self.name} {self.wall}")] if self.wall else []
        self.ground = lru_cache(maxsize=4096)(self._ground)

    def _marks(self) -> dict[tuple[str, str], Look]:
        """The first value that is written on a board is one mark, and a second is another."""
        state, written = self.state, dict[str, dict[str, None]]()
        firsts = {board.name: state.first_grid(board) for board in state.boards}
        for step, (name, cell) in state.writes.items():
            new = state.plot.changes[step].new
            text = state.reader.text(new, state.trace.moments[step]) if new else ""
            if text != firsts[name].at(cell):
                written.setdefault(name, {})["T" if firsts[name].scattered else text] = None
        return {
            (name, text): Look.DEAD_END if place and len(texts) == 2 else Look.VISITED
            for name, texts in written.items()
            for place, text in enumerate(texts)
        }

    def _ground(self, terrain: Texts, *boards: tuple[str, Texts, Texts]) -> tuple[bytes, Texts]:
        """A row's looks and texts, from each board's row now and as the search began."""
        looks = bytearray(Look.WALL if text == self.wall else Look.OPEN for text in terrain)
        texts = [
            "" if not self.wall or text == self.wall or text in self.trodden else text
            for text in terrain
        ]
        for name, now, then in reversed(boards):
            for col, (text, was) in enumerate(zip_longest(now[: len(looks)], then, fillvalue="")):
                if col < len(looks) and (text != was or (text and not self.wall and not was)):
                    looks[col] = self.marks.get((name, text), Look.VISITED)
        for col, text in enumerate(texts):
            looks[col] = Look.GIVEN if text and looks[col] == Look.OPEN else looks[col]
        return bytes(looks), tuple(texts)

    def picture(self, scene: Scene) -> Picture | None:
        found = {board.name: _grids(self.state, scene, board.name) for board in self.state.boards}
        boards = {name: grids for name, grids in found.items() if grids}
        if self.name not in boards:
            return None
        terrain = boards[self.name][1]
        size = next(board.size for board in self.state.boards if board.name == self.name)
        shape = Shape(*size) if terrain.scattered else Shape(terrain.rows, terrain.cols)

        def ground(row: int) -> tuple[bytes, Texts]:
            texts = (*terrain.row(row), *[""] * shape.cols)[: shape.cols]
            rows = ((name, now.row(row), then.row(row)) for name, (now, then) in boards.items())
            return self.ground(texts, *rows)

        path, lit = scene.path, dict(scene.test)
        if scene.open == len(path) > 0:
            tip = path[-1]
            if not shape.holds(tip) or terrain.at(tip) == self.wall or tip in path[:-1]:
                path, lit = path[:-1], {tip: Look.TRYING} | lit  # it cannot go on from there
        here = path[: scene.open][-1:]
        looks = dict.fromkeys(path, Look.PATH) | dict.fromkeys(path[scene.open :], Look.FOUND)
        lit = dict.fromkeys(here, Look.HERE) | lit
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

    def __init__(self, state: State) -> None:
        self.state = state
        self.name = ", ".join(variable.name for variable in state.rows)
        seen = [
            row for each in state.rows for sample in each.samples for row in self._rows(*sample)
        ]
        self.cols = min(max(map(len, seen)), LONGEST_ROW)
        self.width = _width({text for row in seen for text in row})
        self.legend = [
            Key(Look.LIGHT, "as it began", " "),
            Key(Look.CHOSEN, "changed", " "),
            _CHANGED,
        ]

    def _rows(self, word: int, moment: int) -> list[Texts]:
        heap, reader = self.state.heap, self.state.reader
        keys = reader.items(word, moment) or ()
        return [keys, reader.values(word, moment)] if heap.shape(word) == MAP else [keys]

    def _latest(self, word: int, moment: int, scene: Scene) -> int | None:
        """The column of the latest change to any of the rows, if it is in this one."""
        shown = {scene.now[each.name][0] for each in self.state.rows if each.name in scene.now}
        change = next((change for change in scene.changes if change.target in shown), None)
        if not change or change.target != word or change.key is None:
            return None
        if self.state.heap.shape(word) not in (SET, MAP):
            return change.key - ZERO
        keys = list(self.state.heap.contents(word, moment))
        return keys.index(change.key) if change.key in keys else len(keys)

    def picture(self, scene: Scene) -> Picture:
        names, lines, focus = [""], [list[Cell]()], None
        for name in (variable.name for variable in self.state.rows):
            now, then = (self._rows(*at.get(name, (ZERO, 0))) for at in (scene.now, scene.then))
            latest = self._latest(*scene.now[name], scene) if name in scene.now else None
            for texts, began in zip_longest(now, then[: len(now)], fillvalue=()):
                cells = [
                    Cell(
                        _chequered(len(lines), col)
                        if began[col : col + 1] == (text,)
                        else Look.CHOSEN,
                        text or " ",
                    )
                    for col, text in enumerate(texts[:LONGEST_ROW])
                ]
                if latest is not None and latest < LONGEST_ROW:
                    cells[latest : latest + 1] = [
                        Cell(Look.QUEUED, "".join(texts[latest : latest + 1]) or " ")
                    ]
                    focus = len(lines), latest
                lines.append(cells)
            names += [name, "→"][: len(now)]
        cols = max(self.cols, *map(len, lines), 1)
        width = max(self.width, len(str(cols - 1)))

        def cell_at(position: Position) -> Cell:
            row, col = position
            if not row:
                return Cell(Look.BLANK, str(col))
            return lines[row][col] if col < len(lines[row]) else Cell(Look.OPEN, " ")

        if self.width <= WIDEST_ACROSS:
            shape = Shape(len(lines), cols, width, 0, tuple(names))
            return CellPicture(shape, self.legend, cell_at, focus)

        def turned(position: Position) -> Cell:
            row, col = position
            return cell_at((col + 1, row - 1)) if row else Cell(Look.BLANK, names[col + 1])

        shape = Shape(cols + 1, len(lines) - 1, width + 1, 0, ("", *map(str, range(cols))))
        return CellPicture(shape, self.legend, turned, focus and (focus[1] + 1, focus[0] - 1))
