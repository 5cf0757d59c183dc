"""The steps of an ordinary `solve`: reads are tries, and calls that go deeper are records."""

from collections import Counter
from dataclasses import dataclass

from mazeviz.engine.events import RECORD, TRY, UNDO, WRITE
from mazeviz.problems.maze.maze import Maze, Position, label
from mazeviz.problems.maze.wall_walk import WallWalk
from mazeviz.text import printable
from mazeviz.tracing import journal
from mazeviz.tracing.journal import ZERO
from mazeviz.tracing.maze.answer import Route, as_route, distance, flaw_in, is_diagonal
from mazeviz.tracing.maze.steps import MazeSteps, indexes
from mazeviz.tracing.reading.reading import Reading
from mazeviz.tracing.trace import Trace


@dataclass(slots=True, eq=False, repr=False)
class Visit:
    """A call of the exploring function."""

    call: int
    at: Position
    parent: "Visit | None"
    on_path: bool = False
    entered: bool = False  # it has done more than look at its own cell
    found: bool = False  # the goal was reached during it

    def route(self) -> Route:
        visits = [self]
        while visits[-1].parent:
            visits.append(visits[-1].parent)
        return [visit.at for visit in reversed(visits)]


class CallSteps(MazeSteps):
    def __init__(self, trace: Trace, maze: Maze) -> None:
        super().__init__(trace, maze)
        assert trace.ending
        self.arrival: Visit | None = None  # the first at the goal
        self._reading = Reading(trace, trace.recursion())
        self._explorer = self._explores()
        self._goal = maze.goals[0]
        self._answer = as_route(trace.ending.value)
        self._answers_goal = self._answer[-1:] == [self._goal]
        is_wrong = self._answers_goal and flaw_in(maze, self._answer)
        self._wrongly_answered = set(self._answer if is_wrong else ())
        self._visits: dict[int, Visit | None] = {}  # for each open call, the one it is or is inside
        self._path: list[Visit] = []
        self._on_path: Counter[Position] = Counter()
        self._last_try: Position | None = None
        self._turns_away = False  # it is called on walls and visited cells too, and returns at once
        if not self._explorer:
            self.family = WallWalk
        for step in range(trace.begun + 1, trace.steps):
            match trace.kind(step):
                case journal.CALL:
                    self._called(trace.running[step], step)
                case journal.CELL:
                    self._touched(trace.running[step], step)
                case journal.YIELD | journal.RETURN | journal.RAISE:
                    self._left(trace.running[step - 1], step)

    def _position(self, call: int) -> Position | None:
        return self._reading.positions.of(call) if self._reading.calls.is_main(call) else None

    def _explores(self) -> bool:
        """A recursion that begins at the goal and reads nothing only rebuilds the path."""
        calls, trace = self._reading.calls, self.trace
        first = self._position(calls.main[0]) if calls.main else None
        if not first or not self._reading.positions.moves:
            return False
        beside_start = distance(first, self.maze.start) == 1 and first not in self.maze.goals
        steps = range(trace.entered[calls.main[0]], trace.left[calls.main[0]] or trace.steps)
        reads = any(trace.kind(step) == journal.CELL for step in steps)
        return first == self.maze.start or beside_start or reads

    def _called(self, call: int, step: int) -> None:
        outer = self._visits[call] = self._visits.get(self.trace.parents[call])
        if self._explorer and (at := self._position(call)):
            self._show_path_to(outer, step)
            self._visits[call], self.positions[call] = Visit(call, at, outer), at

    def _touched(self, call: int, step: int) -> None:
        visit, written = self._visits.get(call), indexes(self.trace, step)
        # A row that does not exist fails before the column is asked for.
        likely_column = visit.at[1] if visit else self.cols[-1]
        at = written[0], written[1] if len(written) > 1 else likely_column
        if self.trace.parents[call] and {ZERO + index for index in at} <= self._arguments(call):
            self.positions.setdefault(call, at)  # a helper that was asked about this cell
        if self.trace.operand(step) == journal.MARK:
            self._show_path_to(visit, step, self.trace.places[step])
            if not self._explorer:
                self.add(WRITE, at, step, self._odd_index("Write to", at))
        elif not visit or at != visit.at or not visit.entered:
            self._show_path_to(visit.parent if visit and at == visit.at else visit, step)
            no_row = f"Try row {at[0]}: it is outside the maze" if len(written) == 1 else ""
            self._try(at, step, no_row or self._odd_index("Try", at))

    def _arguments(self, call: int) -> set[int]:
        return set(self.trace.heap.values(self.trace.moments[self.trace.entered[call]]))

    def _left(self, call: int, step: int) -> None:
        """A call that succeeds keeps its cell on the path, unless the search goes on."""
        kind, visit = self.trace.kind(step), self._visits.get(call)
        if kind != journal.YIELD:
            self._visits.pop(call, None)
        if not visit or visit.call != call:
            return
        succeeds = kind == journal.YIELD or (
            kind == journal.RETURN and self._reading.success.brings_back(call)
        )
        first_to_answer = self._answers_goal and not self.arrival
        if visit.at == self._goal:
            accepted = succeeds or first_to_answer
        else:  # some programs test each neighbour for the goal, and so make no call on it
            last_but_one = first_to_answer and self._answer[-2:-1] == [visit.at]
            accepted = distance(visit.at, self._goal) == 1 and bool(self.maze[visit.at])
            accepted = accepted and (succeeds or (last_but_one and visit.entered))
            visit.found |= accepted
        if not visit.entered and (not self.maze[visit.at] or self._on_path[visit.at]):
            self._turns_away = True
        if not visit.entered and not accepted and self._turns_away:
            self._show_path_to(visit.parent, step)
            self._try(visit.at, step, self.outside("Try", visit.at))
            return
        if not visit.entered:
            self._show_path_to(visit, step)
        if visit.parent:
            visit.parent.found |= visit.found
        if kind == journal.RETURN and not (visit.found and (succeeds or self._answers_goal)):
            self._show_path_to(visit.parent, step)

    def _show_path_to(self, visit: Visit | None, step: int, place: int = 0) -> None:
        """Undo and record until the path ends at this visit."""
        missing = []
        while visit and not visit.on_path:
            missing.append(visit)
            visit = visit.parent
        while (
            self._path and self._path[-1] is not visit and (visit or missing or self._ended(step))
        ):
            self._undo(self._path.pop(), step)
        for each in reversed(missing):
            self._record(each, -place)

    def _ended(self, step: int) -> bool:
        """A look at the grid after the search has succeeded, as to print it, undoes nothing."""
        return self.trace.kind(step) == journal.RETURN or not self._path[-1].found

    def _record(self, visit: Visit, place: int) -> None:
        function = self.trace.function(visit.call)
        place = place or journal.place(function.source, function.line)
        self.add(RECORD, visit.at, self.trace.entered[visit.call], self._odd_entry(visit), place)
        visit.on_path = visit.entered = True
        self._path.append(visit)
        self._on_path[visit.at] += 1
        self._last_try = None
        if visit.at == self._goal:
            visit.found, self.arrival = True, self.arrival or visit

    def _undo(self, visit: Visit, step: int) -> None:
        left, cell, sentence = self.trace.left[visit.call], label(visit.at), ""
        if not 0 < left <= step:
            left, sentence = step, f"The call on {cell} is paused, and the search goes on"
        elif self.trace.kind(left) == journal.RAISE:
            sentence = f"An exception ends the call on {cell}"
        elif visit.found:
            result = printable(self.trace.show(self.trace.step(left).values[0], left, 24))
            sentence = f"The goal was reached; the call on {cell} returns {result}"
            sentence += ", and the search goes on" if left < step else ""
        elif visit.at in self._wrongly_answered:
            sentence = f"It gives up on {cell}, yet that cell is in the path it returns"
        elif visit.at not in self.maze:
            sentence = f"No way on from {cell}, outside the maze: undo it"
        self.add(UNDO, visit.at, left, sentence)
        visit.on_path = False
        self._on_path[visit.at] -= 1
        self._last_try = None

    def _try(self, at: Position, step: int, sentence: str) -> None:
        if at != self._last_try or not self._explorer:  # as in `grid[r][c] in (1, 2) or grid[r][c]`
            self.add(TRY, at, step, sentence)
        self._last_try = at

    def _odd_index(self, verb: str, at: Position) -> str:
        (row, col), rows, cols = at, self.maze.rows, self.maze.cols
        if min(at) < 0 and -rows <= row < rows and -cols <= col < cols:
            meant = label((row % rows, col % cols))
            return f"{verb} {label(at)}: a negative index wraps around, to {meant}"
        return self.outside(verb, at)

    def _odd_entry(self, visit: Visit) -> str:
        at, before = visit.at, visit.parent.at if visit.parent else None
        if at not in self.maze:
            return self._odd_index("Record", at) or f"Record {label(at)}, outside the maze"
        if not self.maze[at]:
            return f"Record {label(at)}, though it is a wall"
        if self._on_path[at]:
            return f"Record {label(at)} again, though it is already on the path"
        if before and distance(before, at) > 1:
            verb = "Move diagonally" if is_diagonal(before, at) else "Jump"
            return f"{verb} from {label(before)} to {label(at)}"
        return ""
