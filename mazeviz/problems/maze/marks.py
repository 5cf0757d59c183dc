"""A cell's whole state in one byte, its mark."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from mazeviz.engine.events import Outcome, Status
from mazeviz.engine.marker import Marker
from mazeviz.engine.run import BATCH
from mazeviz.problems.maze.grid import Cell, Grid

# The low bits say where the cell was reached from: 1 to 4 are the sides in Grid.compass order.
LINK = 0b111
ROOT = 5  # reached, but not from a neighbour

ON_PATH = 8
DEAD_END = 16
QUEUED = 32
VISITED = 64
FROM_GOAL = 128  # reached by the half of a bidirectional search that began at a goal

_FLAGS = (ON_PATH, "on-path"), (DEAD_END, "dead-end"), (QUEUED, "queued"), (VISITED, "visited")
_VERDICTS = [next((name for flag, name in _FLAGS if mark & flag), "open") for mark in range(256)]


def came_from(grid: Grid, cell: Cell, mark: int) -> Cell | None:
    link = mark & LINK
    return cell + grid.compass[link - 1] if 0 < link < ROOT else None


def verdict(grid: Grid, cell: Cell, mark: int) -> str:
    """What a try of this cell finds."""
    if grid.cost[cell]:
        return _VERDICTS[mark]
    return "wall" if grid.position(cell) in grid.maze else "outside"


FINDINGS = None, "open", "wall", "outside", "on-path", "dead-end", "queued", "visited"


def first_findings(grid: Grid) -> bytearray:
    """For each cell, the index of what a try finds before any event."""
    is_open, is_wall, is_outside = (bytes([index]) for index in (1, 2, 3))
    rows, table = map(grid.maze.row, range(grid.maze.rows)), is_wall + is_open * 255
    inside = (2 * is_outside).join(row.translate(table) for row in rows)
    return bytearray(is_outside * (grid.stride + 1) + inside + is_outside * (grid.stride + 1))


class MazeMarker(Marker):
    def __init__(self, grid: Grid) -> None:
        super().__init__(len(grid.cost))
        self.grid = grid
        self.links = {move: side + 1 for side, move in enumerate(grid.compass)}
        self.here = 0  # the current cell; 0, a corner of the outer ring, means none

    def finish(self, outcome: Outcome) -> Iterator[bool]:
        marks, links = self.marks, self.links
        path = outcome.path if outcome.status is Status.SOLVED else ()
        moves = pairwise(chain([0], path))
        for _ in range(0, len(path), 4 * BATCH):
            for before, cell in islice(moves, 4 * BATCH):
                marks[cell] = marks[cell] & VISITED | ON_PATH | links.get(before - cell, ROOT)
            yield len(path) > 4 * BATCH

    def visited(self) -> int:
        return len(self.marks) - self.marks.count(0)
