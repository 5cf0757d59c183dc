"""What a maze solver does to its grid, and the events that one yields. Both become CELL records."""

import sys
from collections.abc import Callable, Generator
from inspect import GEN_CREATED, getgeneratorstate
from types import FrameType, GeneratorType
from typing import Any, NamedTuple

from mazeviz.tracing import journal
from mazeviz.tracing.journal import EVENT, LOOK, MARK, NEVER_RUN
from mazeviz.tracing.python.recorder import Recorder
from mazeviz.tracing.python.rewrite import NUMBER

MOST_TABLES = 1000  # that are remembered as being copies of the grid, or not
LONGEST_COPY = 300  # items


def hooks(recorder: Recorder, grid: Any) -> dict[str, Callable[..., Any]]:
    recorder.shadows.longest = LONGEST_COPY  # or each `path + [cell]` would be recorded whole
    driver = _Driver(recorder)
    return {
        "__cells__": _Watcher(recorder, grid).cells,
        "__drive__": driver.drive,
        "__made__": driver.made,
        "__suspend__": driver.suspend,
        "__hand_over__": driver.hand_over,
    }


def _note(recorder: Recorder, act: int, *values: Any) -> None:
    recorder.record(journal.head(journal.CELL, act), *values)


class _Watcher:
    """The grid stays a plain list. A stand-in takes its place for just one pair of brackets."""

    def __init__(self, recorder: Recorder, grid: list[list[int]]) -> None:
        self.recorder = recorder
        self._size = len(grid), len(grid[0]) if grid else 0
        self._walls = [(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if wall]
        self._known: dict[int, tuple[Any, _Table | _WatchedRow | None]] = {}  # by `id`
        self._meet(grid)
        self._original = self._known.copy()

    def cells(self, value: Any, changing: bool, method: str | None = None) -> Any:
        if type(value) is list and len(value) == self._size[0] and id(value) not in self._known:
            if value and type(value[0]) is list:
                self._meet(value)
        _, stand_in = self._known.get(id(value), (None, None))
        if changing and type(stand_in) is not _WatchedRow:
            return self.recorder.changes.items(value, method)
        return stand_in or value

    def _meet(self, table: list[Any]) -> None:
        """A copy of the grid is any table of its size that has its walls."""
        if len(self._known) > MOST_TABLES * (len(table) + 1):
            self._known = self._original.copy()
        fits = all(type(row) is list and len(row) == self._size[1] for row in table)
        if fits and all(type(table[r][c]) is int and table[r][c] == 1 for r, c in self._walls):
            if type(table[0][0]) is not bool:
                rows = [_WatchedRow(self.recorder, row, number) for number, row in enumerate(table)]
                self._known |= {id(row.cells): (row.cells, row) for row in rows}
                self._known[id(table)] = table, _Table(self.recorder, table, rows)
                return
        self._known[id(table)] = table, None


class _WatchedRow:
    def __init__(self, recorder: Recorder, cells: list[Any], number: int) -> None:
        self.recorder, self.cells = recorder, cells
        self.number = number  # as the program last wrote it, so it may be negative

    def __getitem__(self, col: Any) -> Any:
        if type(col) is int:
            _note(self.recorder, LOOK, self.number, col)
        return self.cells[col]

    def __setitem__(self, col: Any, value: Any) -> None:
        if type(col) is int:
            _note(self.recorder, MARK, self.number, col)
        self.recorder.changes.items(self.cells)[col] = value

    def __delitem__(self, col: Any) -> None:
        del self.recorder.changes.items(self.cells)[col]


class _Table:
    def __init__(self, recorder: Recorder, table: list[Any], rows: list[_WatchedRow]) -> None:
        self.recorder, self.table, self.rows = recorder, table, rows

    def __getitem__(self, row: Any) -> Any:
        if type(row) is int and -len(self.rows) <= row < len(self.rows):
            self.rows[row].number = row
        elif type(row) is int:
            _note(self.recorder, LOOK, row)
        return self.table[row]


class _Handover(NamedTuple):
    generator: Any


class _Driver:
    """Python passes each event up through every `yield from`, which is too slow for a deep maze.
    So a `yield from` hands its generator over, and the callers wait on a stack here."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._stack: list[Any] = []
        self._made: list[tuple[Any, int]] = []  # generators not yet seen to start, and their places

    def made(self, value: Any, place: int) -> Any:
        if isinstance(value, GeneratorType) and NUMBER in value.gi_code.co_varnames:
            while self._made and not _is_fresh(self._made[-1][0]):
                self._made.pop()
            self._made.append((value, place))
        return value

    def _drives(self, frame: FrameType) -> bool:
        return bool(self._stack) and self._stack[-1].gi_frame is frame

    def suspend(self, call: int, item: Any) -> Any:
        """What yields straight to us goes straight on, so it need not be recorded as pausing."""
        return item if self._drives(sys._getframe(1)) else self._recorder.suspend(call, item)

    def hand_over(self, call: int, source: Any) -> Any:
        if (
            self._drives(sys._getframe(1))
            and _is_fresh(source)
            and NUMBER in source.gi_code.co_varnames
        ):
            return _hand_over(source)
        return self._recorder.delegate(call, source)

    def drive(self, search: Any) -> Any:
        """Note every event, and return what the search returns."""
        answer = self._run(search) if isinstance(search, GeneratorType) else search
        for generator, place in self._made:
            if _is_fresh(generator):
                _note(self._recorder, NEVER_RUN, place)
                break
        return answer

    def _run(self, search: Any) -> Any:
        self._stack.append(search)
        answer, error = None, None
        while self._stack:
            top = self._stack[-1]
            try:
                item = top.throw(error) if error else top.send(answer)
            except StopIteration as returned:
                answer, error = returned.value, None
                self._stack.pop()
            except Exception as raised:
                answer, error = None, raised
                self._stack.pop()
            else:
                answer = error = None
                match item:
                    case _Handover(generator):
                        self._stack.append(generator)
                    case str(name), (int(row), int(col)):  # the usual form, made quick to read
                        _note(self._recorder, EVENT, name, row, col)
                    case _:
                        _note(self._recorder, EVENT, item)
        if error:
            raise error
        return answer


def _is_fresh(value: Any) -> bool:
    return isinstance(value, GeneratorType) and getgeneratorstate(value) == GEN_CREATED


def _hand_over(generator: Any) -> Generator[_Handover, Any, Any]:
    return (yield _Handover(generator))
