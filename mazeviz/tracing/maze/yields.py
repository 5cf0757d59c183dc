"""The steps of a `solve` that yields its own events, up to the first one that is impossible."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from mazeviz.engine.events import ENQUEUE, KIND_NAMES, RECORD, TRY, UNDO
from mazeviz.problems.maze.depth_first import DepthFirst
from mazeviz.problems.maze.frontier import Frontier
from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.problems.maze.search import MazeSearch
from mazeviz.problems.maze.wall_walk import WallWalk
from mazeviz.tracing import journal
from mazeviz.tracing.maze.answer import WORDS, Route, as_cell, distance
from mazeviz.tracing.maze.steps import MazeSteps
from mazeviz.tracing.trace import Trace

NAMES = KIND_NAMES[: ENQUEUE + 1]


class Yielded(NamedTuple):
    kind: int
    at: Position
    origin: int  # the step of its `yield`


class BrokenRule(NamedTuple):
    message: str
    origin: int
    place: int


class YieldSteps(MazeSteps):
    def __init__(self, trace: Trace, maze: Maze) -> None:
        super().__init__(trace, maze)
        self.objection: BrokenRule | None = None
        self.never_run = 0  # the place of a call whose generator was not started
        self._here: Position | None = None
        self._came_from: dict[Position, Position | None] = {}  # for a stack, only the path
        self._copies: Counter[Position] = Counter()  # in the program's own frontier
        self._queued: set[Position] = set()  # on the board, where a cell waits only once
        self._taken: set[Position] = set()
        events = list(self._events())
        self.family = _family(events)
        for kind, at, origin in takewhile(self._is_possible, events):
            if kind == TRY:
                self.add(TRY, at, origin, self.outside("Try", at))
            elif self.family is Frontier:
                self._follow_frontier(kind, at, origin)
            else:
                self._follow_walk(kind, at, origin)

    def path(self) -> Route:
        """The way to the goal that the events show, if they show one."""
        path: Route = []
        cell = self.maze.goals[0] if self.maze.goals[0] in self._came_from else None
        while cell and len(path) <= len(self._came_from):
            path.append(cell)
            cell = self._came_from[cell]
        return path[::-1] if path[-1:] == [self.maze.start] else []

    def _events(self) -> Iterator[Yielded]:
        trace, origin = self.trace, 0
        plain = cache(lambda word: trace.plain(word, 0) if word < journal.OBJECTS else None)
        passed_on = False  # from one `yield` to another
        for step in range(trace.begun + 1, trace.steps):
            kind = trace.kind(step)
            origin, passed_on = origin if passed_on else step, kind == journal.YIELD
            if kind != journal.CELL:
                continue
            word, *cell = trace.heap.values(trace.moments[step])
            match (plain(word), list(map(plain, cell))) if cell else trace.plain(word, step):
                case name, where if name in NAMES and (at := as_cell(where)):
                    yield Yielded(NAMES.index(name), at, origin)
                    continue
                case _ if trace.operand(step) == journal.NEVER_RUN:
                    self.never_run = word - journal.ZERO
                case "<generator>":
                    self._object("It yields a generator: write `yield from` here", origin)
                case item:
                    form = f"an event is like ('try', (row, col)), with one of {', '.join(NAMES)}"
                    shown = f"({item[0]!r}, {tuple(item[1])})" if cell else trace.show(word, step)
                    self._object(f"It yields {shown}, but {form}", origin)
            return

    def _object(self, message: str, origin: int) -> None:
        self.objection = BrokenRule(message, origin, -self.trace.places[origin])

    def _is_possible(self, event: Yielded) -> bool:
        kind, at, origin = event
        if kind != TRY and (why := self._why_impossible(kind, at)):
            self._object(f"It cannot {NAMES[kind]} {label(at)}: {why}", origin)
            return False
        return True

    def _why_impossible(self, kind: int, at: Position) -> str | None:
        maze, here, family = self.maze, self._here, self.family
        if not maze[at]:
            return "it is a wall" if at in maze else "it is outside the maze"
        if kind == UNDO:
            if family is Frontier:
                return "a search that enqueues has no path to undo"
            if at != here:
                return f"the path ends at {label(here)}" if here else "the path is empty"
        elif kind == RECORD and family is Frontier:
            if not self._copies[at] and (here or at != maze.start):
                return "it is not waiting in the frontier, so enqueue it first"
        elif not here:
            if at != maze.start and (kind, at) != (ENQUEUE, maze.goals[0]):
                return f"a search begins by recording the start {label(maze.start)}"
        elif family is DepthFirst and at in self._came_from:
            return "it is already on the path"
        elif not self._reached_from(at):
            return f"it is not next to {label(here)}, the cell that the search is in"
        return None

    def _reached_from(self, at: Position) -> Position | None:
        """The current cell; but a trail may branch off any cell that it has been to."""
        if self._here and distance(self._here, at) == 1:
            return self._here
        around = [(at[0] + down, at[1] + right) for down, right in WORDS] + [at]
        earlier = (near for near in around if near in self._came_from)
        return next(earlier, None) if self.family is WallWalk else None

    def _follow_walk(self, kind: int, at: Position, origin: int) -> None:
        self.add(kind, at, origin)
        if kind == UNDO:
            self._here = self._came_from.pop(at)
        else:
            self._came_from.setdefault(at, self._reached_from(at))
            self._here = at
            if self.trace.parents[self.calls[-1]]:
                self.positions.setdefault(self.calls[-1], at)

    def _follow_frontier(self, kind: int, at: Position, origin: int) -> None:
        if kind == ENQUEUE or not self._copies[at]:  # the start may go without saying
            self._copies[at] += 1
            self._queued.add(at)
            if at not in self._taken:
                self._came_from[at] = self._here
            self.add(ENQUEUE, at, origin)
        if kind == RECORD:
            self._copies[at] -= 1
            self._taken.add(at)
            self._here = at
            if at in self._queued:
                self._queued.remove(at)
                self.add(RECORD, at, origin)
            else:
                again = f"Take {label(at)} again: it was in the frontier more than once"
                self.add(TRY, at, origin, again)


def _family(events: list[Yielded]) -> type[MazeSearch]:
    """Without enqueues or undos, a search has a stack if each record extends one path."""
    kinds = {event.kind for event in events}
    if ENQUEUE in kinds:
        return Frontier
    path = [event.at for event in events if event.kind == RECORD]
    is_path = len(set(path)) == len(path) and all(distance(*move) == 1 for move in pairwise(path))
    return DepthFirst if UNDO in kinds or is_path else WallWalk
