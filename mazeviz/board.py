"""The state of a search at one step."""

from dataclasses import dataclass
from typing import NamedTuple

from mazeviz import marks as marking
from mazeviz.events import TRY, UNDO, Cell, Event, Outcome
from mazeviz.frontier import Frontier
from mazeviz.grid import Grid
from mazeviz.solver import Family, Solver


class Counts(NamedTuple):
    """Events so far. The fields are in the order of the kinds they count."""

    tries: int = 0
    records: int = 0
    undos: int = 0
    enqueues: int = 0

    def plus(self, kinds: bytes | bytearray) -> "Counts":
        return Counts(*(number + kinds.count(kind) for kind, number in enumerate(self)))


class Frame(NamedTuple):
    cell: Cell
    moves_left: tuple[int, ...]


class Distances(NamedTuple):
    g: int  # from the start
    h: int  # estimated, to the goal

    @property
    def f(self) -> int:
        return self.g + self.h


@dataclass(frozen=True)
class Board:
    """To stay quick on large mazes, a Timeline reuses `marks`: its next seek outdates a Board."""

    grid: Grid
    solver: Solver
    step: int
    marks: bytearray
    counts: Counts
    event: Event | None = None  # the one that led here
    here: Cell | None = None
    outcome: Outcome | None = None  # only at the last step
    routes: int = 0
    shortest_route: int | None = None
    frontier: Frontier | None = None

    @property
    def ground(self) -> bytes | bytearray:
        """WALL, OPEN or MUD for each cell."""
        return self.marks if self.solver.family is Family.CARVING else self.grid.cost

    @property
    def trying(self) -> Cell | None:
        return self.event[1] if self.event and self.event[0] == TRY and not self.outcome else None

    @property
    def size(self) -> int:
        """The depth of the stack or the length of the frontier."""
        if self.frontier:
            return self.frontier.size(self.counts.enqueues, self.counts.records)
        return self.counts.records - self.counts.undos if self.solver.family is Family.STACK else 0

    def came_from(self, cell: Cell) -> Cell | None:
        return marking.came_from(self.grid, cell, self.marks[cell])

    def verdict(self, cell: Cell) -> str:
        return marking.verdict(self.grid, cell, self.marks[cell])

    def stack(self, most: int) -> list[Frame]:
        """The innermost frames. Each has tried its moves up to the one that it made last."""
        frames: list[Frame] = []
        cell = self.here
        tried = self.event[1] if self.event and self.event[0] in (TRY, UNDO) else None
        moves = self.grid.moves
        while cell and len(frames) < min(most, self.size):
            if cell in self.grid.goals or self.solver.commentary:
                left: tuple[int, ...] = ()
            else:
                left = moves[moves.index(tried - cell) + 1 :] if tried else moves
            frames.append(Frame(cell, left))
            cell, tried = self.came_from(cell), cell
        return frames

    def queue(self, most: int) -> list[Cell]:
        """The first cells of the frontier, in the order they will be served."""
        return self.frontier.head(self.counts.enqueues, self.marks, most) if self.frontier else []

    def distances(self, cell: Cell) -> Distances | None:
        """For a cell that a frontier solver has found."""
        mark = self.marks[cell]
        if not self.frontier or not mark:
            return None
        return Distances(self.frontier.distance(cell, mark), self.frontier.estimate(cell))

    @property
    def requeued(self) -> bool:
        """Whether the latest enqueue found a better way to a cell that was waiting already."""
        return self.frontier is not None and self.frontier.replaces(self.counts.enqueues - 1)
