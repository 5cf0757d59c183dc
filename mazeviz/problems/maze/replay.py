"""A student's own solver on a maze. It says only what the program did, never why."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from mazeviz.engine import jumps
from mazeviz.engine.events import RECORD, TRY, UNDO, WRITE
from mazeviz.engine.history import History
from mazeviz.engine.listing import Line, Listing
from mazeviz.engine.marker import Marker
from mazeviz.engine.search import Question, Search, Sheet, Table
from mazeviz.engine.snapshot import Snapshot
from mazeviz.problems.maze.grid import Cell
from mazeviz.problems.maze.picture import MazePicture
from mazeviz.problems.maze.search import MazeSearch


class Commentary(Protocol):
    """What a traced program adds to its events. Steps count from 1; step 0 is before them all."""

    @property
    def source(self) -> str: ...

    def line(self, step: int) -> int | None:
        """The line of `source` to highlight, counted from 1."""

    def sentence(self, step: int) -> str | None:
        """What happened, where the usual sentence for the event would be wrong."""

    def calls(self, step: int, most: int) -> tuple[Sequence[str], int] | None:
        """Its own call stack, innermost first, and the full depth; None if it has a frontier."""

    def printed(self, step: int, most: int) -> Sequence[str]:
        """The last lines that it had printed by then."""


class Replay(MazeSearch):
    offers = MazeSearch.offers - {"order"}

    def __init__(self, like: MazeSearch, commentary: Commentary) -> None:
        """`like` has the program's events, and is of the kind of search that they make."""
        super().__init__(like.name, like.solver, like.grid.maze)
        self.like, self.commentary, self.grows_by = like, commentary, like.grows_by

    def marker(self) -> Marker:
        return self.like.marker()

    @property
    def caption(self) -> str:
        return self.name

    @property
    def details(self) -> str:
        return self.name

    def describe(self, at: Snapshot, kind: int, cell: Cell) -> str:
        if own := self.commentary.sentence(at.step):
            return own
        if kind == TRY:
            return self.tried(at, cell)
        if kind == WRITE:
            return f"Write to {self.label(cell)}"
        if kind == RECORD and at.counts.enqueues:
            return f"Take {self.label(cell)} from the frontier"
        return self.like.describe(at, kind, cell).replace("the queue", "the frontier")

    def hint(self, at: Snapshot) -> str:
        return "" if at.history.kinds else "There are no steps: it never read a cell of its grid."

    def tallies(self, at: Snapshot) -> dict[str, int]:
        if at.counts.records or not at.step - at.counts.tries:
            return self.like.tallies(at)
        return {"tries": at.counts.tries, "writes": at.step - at.counts.tries}

    def picture(self, at: Snapshot) -> MazePicture:
        return self.like.picture(at)

    def memory(self, at: Snapshot, most: int, width: int) -> Table | None:
        if calls := self.commentary.calls(at.step, most):
            names, depth = calls
            return Table([f"call stack · {depth:,} deep"], [(name, "") for name in names], depth)
        table = self.like.memory(at, most, width)
        return table and table._replace(headings=[f"frontier · {table.total:,}"])

    def listing(self, at: Snapshot) -> Listing:
        return Listing(self.name, self.commentary.source, numbered=True)

    def lines(self, at: Snapshot) -> Sequence[Line]:
        return [Line(self.commentary.line(at.step))]

    def output(self, at: Snapshot, most: int) -> Sequence[str] | None:
        ever = self.commentary.printed(len(at.history), 1)
        return self.commentary.printed(at.step, most) if ever else None

    def landmarks(self) -> Mapping[str, jumps.Landmark]:
        return self.like.landmarks()

    def branch_end(self, history: History, step: int) -> jumps.Landmark:
        return self.like.branch_end(history, step)

    def question(self, at: Snapshot) -> Question | None:
        question = self.like.question(at)
        if question and at.history.kinds[at.step] != UNDO:
            return question._replace(reason="That is the one the program takes.")
        return question

    def sheet(self) -> Sheet:
        return Search.sheet(self)

    def results(self, at: Snapshot) -> dict[str, str]:
        return self.like.results(at)
