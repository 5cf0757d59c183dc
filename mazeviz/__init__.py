"""Watch recursion and backtracking work through a maze, a puzzle or a classic program.

>>> import mazeviz
>>> maze = mazeviz.load("rat")
>>> next(mazeviz.steps(maze))
Step(kind='record', row=0, col=0, reason=None)
>>> mazeviz.solve(maze, "bfs").moves
6
>>> mazeviz.solve(mazeviz.load("queens:4")).first
[1, 3, 0, 2]
"""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from mazeviz import catalog
from mazeviz.drawing.picture import Position
from mazeviz.engine import result
from mazeviz.engine.events import Step
from mazeviz.engine.problem import Problem
from mazeviz.engine.result import Result
from mazeviz.engine.run import Run
from mazeviz.engine.search import Search
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import Maze
from mazeviz.problems.maze.problem import MazeProblem

__version__ = "3.0.0"
__all__ = ["Maze", "MazevizError", "Position", "Result", "Step", "load", "solve", "steps"]


def load(
    source: str | os.PathLike[str],
    *,
    wall: str | Sequence[str] | None = None,
    start: Position | str | None = None,
    goals: Sequence[Position | str] = (),
    language: str = "python",
) -> Any:
    """A Maze, from a file or a bundled name, a puzzle, or a program of the shelf in a language.

    An endpoint is a position or a symbol.
    """

    def flag(place: Position | str) -> str:
        return place if isinstance(place, str) else f"{place[0]},{place[1]}"

    walls = (wall,) if isinstance(wall, str) else tuple(wall or ())
    hints = formats.Hints(walls, flag(start) if start else None, tuple(map(flag, goals)))
    problem = catalog.load(os.fspath(source), hints)
    if language not in problem.languages:
        raise MazevizError(f"There is no language '{language}'. Use python or java.")
    return problem.in_language(language).subject


def steps(
    maze: Maze | Problem,
    solver: str | None = None,
    *,
    order: str | None = None,
    max_steps: int | None = None,
    all: bool = False,
) -> Iterator[Any]:
    """Each Step of a search of a maze or a puzzle, computed as it is asked for."""
    search = _search(maze, solver, order, all)
    return search.steps(Run(search.events(), search.limit() if max_steps is None else max_steps))


def solve(
    maze: Maze | Problem,
    solver: str | None = None,
    *,
    order: str | None = None,
    max_steps: int | None = None,
    all: bool = False,
) -> Result:
    """How a search of a maze or a puzzle ends."""
    return result.solve(_search(maze, solver, order, all), max_steps)


def _search(
    given: Maze | Problem, solver: str | None, order: str | None, seeks_all: bool
) -> Search:
    if not isinstance(given, Maze | Problem):
        raise MazevizError(f"Give a maze or a puzzle from load(), not a {type(given).__name__}.")
    problem = MazeProblem.of(given) if isinstance(given, Maze) else given
    name = catalog.ordered(solver or problem.usual, order)
    return (problem.seeking_all() if seeks_all else problem).search(name)
