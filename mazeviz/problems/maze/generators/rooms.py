"""What every generator works with: a lattice of rooms, and chance."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import TypeVar

from mazeviz.engine.events import TRY, WRITE, Event
from mazeviz.problems.maze.grid import Cell, Grid
from mazeviz.problems.maze.maze import MUD, OPEN, WALL

T = TypeVar("T")

CARVE, BUILD, FLOOD = range(WRITE, WRITE + 3)  # open a cell, wall it up, or turn it to mud
# A generator tries only solid rock.
GROUND_AFTER = bytes.maketrans(bytes([TRY, CARVE, BUILD, FLOOD]), bytes([WALL, OPEN, WALL, MUD]))


def room_lines(side: int) -> range:
    """The rows, or columns, that hold rooms. A maze too small for a border has none."""
    return range(1, side - 1, 2) if side >= 5 else range(0, side, 2)


class Rooms:
    """Rooms lie two cells apart. A generator joins them through the cells between."""

    def __init__(self, grid: Grid, seed: int) -> None:
        self.grid = grid
        # Only `random()` is promised to stay the same in every Python, so all else is built on it.
        self.random = Random(seed).random
        self.rows, self.cols = room_lines(grid.maze.rows), room_lines(grid.maze.cols)
        self.strides = tuple(2 * move for move in grid.compass)

    def cells(self) -> Iterator[Cell]:
        for row in self.rows:
            first = self.grid.cell((row, 0))
            yield from range(first + self.cols.start, first + self.cols.stop, 2)

    def flags(self) -> bytearray:
        """True at each room. It is long enough to look a stride beyond any of them."""
        flags = bytearray(len(self.grid.cost) + self.grid.stride)
        for room in self.cells():
            flags[room] = True
        return flags

    def doors(self) -> list[tuple[Cell, Cell]]:
        """Each pair of neighbouring rooms."""
        is_room, onward = self.flags(), self.strides[2:]
        return [(room, room + s) for room in self.cells() for s in onward if is_room[room + s]]

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def take(self, options: list[T]) -> T:
        """Pick one and remove it."""
        at = int(self.random() * len(options))
        options[at], options[-1] = options[-1], options[at]
        return options.pop()


Carver = Callable[[Rooms], Iterator[Event]]
