"""What the player is showing."""

from dataclasses import dataclass, replace

from mazeviz.generators import Recipe
from mazeviz.problems.maze.formats import Reading
from mazeviz.problems.maze.maze import Maze
from mazeviz.solver import Solver
from mazeviz.sources import Entrant, Program
from mazeviz.standings import race_limit
from mazeviz.timeline import Timeline


@dataclass(frozen=True)
class Setup:
    reading: Reading
    entrants: tuple[Entrant, ...]
    max_steps: int | None = None
    recipe: Recipe | None = None  # if the maze was generated here
    original: Maze | None = None  # as it was loaded or last saved, once it has been edited

    @property
    def maze(self) -> Maze:
        return self.reading.maze

    @property
    def unsaved(self) -> bool:
        return self.original is not None and self.original != self.maze

    @property
    def programs(self) -> list[str]:
        """The names of the entrants that are users' files."""
        return [entrant.name for entrant in self.entrants if isinstance(entrant, Program)]

    @property
    def limit(self) -> int | None:
        return self.max_steps or (race_limit(self.maze) if len(self.entrants) > 1 else None)

    def with_maze(self, reading: Reading, recipe: Recipe | None = None) -> "Setup":
        return Setup(reading, self.entrants, self.max_steps, recipe)

    def edited(self, maze: Maze) -> "Setup":
        if maze == self.maze:
            return self
        old = self.reading
        reading = Reading(maze, old.name, path=old.path, native=old.native)
        return replace(self, reading=reading, recipe=None, original=self.original or self.maze)

    def timelines(self, solvers: list[Solver]) -> list[Timeline]:
        return [Timeline(self.maze, solver, self.limit) for solver in solvers]
