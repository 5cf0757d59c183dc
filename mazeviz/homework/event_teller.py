"""The story of a `solve` that yields its own events, up to the first one that is impossible."""

from collections import Counter
from collections.abc import Sequence

from mazeviz.engine.events import ENQUEUE, KIND_NAMES, RECORD, TRY, UNDO
from mazeviz.homework import journal as entry
from mazeviz.homework.journal import Entries
from mazeviz.homework.paths import distance
from mazeviz.homework.story import Family, Teller
from mazeviz.problems.maze.maze import Maze, Position, label


class EventTeller(Teller):
    def __init__(self, source: str, maze: Maze, entries: Entries) -> None:
        super().__init__(source, maze)
        self.story.family = _family(entries)
        self.objection: tuple[int, str] | None = None  # a line, and why its event is impossible
        self._here: Position | None = None
        self._came_from: dict[Position, Position | None] = {}  # for a stack, only the path
        self._copies: Counter[Position] = Counter()  # in the program's own frontier
        self._queued: set[Position] = set()  # on the board, where a cell waits only once
        self._taken: set[Position] = set()
        self.read(entries)

    def path(self) -> list[Position]:
        """The way to the goal that the events show, if they show one."""
        path: list[Position] = []
        cell = self.maze.goals[0] if self.maze.goals[0] in self._came_from else None
        while cell and len(path) <= len(self._came_from):
            path.append(cell)
            cell = self._came_from[cell]
        return path[::-1] if path[-1:] == [self.maze.start] else []

    def acted(self, kind: int, line: int, numbers: Sequence[int]) -> bool:
        event, at = numbers[0], (numbers[1], numbers[2])
        if event == TRY:
            self.story.add(TRY, at, line, self.call, self.outside("Try", at))
            return True
        if why := self._why_impossible(event, at):
            self.objection = line, f"It cannot {KIND_NAMES[event]} {label(at)}: {why}"
            return False
        if self.story.family is Family.FRONTIER:
            self._follow_frontier(event, at, line)
        else:
            self._follow_walk(event, at, line)
        return True

    def _why_impossible(self, event: int, at: Position) -> str | None:
        maze, here, family = self.maze, self._here, self.story.family
        if not maze[at]:
            return "it is a wall" if at in maze else "it is outside the maze"
        if event == UNDO:
            if family is Family.FRONTIER:
                return "a search that enqueues has no path to undo"
            if at != here:
                return f"the path ends at {label(here)}" if here else "the path is empty"
        elif event == RECORD and family is Family.FRONTIER:
            if not self._copies[at] and (here or at != maze.start):
                return "it is not waiting in the frontier, so enqueue it first"
        elif not here:
            if at != maze.start and (event, at) != (ENQUEUE, maze.goals[0]):
                return f"a search begins by recording the start {label(maze.start)}"
        elif family is Family.STACK and at in self._came_from:
            return "it is already on the path"
        elif not self._reached_from(at):
            return f"it is not next to {label(here)}, the cell that the search is in"
        return None

    def _reached_from(self, at: Position) -> Position | None:
        """The current cell; but a trail may branch off any cell that it has been to."""
        if self._here and distance(self._here, at) == 1:
            return self._here
        if self.story.family is not Family.TRAIL:
            return None
        row, col = at
        around = (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1), at
        return next((near for near in around if near in self._came_from), None)

    def _follow_walk(self, event: int, at: Position, line: int) -> None:
        if event == UNDO:
            self._here = self._came_from.pop(at)
        else:
            self._came_from.setdefault(at, self._reached_from(at))
            self._here = at
            if self.call and self.call.caller and not self.call.position:
                self.call.position = at
        self.story.add(event, at, line, self.call)

    def _follow_frontier(self, event: int, at: Position, line: int) -> None:
        if event == ENQUEUE or not self._copies[at]:  # the start may go without saying
            self._copies[at] += 1
            self._queued.add(at)
            if at not in self._taken:
                self._came_from[at] = self._here
            self.story.add(ENQUEUE, at, line, self.call)
        if event == RECORD:
            self._copies[at] -= 1
            self._taken.add(at)
            self._here = at
            if at in self._queued:
                self._queued.remove(at)
                self.story.add(RECORD, at, line, self.call)
            else:
                again = f"Take {label(at)} again: it was in the frontier more than once"
                self.story.add(TRY, at, line, self.call, again)


def _family(entries: Entries) -> Family:
    """Without enqueues or undos, a search has a stack if each record extends one path."""
    kinds, path, is_path = set(), dict[Position, None](), True
    for kind, _, numbers in entries:
        if kind == entry.YIELD:
            event, row, col = numbers
            kinds.add(event)
            if event == ENQUEUE:
                return Family.FRONTIER
            if event == RECORD and is_path:
                at = row, col
                is_path = at not in path and distance(next(reversed(path), at), at) <= 1
                path[at] = None
    return Family.STACK if UNDO in kinds or is_path else Family.TRAIL
