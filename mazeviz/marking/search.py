"""A trace as the recursive search that it holds: which call made which, and where in the maze."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from mazeviz.problems.maze.maze import Maze, Position
from mazeviz.tracing.maze.answer import Route
from mazeviz.tracing.maze.explorer import find_explorer
from mazeviz.tracing.trace import Call, Trace

MOST_CALLS = MOST_STEPS = 30_000  # that are studied


@dataclass(eq=False, repr=False)
class TreeCall:
    """A call of the recursive function."""

    call: Call
    parent: "TreeCall | None"
    at: Position | None
    children: "list[TreeCall]" = field(default_factory=list)

    def lineage(self) -> "list[TreeCall]":
        """The outermost call first, and this one last."""
        visits = [self]
        while visits[-1].parent:
            visits.append(visits[-1].parent)
        return visits[::-1]

    def route(self) -> Route:
        return [visit.at for visit in self.lineage() if visit.at]


class CallTree:
    def __init__(self, trace: Trace, maze: Maze | None) -> None:
        self.trace = trace
        recursion = trace.recursion()
        self.names = {function.name for function in recursion.group} if recursion else set()
        self.visits: list[TreeCall] = []
        if not recursion:
            return
        explorer = find_explorer(trace, maze) if maze else None
        function = explorer.function if explorer else recursion.function
        nearest: dict[int, TreeCall | None] = {0: None}
        for number in range(1, min(trace.calls, MOST_CALLS) + 1):
            parent = nearest[number] = nearest[trace.parents[number]]
            if trace.function(number) == function and trace.entered[number] > trace.begun:
                at = explorer.position(number) if explorer else None
                visit = nearest[number] = TreeCall(trace.call(number), parent, at)
                self.visits.append(visit)
                if parent:
                    parent.children.append(visit)

    def place(self, step: int) -> tuple[int, int]:
        return self.trace.step(step)[2:4]

    def result(self, call: Call) -> Any:
        return self.trace.plain(call.result, call.left) if call.result and call.left else None

    def succeeded(self, call: Call) -> bool:
        """Whether it returns something true. Of a pair, such as (False, []), the first decides."""
        value = self.result(call)
        return bool(value[0] if isinstance(value, tuple) and value else value)

    def stores(self) -> Iterator[tuple[int, int]]:
        """The first steps at which a value is put somewhere, each with that value."""
        trace = self.trace
        for step in range(trace.begun + 1, min(trace.begun + MOST_STEPS, trace.steps)):
            if (change := trace.change(step)) and change.new:
                yield step, change.new
