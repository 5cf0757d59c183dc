"""Random mazes. A generator yields events as a solver does, so its work can be watched too."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, compress, islice
from math import ceil
from typing import NamedTuple

from mazeviz.engine.events import Event, Events, Outcome, Status
from mazeviz.errors import MazevizError, suggestion
from mazeviz.problems.maze.generators.backtracker import backtracker
from mazeviz.problems.maze.generators.division import division
from mazeviz.problems.maze.generators.kruskal import kruskal
from mazeviz.problems.maze.generators.prim import prim
from mazeviz.problems.maze.generators.rooms import (
    CARVE,
    FLOOD,
    GROUND_AFTER,
    Carver,
    Rooms,
    room_lines,
)
from mazeviz.problems.maze.generators.scatter import scatter
from mazeviz.problems.maze.generators.wilson import wilson
from mazeviz.problems.maze.grid import Grid
from mazeviz.problems.maze.maze import OPEN, Maze, check_size


class Algorithm(NamedTuple):
    carver: Carver
    summary: str
    builds: bool = False  # it starts from open ground rather than from rock
    has_rooms: bool = True


ALGORITHMS = {
    "backtracker": Algorithm(backtracker, "long winding corridors"),
    "prim": Algorithm(prim, "many short dead ends"),
    "kruskal": Algorithm(kruskal, "patches that grow together"),
    "wilson": Algorithm(wilson, "every maze equally likely"),
    "division": Algorithm(division, "long straight walls", builds=True),
    "scatter": Algorithm(scatter, "random obstacles in a field", builds=True, has_rooms=False),
}
_STRETCH = 50_000  # events between reports of progress


def new_seed() -> int:
    """Short enough to copy from a projector."""
    return int.from_bytes(os.urandom(4)) % 100_000


@dataclass(frozen=True)
class Recipe:
    """All that decides a generated maze."""

    rows: int
    cols: int
    algorithm: str
    seed: int
    loops: float = 0  # the share of the walls between rooms to knock through afterwards
    mud: float = 0  # the share of open cells to flood

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if self.algorithm not in ALGORITHMS:
            hint = suggestion(self.algorithm, list(ALGORITHMS))
            raise MazevizError(f"There is no algorithm '{self.algorithm}'. {hint}")

    def __str__(self) -> str:
        shares = (("loops", self.loops), ("mud", self.mud))
        extras = "".join(f" {name} {share}" for name, share in shares if share)
        return f"{self.algorithm} {self.rows}x{self.cols} seed {self.seed}{extras}"

    def blank(self) -> Maze:
        """The ground before the first event."""
        algorithm = ALGORITHMS[self.algorithm]
        lines = room_lines if algorithm.has_rooms else range
        rows, cols = lines(self.rows), lines(self.cols)
        terrain = bytearray(self.rows * self.cols)
        if algorithm.builds:
            floor = bytes([OPEN]) * (cols[-1] + 1 - cols[0])
            for row in range(rows[0], rows[-1] + 1):
                at = row * self.cols + cols[0]
                terrain[at : at + len(floor)] = floor
        start, goal = (rows[0], cols[0]), (rows[-1], cols[-1])
        return Maze(self.rows, self.cols, bytes(terrain), start, (goal,), str(self))

    def events(self, grid: Grid) -> Events:
        """The making of the maze, on a grid of `blank()`."""
        ground = bytearray(grid.cost)
        for kind, cell in self._events(grid, ground):
            ground[cell] = GROUND_AFTER[kind]
            yield kind, cell
        return Outcome(Status.FINISHED, reason=f"Built: {self}")

    def maze(self, progress: Callable[[float], None] = lambda done: None) -> Maze:
        grid = Grid(self.blank())
        ground = bytearray(grid.cost)
        events = self._events(grid, ground)
        for done, first in enumerate(events):
            for kind, cell in chain([first], islice(events, _STRETCH)):
                ground[cell] = GROUND_AFTER[kind]
            progress(done / (done + len(ground) / 8 / _STRETCH))  # a guess: the end is not known
        return grid.with_ground(ground)

    def _events(self, grid: Grid, ground: bytearray) -> Iterator[Event]:
        """The algorithm's events, then those for loops and mud, which need `ground` up to date."""
        rooms = Rooms(grid, self.seed)
        return chain(ALGORITHMS[self.algorithm].carver(rooms), self._finish(rooms, ground))

    def _finish(self, rooms: Rooms, ground: bytearray) -> Iterator[Event]:
        if self.loops:
            walls = [(a + b) // 2 for a, b in rooms.doors() if not ground[(a + b) // 2]]
            yield from ((CARVE, rooms.take(walls)) for _ in range(ceil(self.loops * len(walls))))
        if self.mud:
            ends = {rooms.grid.start, *map(rooms.grid.cell, rooms.grid.maze.goals)}
            dry = [cell for cell in compress(range(len(ground)), ground) if cell not in ends]
            yield from ((FLOOD, rooms.take(dry)) for _ in range(ceil(self.mud * len(dry))))
