"""What goes into reading a maze, and what comes out."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazeviz.errors import MazevizError
from mazeviz.maze import MUD, OPEN, WALL, Maze

SWAP = bytes.maketrans(bytes([WALL, OPEN, MUD]), bytes([OPEN, WALL, WALL]))


@dataclass(frozen=True)
class Hints:
    wall: str | None = None
    start: str | None = None
    goals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    maze: Maze
    name: str
    note: str = ""
    path: Path | None = None
    native: bool = False
    opposite: "Callable[[], Reading] | None" = field(default=None, compare=False, repr=False)

    def swapped(self) -> "Reading":
        maze = replace(self.maze, terrain=self.maze.terrain.translate(SWAP))
        return self.opposite() if self.opposite else replace(self, maze=maze, opposite=lambda: self)


class AmbiguousMaze(MazevizError):
    def __init__(self, message: str, readings: dict[str, Reading]) -> None:
        super().__init__(message)
        self.readings = readings
