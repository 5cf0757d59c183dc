"""What each event does to its cell. A cell's whole state is one byte, its mark."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise

from mazeviz.events import BUILD, CARVE, ENQUEUE, FLOOD, RECORD, TRY, UNDO, Cell
from mazeviz.grid import Grid
from mazeviz.problems.maze.maze import MUD, OPEN, WALL
from mazeviz.run import Batch
from mazeviz.solver import Family, Solver

# The low bits say where the cell was reached from: 1 to 4 are the sides in Grid.compass order.
LINK = 0b111
ROOT = 5  # reached, but not from a neighbour

ON_PATH = 8
DEAD_END = 16
QUEUED = 32
VISITED = 64
FROM_GOAL = 128  # reached by the half of a bidirectional search that began at a goal

# A generator tries only solid rock.
GROUND_AFTER = bytes.maketrans(bytes([TRY, CARVE, BUILD, FLOOD]), bytes([WALL, OPEN, WALL, MUD]))


def came_from(grid: Grid, cell: Cell, mark: int) -> Cell | None:
    link = mark & LINK
    return cell + grid.compass[link - 1] if 0 < link < ROOT else None


def scatter(marks: bytearray, cells: Iterable[Cell], new_marks: Iterable[int]) -> None:
    for cell, mark in zip(cells, new_marks, strict=True):
        marks[cell] = mark


class Marker:
    """Follows a search and keeps its latest marks. This base class serves Family.TRAIL."""

    def __init__(self, grid: Grid, solver: Solver) -> None:
        self.grid = grid
        self.solver = solver
        self.marks = bytearray(len(grid.cost))
        self.links = {move: side + 1 for side, move in enumerate(grid.compass)}
        self.here = 0  # the current cell; 0, a corner of the outer ring, means none
        self.size = self.peak = 0  # of the stack or the frontier
        self.routes = array("I")  # the moves of each route to a goal, for a stack solver

    def apply(self, changes: Batch) -> tuple[list[int], list[Cell]]:
        """For each event but a try: its cell's new mark, and the current cell after it."""
        marks, here = self.marks, self.here
        new_marks = []
        for cell in changes.cells:
            mark = marks[cell] or VISITED | self.links.get(here - cell, ROOT)
            marks[cell] = mark
            new_marks.append(mark)
            here = cell
        self.here = here
        return new_marks, changes.cells

    def skim(self, changes: Batch) -> None:
        """Like `apply`, for when only the last picture is wanted: no links, sizes or peak."""
        self.apply(changes)

    def draw(self, path: Sequence[Cell]) -> None:
        """Mark the final path, unless it is the stack and so marked already."""
        marks, links = self.marks, self.links
        if self.solver.family is Family.STACK and self.size and not self.solver.commentary:
            return
        for before, cell in pairwise([0, *path]):
            marks[cell] = marks[cell] & VISITED | ON_PATH | links.get(before - cell, ROOT)

    def cells_visited(self) -> int:
        touched = len(self.marks) - self.marks.count(0)
        return touched - self.size if self.solver.family is Family.FRONTIER else touched


class StackMarker(Marker):
    def __init__(self, grid: Grid, solver: Solver) -> None:
        super().__init__(grid, solver)
        self.callers: list[Cell] = []
        self.covered: dict[int, int] = {}  # by depth: a faulty solver can cross its own path

    def apply(self, changes: Batch) -> tuple[list[int], list[Cell]]:
        marks, links, goals = self.marks, self.links, self.grid.goals
        here, callers, covered, peak = self.here, self.callers, self.covered, self.peak
        undone = 0 if self.solver.unmarks else DEAD_END
        new_marks, heres = [], []
        for kind, cell in zip(*changes, strict=True):
            mark = marks[cell]
            if kind == RECORD:
                if mark & ON_PATH:
                    covered[len(callers)] = mark
                else:
                    mark = ON_PATH | links.get(here - cell, ROOT)
                if cell in goals:
                    self.routes.append(len(callers))
                callers.append(here)
                if len(callers) > peak:
                    peak = len(callers)
                here = cell
            elif kind == UNDO:
                here = callers.pop()
                mark = covered.pop(len(callers), undone | mark & LINK)
            else:
                mark = mark or VISITED | ROOT
            marks[cell] = mark
            new_marks.append(mark)
            heres.append(here)
        self.here, self.size, self.peak = here, len(callers), peak
        return new_marks, heres


class FrontierMarker(Marker):
    _MARK_AFTER = bytes.maketrans(bytes([ENQUEUE, RECORD]), bytes([QUEUED, VISITED]))

    def skim(self, changes: Batch) -> None:
        if self.solver.two_sided:  # a cell's side depends on where it came from
            self.apply(changes)
        else:
            scatter(self.marks, changes.cells, changes.kinds.translate(self._MARK_AFTER))

    def apply(self, changes: Batch) -> tuple[list[int], list[Cell]]:
        marks, links = self.marks, self.links
        here, size, peak = self.here, self.size, self.peak
        new_marks, heres = [], []
        for kind, cell in zip(*changes, strict=True):
            mark = marks[cell]
            if mark & QUEUED:
                size -= 1
            if kind == ENQUEUE:
                size += 1
                if size > peak:
                    peak = size
                if here:
                    mark = QUEUED | marks[here] & FROM_GOAL | links.get(here - cell, ROOT)
                else:
                    mark = QUEUED | ROOT | (0 if cell == self.grid.start else FROM_GOAL)
            else:
                mark = mark & ~QUEUED | VISITED
                here = cell
            marks[cell] = mark
            new_marks.append(mark)
            heres.append(here)
        self.here, self.size, self.peak = here, size, peak
        return new_marks, heres


class CarvingMarker(Marker):
    """While a maze is being made, a cell's mark is its ground."""

    def __init__(self, grid: Grid, solver: Solver) -> None:
        super().__init__(grid, solver)
        self.marks[:] = grid.cost

    def apply(self, changes: Batch) -> tuple[list[int], list[Cell]]:
        grounds = changes.kinds.translate(GROUND_AFTER)
        scatter(self.marks, changes.cells, grounds)
        return list(grounds), changes.cells


_MARKERS = {
    Family.STACK: StackMarker,
    Family.FRONTIER: FrontierMarker,
    Family.TRAIL: Marker,
    Family.CARVING: CarvingMarker,
}


def marker_for(grid: Grid, solver: Solver) -> Marker:
    return _MARKERS[solver.family](grid, solver)


def verdict(grid: Grid, cell: Cell, mark: int) -> str:
    """What a try of this cell finds."""
    if grid.cost[cell]:
        return _VERDICTS[mark]
    return "wall" if grid.position(cell) in grid.maze else "outside"


_FLAGS = (ON_PATH, "on-path"), (DEAD_END, "dead-end"), (QUEUED, "queued"), (VISITED, "visited")
_VERDICTS = [next((name for flag, name in _FLAGS if mark & flag), "open") for mark in range(256)]
