"""A list of lists that reports each cell that is read or written. Its copies report too."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from mazeviz.homework.journal import NO_ROW, READ, WRITE, fitted


@dataclass(slots=True)
class Watch:
    report: Callable[..., None]  # told a kind of entry and its numbers
    height: int
    row_asked: int = 0  # the latest row index, which may be negative


class _Watched(list[Any]):
    __slots__ = ("number", "watch")

    def __init__(self, items: Iterable[Any], watch: Watch, number: int = 0) -> None:
        super().__init__(items)
        self.watch, self.number = watch, number

    def copy(self) -> Any:
        return type(self)(self, self.watch, self.number)

    __copy__ = copy

    def __reduce_ex__(self, protocol: Any) -> Any:
        return list, (list(self),)


class Row(_Watched):
    __slots__ = ()

    def __getitem__(self, col: Any) -> Any:
        if type(col) is int:
            self._report(READ, col)
        elif col == slice(None):
            return self.copy()
        return list.__getitem__(self, col)

    def __setitem__(self, col: Any, value: Any) -> None:
        if type(col) is int:
            self._report(WRITE, col)
        list.__setitem__(self, col, value)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def _report(self, kind: int, col: int) -> None:
        watch = self.watch
        wrapped = watch.row_asked + watch.height == self.number
        watch.report(kind, watch.row_asked if wrapped else self.number, fitted(col))


class Rows(_Watched):
    __slots__ = ()

    def __getitem__(self, row: Any) -> Any:
        if type(row) is int:
            self.watch.row_asked = row
            if not -len(self) <= row < len(self):
                self.watch.report(NO_ROW, fitted(row))
        elif row == slice(None):
            return self.copy()
        return list.__getitem__(self, row)

    def __deepcopy__(self, memo: Any) -> Any:
        return Rows(map(copy, self), self.watch)


def watched_grid(rows: list[str], report: Callable[..., None]) -> Rows:
    watch = Watch(report, len(rows))
    return Rows((Row(map(int, row), watch, number) for number, row in enumerate(rows)), watch)


def keeping_watch(convert: Callable[[Any], Any], value: Any) -> Any:
    """What the student's `list(value)` becomes, so that this way to copy a row is watched too."""
    return value.copy() if convert is list and isinstance(value, _Watched) else convert(value)
