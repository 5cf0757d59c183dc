"""A search that can be wound to any step. Events are computed only as they are needed."""

from array import array
from bisect import bisect_left
from itertools import accumulate, islice

from mazeviz.board import Board, Counts
from mazeviz.events import RECORD, TRY, Outcome
from mazeviz.frontier import Frontier
from mazeviz.history import History
from mazeviz.marks import marker_for
from mazeviz.problems.maze.maze import Maze
from mazeviz.run import BATCH, Log, Run
from mazeviz.solver import Family, Solver


class Timeline:
    def __init__(self, maze: Maze, solver: Solver, max_steps: int | None = None) -> None:
        self.maze = maze
        self.solver = solver
        self._run = Run(maze, solver, max_steps)
        self.grid, self.limit = self._run.grid, self._run.limit
        self.log = Log()
        self.marker = marker_for(self.grid, solver)
        self.history = History(self.marker.marks)
        is_frontier = solver.family is Family.FRONTIER
        self._frontier = Frontier(self.grid, solver.rank) if is_frontier else None
        self._counts = [Counts()]  # at the start of each batch
        self._route_steps = array("I")
        self._shortest_routes = array("I")
        self._shown: tuple[int, bytearray] | None = None

    def __len__(self) -> int:
        """The steps known so far; all of them once there is an outcome."""
        return len(self.log)

    @property
    def outcome(self) -> Outcome | None:
        return self._run.outcome

    @property
    def reachable(self) -> int:
        """The last step that needs no more computing. The newest might yet prove to be the end."""
        return len(self) if self.outcome else max(0, len(self) - 1)

    def compute(self) -> None:
        """Learn one more batch of steps, if there are any."""
        if self.outcome:
            return
        batch = self._run.take()
        changes = batch.changes()
        new_marks, heres = self.marker.apply(changes)
        self.history.extend(changes, new_marks, heres, self.marker.marks)
        if self._frontier:
            self._frontier.extend(changes, heres, self.marker.marks)
        if self.solver.counts_routes:
            self._note_routes(batch.kinds, batch.cells)
        self.log.extend(batch)
        self._counts.append(self._counts[-1].plus(batch.kinds))
        if self._run.outcome:
            self.marker.draw(self._run.outcome.path)

    def finish(self) -> Outcome:
        while not self.outcome:
            self.compute()
        return self.outcome

    def seek(self, step: int) -> Board:
        """The board at a step, or at the end if the search is shorter."""
        while not self.outcome and self.reachable < max(step, 1):
            self.compute()
        step = max(0, min(step, len(self)))
        counts = self.counts_at(step)
        changes = step - counts.tries
        outcome = self.outcome if step == len(self) else None
        if outcome:
            marks = self.marker.marks
        else:
            marks = self.history.marks_after(changes, self._shown)
            self._shown = changes, marks
        routes = bisect_left(self._route_steps, step + 1)
        return Board(
            self.grid,
            self.solver,
            step,
            marks,
            counts,
            event=(self.log.kinds[step - 1], self.log.cells[step - 1]) if step else None,
            here=self.history.heres[changes - 1] or None if changes else None,
            outcome=outcome,
            routes=routes,
            shortest_route=self._shortest_routes[routes - 1] if routes else None,
            frontier=self._frontier,
        )

    def counts_at(self, step: int) -> Counts:
        batch = step // BATCH
        return self._counts[batch].plus(self.log.kinds[batch * BATCH : step])

    def changes_at(self, step: int) -> int:
        return step - self.counts_at(step).tries

    def step_of_change(self, index: int) -> int:
        """The step that made `history.changes[index]`."""
        batches = range(len(self._counts) - 1)
        batch = bisect_left(batches, index + 1, key=lambda at: self.changes_at(at * BATCH)) - 1
        begin = batch * BATCH
        kinds = self.log.kinds[begin : begin + BATCH]
        steps = (step for step, kind in enumerate(kinds, begin + 1) if kind != TRY)
        return next(islice(steps, index - self.changes_at(begin), None))

    def _note_routes(self, kinds: bytearray, cells: list[int]) -> None:
        goals = self.grid.goals
        self._route_steps.extend(
            step
            for step, (kind, cell) in enumerate(zip(kinds, cells, strict=True), len(self) + 1)
            if kind == RECORD and cell in goals
        )
        shortest = self._shortest_routes
        recent = shortest[-1:] + self.marker.routes[len(shortest) :]
        shortest[-1:] = array("I", accumulate(recent, min))
