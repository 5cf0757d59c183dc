"""The table that ends a race."""

from collections.abc import Sequence
from typing import NamedTuple

from mazeviz.events import Status
from mazeviz.problems.maze.maze import MUD, Maze
from mazeviz.result import Result
from mazeviz.run import Run, default_limit
from mazeviz.solver import Family
from mazeviz.solvers import SOLVERS, spec_of
from mazeviz.text import printable

_ENDINGS = {
    Status.NO_PATH: "no path",
    Status.STEP_LIMIT: "stopped",
    Status.GAVE_UP: "gave up",
    Status.ERROR: "error",
}


def race_limit(maze: Maze) -> int:
    """Lower than for a solver alone, so that an exponential one does not hold up the rest."""
    return default_limit(maze, floor=1_000_000)


class Referee:
    """Finds the fewest moves and the least cost of any path, a little work at a time."""

    def __init__(self, maze: Maze) -> None:
        self._fewest = Run(maze, SOLVERS["bfs"])
        self._cheapest = Run(maze, SOLVERS["dijkstra"]) if MUD in maze.terrain else self._fewest

    @property
    def ready(self) -> bool:
        return bool(self._fewest.outcome and self._cheapest.outcome)

    def work(self) -> None:
        (self._cheapest if self._fewest.outcome else self._fewest).take()

    def standing(self, result: Result) -> "Standing":
        while not self.ready:
            self.work()
        assert self._fewest.outcome and self._cheapest.outcome
        fewest_moves = len(self._fewest.outcome.path) - 1
        least_cost = self._cheapest.grid.cost_of(self._cheapest.outcome.path)
        solver, solved = result.board.solver, result.status is Status.SOLVED
        return Standing(
            spec_of(solver),
            result.status,
            result.steps,
            result.visited,
            None if solver.family is Family.TRAIL else result.peak,
            result.moves,
            result.cost,
            result.moves == fewest_moves if solved else None,
            result.cost == least_cost if solved else None,
        )


class Standing(NamedTuple):
    solver: str
    status: Status
    steps: int
    visited: int | None
    peak: int | None
    moves: int | None
    cost: int | None
    shortest: bool | None  # has it the fewest moves that are possible?
    cheapest: bool | None

    @property
    def verdict(self) -> str:
        if self.status is not Status.SOLVED:
            return _ENDINGS[self.status]
        if self.shortest == self.cheapest:
            return "yes" if self.shortest else "no"
        return "by moves" if self.shortest else "by cost"


def table(standings: Sequence[Standing], width: int) -> list[str]:
    """Lines of text, with a bar beside each number as far as the width allows."""
    fields = "steps", "visited", "peak", "moves", "cost"
    names = ["solver", *(printable(standing.solver)[:28] for standing in standings)]
    verdicts = ["shortest", *(standing.verdict for standing in standings)]
    values = [[getattr(standing, field) for standing in standings] for field in fields]
    numbers = [
        [field, *("-" if value is None else f"{value:,}" for value in column)]
        for field, column in zip(fields, values, strict=True)
    ]
    spare = width - sum(max(map(len, column)) + 2 for column in [names, *numbers, verdicts])
    columns = [_padded(names, "<")]
    for at, (texts, column) in enumerate(zip(numbers, values, strict=True)):
        room = min(16, -(-spare // (len(fields) - at)))
        room = max(room, 3) if spare >= 3 else 0
        spare -= room
        # A stopped search would dwarf the others, so the scale is set without it.
        ended = [v for v, s in zip(column, standings, strict=True) if s.verdict != "stopped"]
        most = max(filter(None, ended), default=1)
        bars = ["", *(_bar((value or 0) / most, room - 1) for value in column)]
        joined = zip(_padded(texts, ">"), bars, strict=True)
        columns.append([f"{text}{f' {bar}':<{room}.{room}}" for text, bar in joined])
    return ["  ".join(row) for row in zip(*columns, verdicts, strict=True)]


def _padded(texts: list[str], align: str) -> list[str]:
    width = max(map(len, texts))
    return [f"{text:{align}{width}}" for text in texts]


def _bar(share: float, width: int) -> str:
    halves = max(1, round(2 * width * min(1, share))) if share else 0
    return "━" * (halves // 2) + "╸" * (halves % 2)
