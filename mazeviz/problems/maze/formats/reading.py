"""What goes into reading a maze, and what comes out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.maze import OPEN, WALL, Maze

EXCHANGE = bytes.maketrans(bytes([WALL, OPEN]), bytes([OPEN, WALL]))


@dataclass(frozen=True)
class Hints:
    """What the user has said, as typed: a symbol, or for an endpoint also "ROW,COL"."""

    walls: tuple[str, ...] = ()
    start: str | None = None
    goals: tuple[str, ...] = ()


NO_HINTS = Hints()


@dataclass(frozen=True)
class MazeReading:
    """A maze, where it came from, and what had to be inferred."""

    maze: Maze
    name: str
    note: str = ""
    path: Path | None = None
    native: bool = False  # the file is in our format, and saving over it loses nothing
    # How to get the opposite reading. It names its maze, so that an edited copy ignores it.
    opposite: "tuple[Maze, Callable[[], MazeReading]] | None" = field(default=None, compare=False)

    def swapped(self) -> "MazeReading":
        """Walls and corridors exchanged, with inferred endpoints inferred anew if they can be."""
        maze, terrain = self.maze, bytearray(self.maze.terrain.translate(EXCHANGE))
        for row, col in (maze.start, *maze.goals):
            terrain[row * maze.cols + col] = maze[row, col]
        other = MazeReading(
            replace(maze, terrain=bytes(terrain)), "", "walls and corridors swapped"
        )
        if self.opposite and self.opposite[0] is maze:
            with suppress(MazevizError):
                other = self.opposite[1]()
        return replace(other, name=self.name, path=self.path, opposite=(other.maze, lambda: self))


class AmbiguousMaze(MazevizError):
    """Either of two symbols could be the wall. `readings` has the maze that each one gives."""

    def __init__(self, message: str, readings: dict[str, MazeReading]) -> None:
        super().__init__(message)
        self.readings = readings
