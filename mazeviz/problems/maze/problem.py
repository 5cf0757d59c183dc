"""A maze as a problem: its solvers, and the judging of a race on it."""

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from mazeviz.engine.events import Status
from mazeviz.engine.offer import Offer
from mazeviz.engine.problem import DEFAULT_SOLVER, Problem
from mazeviz.engine.race_results import Judge, Standing
from mazeviz.engine.result import Result
from mazeviz.engine.run import Run
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.formats import MazeReading
from mazeviz.problems.maze.grid import checked_order
from mazeviz.problems.maze.maze import MUD, Maze
from mazeviz.problems.maze.search import MazeSearch
from mazeviz.problems.maze.solvers import MISTAKES, SOLVERS

if TYPE_CHECKING:
    from mazeviz.problems.maze.generators import Recipe


@dataclass
class MazeProblem(Problem):
    reading: MazeReading
    recipe: "Recipe | None" = None  # if the maze was generated here
    original: Maze | None = None  # as it was loaded or last saved, once it has been edited

    solvers = {name: entry.summary for name, entry in SOLVERS.items()}  # noqa: RUF012
    mistakes = {name: entry.summary for name, entry in MISTAKES.items()}  # noqa: RUF012

    def __post_init__(self) -> None:
        self.name, self.maze = self.reading.name, self.reading.maze
        self.size, self.title = self.maze.size, self.maze.title
        self.unsaved = self.original is not None and self.original != self.maze
        self.offers = frozenset(
            {Offer.RACE, Offer.EDIT, Offer.CODE} | ({Offer.CARVE} if self.recipe else set())
        )
        if self.recipe:
            self.note = f"Made by {self.recipe}. Press c to watch it carved."
        elif self.reading.note:
            self.note = f"{self.reading.note}. Space plays; w swaps the walls."

    @classmethod
    def of(cls, maze: Maze) -> "MazeProblem":
        return cls(MazeReading(maze, maze.title or "a maze"))

    def search(self, solver: str = DEFAULT_SOLVER) -> MazeSearch:
        """`NAME` or `NAME:ORDER`."""
        typed, _, order = solver.partition(":")
        name = self.known(typed)
        entry = (SOLVERS | MISTAKES)[name]
        order = checked_order(order) if order else entry.order
        shown = name if order == entry.order else f"{name}:{order}"
        return entry.kind(shown, entry.solver, self.maze, order)

    def rivals(self) -> list[str]:
        return ["backtrack", "bfs"]

    def judge(self) -> Judge:
        return Optimum(self)

    @property
    def subject(self) -> Maze:
        return self.maze

    @property
    def inferred(self) -> str:
        return self.reading.note and f"{self.name}: {self.reading.note}"

    @property
    def origin(self) -> str:
        """A pasted or generated maze cannot be opened again, so `mazeviz edit` offers its copy."""
        if self.reading.path:
            return os.path.realpath(self.reading.path)
        return self.name if self.name in formats.bundled_names() else ""

    def dumps(self) -> str:
        return formats.dumps(self.maze)

    def edited(self, maze: Maze) -> "MazeProblem":
        if maze == self.maze:
            return self
        reading = replace(self.reading, maze=maze, note="")
        return MazeProblem(reading, original=self.original or self.maze)

    def swapped(self) -> "MazeProblem":
        return MazeProblem(self.reading.swapped(), original=self.original if self.unsaved else None)


def as_maze(problem: Problem, refusal: str = "") -> MazeProblem:
    """For what only a maze can do."""
    if not isinstance(problem, MazeProblem):
        raise MazevizError(refusal or f"{problem.name} is a puzzle, and this command takes a maze.")
    return problem


class Optimum(Judge):
    """Finds the fewest moves and the least cost of any path, to judge the solvers' paths by."""

    columns = "steps", "visited", "peak", "moves", "cost"
    verdict_heading = "shortest"
    key = f"visited: cells recorded · peak: longest stack or queue · cost: mud counts {MUD}"

    def __init__(self, problem: MazeProblem) -> None:
        bfs = problem.search("bfs")
        self._grid = bfs.grid
        self._fewest = self._cheapest = Run(bfs.events(), bfs.limit())
        if bfs.muddy:
            self._cheapest = Run(problem.search("dijkstra").events(), bfs.limit())

    @property
    def ready(self) -> bool:
        return bool(self._fewest.outcome and self._cheapest.outcome)

    def work(self) -> None:
        (self._cheapest if self._fewest.outcome else self._fewest).take()

    def standing(self, result: Result) -> Standing:
        while not self.ready:
            self.work()
        assert self._fewest.outcome and self._cheapest.outcome
        cost_of, path, solved = self._grid.cost_of, result.outcome.path, result.outcome.success
        return {
            "solver": result.search.name,
            "status": result.status,
            "steps": result.steps,
            "visited": result.visited,
            "peak": result.peak,
            "moves": len(path) - 1 if solved else None,
            "cost": cost_of(path) if solved else None,
            "shortest": len(path) == len(self._fewest.outcome.path) if solved else None,
            "cheapest": cost_of(path) == cost_of(self._cheapest.outcome.path) if solved else None,
        }

    def verdict(self, standing: Standing) -> str:
        if standing["status"] is not Status.SOLVED:
            return "no path" if standing["status"] is Status.NO_PATH else super().verdict(standing)
        if standing["shortest"] == standing["cheapest"]:
            return "yes" if standing["shortest"] else "no"
        return "by moves" if standing["shortest"] else "by cost"
