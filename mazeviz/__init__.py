"""Watch backtracking and its relatives search a maze.

>>> import mazeviz
>>> maze = mazeviz.load("rat")
>>> next(mazeviz.steps(maze))
Step(kind='record', row=0, col=0, reason=None)
>>> mazeviz.solve(maze, "bfs").moves
6
"""

from collections.abc import Iterator, Sequence
from os import PathLike

from mazeviz import result, solvers
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import Maze, Position
from mazeviz.result import Result, Step
from mazeviz.run import Run

__version__ = "1.0.0"
__all__ = ["Maze", "MazevizError", "Position", "Result", "Step", "load", "solve", "steps"]


def load(
    source: str | PathLike[str],
    *,
    wall: str | Sequence[str] | None = None,
    start: Position | str | None = None,
    goals: Sequence[Position | str] = (),
) -> Maze:
    """Read a file or a bundled maze. A start or goal is a position or a symbol."""

    def flag(place: Position | str) -> str:
        return place if isinstance(place, str) else f"{place[0]},{place[1]}"

    walls = (wall,) if isinstance(wall, str) else tuple(wall or ())
    hints = formats.Hints(walls, flag(start) if start else None, tuple(map(flag, goals)))
    return formats.load(source, hints).maze


def steps(
    maze: Maze, solver: str = "backtrack", *, order: str | None = None, max_steps: int | None = None
) -> Iterator[Step]:
    """Each step of a search, computed as it is asked for."""
    return result.steps(Run(maze, solvers.find(solver, order), max_steps))


def solve(
    maze: Maze, solver: str = "backtrack", *, order: str | None = None, max_steps: int | None = None
) -> Result:
    """How a search ends."""
    return result.solve(maze, solvers.find(solver, order), max_steps)
