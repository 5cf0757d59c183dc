"""Looking into a student's values, whatever shape they were given."""

import reprlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from operator import index
from types import FrameType
from typing import Any

from mazeviz.homework.journal import LARGEST, fitted
from mazeviz.problems.maze.maze import Position

MODULE = "student"  # the `__name__` of the file, so that its `__main__` block stays out
PILE_SAMPLE = 100  # items from each end


def numbers_in(value: Any, label: str, found: dict[str, int], depth: int = 3) -> dict[str, int]:
    """Add the numbers that might be a position: bare, paired, in an object or ending a path."""
    kind = type(value)
    if kind is int:
        if -LARGEST < value < LARGEST:
            found[label] = value
    elif depth:
        if isinstance(value, tuple) or (kind is list and value and type(value[0]) is int):
            if len(value) <= 5:
                for place, item in enumerate(value):
                    numbers_in(item, f"{label}.{place}", found, depth - 1)
        elif kind is list or kind is deque:
            if value:
                numbers_in(value[-1], label, found, depth - 1)
        elif kind.__module__ == MODULE:
            for name, item in _attributes(value):
                numbers_in(item, f"{label}.{name}", found, depth - 1)
    return found


def _attributes(value: Any) -> Iterable[tuple[str, Any]]:
    if type(value).__module__ != MODULE:
        return ()
    if slots := getattr(type(value), "__slots__", ()):
        return [(name, getattr(value, name, None)) for name in slots]
    return list(getattr(value, "__dict__", {}).items())[:20]


def is_truthy(value: Any) -> bool:
    """Like `bool`, but it runs none of the student's code."""
    plain = value is None or isinstance(value, int | float | str | list | tuple | deque | set)
    return bool(value) if plain and type(value).__module__ != MODULE else True


def as_position(value: Any) -> Position | None:
    try:
        row, col = value
        return fitted(index(row)), fitted(index(col))
    except (TypeError, ValueError):
        return None


def as_path(value: Any, longest: int) -> list[Position] | None:
    """The cells of an answer: none for "no path", and None if it is something else."""
    if value is None or value is False:
        return []
    if not isinstance(value, Iterable) or isinstance(value, str | Set | Mapping):
        return None
    items = list(islice(value, longest))
    path = [position for position in map(as_position, items) if position]
    return path if len(path) == len(items) else None


def brief(value: Any) -> str:
    return reprlib.repr(value)[:80]


def overgrown_pile(frame: FrameType, cells: int) -> list[list[int]]:
    """The numbers at both ends of the program's longest list, if that has outgrown the maze."""
    lists = (value for value in _variables(frame) if type(value) in (list, deque))
    pile: Any = max(lists, key=len, default=[])
    if len(pile) <= 4 * cells + 2 * PILE_SAMPLE:
        return []
    ends = [*islice(pile, PILE_SAMPLE), *islice(reversed(pile), PILE_SAMPLE)]
    return [list(numbers_in(item, "", {}).values()) for item in ends]


def _variables(innermost: FrameType) -> Iterator[Any]:
    frame: FrameType | None = innermost
    for _ in range(10):
        if frame and frame.f_globals is innermost.f_globals:
            for value in [*frame.f_locals.values(), *frame.f_globals.values()]:
                yield value
                yield from (item for _, item in _attributes(value))
        frame = frame and frame.f_back
