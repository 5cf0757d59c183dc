"""Running a search to its end without keeping its events."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mazeviz.drawing.picture import Position
from mazeviz.engine.events import Outcome, Status
from mazeviz.engine.history import Counts, History
from mazeviz.engine.run import Run, collector_paused
from mazeviz.engine.search import Search
from mazeviz.engine.snapshot import Snapshot


@dataclass(frozen=True)
class Result:
    """How a search ended."""

    search: Search
    end: Snapshot

    def __repr__(self) -> str:
        return f"<Result of {self.search.name}: {self.status} in {self.steps} steps>"

    @property
    def outcome(self) -> Outcome:
        assert self.end.outcome
        return self.end.outcome

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def steps(self) -> int:
        return self.end.step

    @property
    def counts(self) -> Counts:
        return self.end.counts

    @property
    def solutions(self) -> int:
        return self.end.solutions

    @property
    def visited(self) -> int | None:
        """Different cells entered."""
        return self.end.marker.visited()

    @property
    def peak(self) -> int | None:
        """The deepest stack or the longest frontier."""
        return self.end.marker.peak

    @cached_property
    def report(self) -> dict[str, Any]:
        return self.search.report(self.end)

    @property
    def path(self) -> list[Position]:
        path: list[Position] = self.report.get("path", [])
        return path

    @property
    def moves(self) -> int | None:
        return self.report.get("moves")

    @property
    def cost(self) -> int | None:
        return self.report.get("cost")

    @property
    def first(self) -> Any:
        """A puzzle's first solution."""
        return self.report.get("first")


@collector_paused()
def solve(
    search: Search,
    limit: int | None = None,
    watch: Callable[[int], None] = lambda steps: None,
    measure: bool = True,
) -> Result:
    """Without `measure` it is quicker, but `visited` and `peak` mean nothing."""
    run = Run(search.events(), search.limit() if limit is None else limit)
    marker = search.marker()
    follow = marker.apply if measure else marker.skim
    counts = Counts()
    for batch in run:
        follow(batch.changes())
        counts = counts.plus(batch.kinds)
        watch(run.steps)
    assert run.outcome
    deque(marker.finish(run.outcome), maxlen=0)
    end = Snapshot(
        History(), marker, run.steps, marker.marks, counts, run.solutions, outcome=run.outcome
    )
    return Result(search, end)
