"""The story of an ordinary `solve`: reads are tries, and calls that go deeper are records."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from mazeviz.engine.events import RECORD, TRY, UNDO, WRITE
from mazeviz.homework import journal as entry
from mazeviz.homework.explorer import find_explorer
from mazeviz.homework.paths import distance, fault_in_path, is_diagonal
from mazeviz.homework.sandbox import Recording
from mazeviz.homework.story import Call, Family, Teller
from mazeviz.problems.maze.maze import Maze, Position, label


@dataclass(slots=True, eq=False, repr=False)
class Visit:
    """A call of the exploring function."""

    call: Call
    at: Position
    parent: "Visit | None"
    entered: int = 0  # the step that recorded it; 0 if it went no deeper
    left: int = 0  # the step that undid it or turned it away
    crosses_path: bool = False  # its cell was on the path already
    found: bool = False  # the goal was reached during it
    result: int | None = None
    return_line: int = 0

    def route(self) -> list[Position]:
        cells: list[Position] = []
        visit: Visit | None = self
        while visit:
            cells.append(visit.at)
            visit = visit.parent
        return cells[::-1]


class PlainTeller(Teller):
    def __init__(self, source: str, maze: Maze, recording: Recording) -> None:
        super().__init__(source, maze)
        self.explorer = find_explorer(recording.entries, maze)
        self.visits: list[Visit] = []
        self.arrival: Visit | None = None  # the first at the goal
        self.wraps: dict[Position, int] = {}  # negative indexes that Python took, and their steps
        self._answer = recording.ending.path or []
        self._answers_goal = self._answer[-1:] == [maze.goals[0]]
        is_wrong = self._answers_goal and fault_in_path(maze, self._answer)
        self._wrongly_answered = set(self._answer if is_wrong else ())
        self._visit: Visit | None = None
        self._on_path: Counter[Position] = Counter()
        self._succeeded: list[Visit] = []  # they stay on the path unless the search goes on
        self._places: dict[int, tuple[int, int] | None] = {}
        self._numbers: Sequence[int] = ()
        if self.explorer:
            self.story.family = Family.STACK
        self.read(recording.entries)

    def called(self, call: Call, numbers: Sequence[int]) -> None:
        explorer = self.explorer
        if numbers[0] not in self._places:
            self._places[numbers[0]] = explorer.places(call.function) if explorer else None
        if places := self._places[numbers[0]]:
            self._go_deeper()
            call.position = numbers[places[0] + 1], numbers[places[1] + 1]
            self._visit = Visit(call, call.position, self._visit)
            self.visits.append(self._visit)
        self.call, self._numbers = call, numbers[1:]

    def acted(self, kind: int, line: int, numbers: Sequence[int]) -> bool:
        visit, call = self._visit, self.call
        at = numbers[0], self._likely_column() if kind == entry.NO_ROW else numbers[1]
        if call and not call.position and call.caller and set(at) <= set(self._numbers):
            call.position = at  # a helper that was asked about this cell
        if kind == entry.WRITE:
            if self.explorer:
                self._go_deeper(line)
            else:
                self.story.add(WRITE, at, line, call, self._odd_index("Write to", at))
        elif not visit or at != visit.at:
            self._go_deeper()
            no_row = kind == entry.NO_ROW and f"Try row {at[0]}: it is outside the maze"
            self._try(at, line, no_row or self._odd_index("Try", at))
        elif not visit.entered:
            self._try(at, line, self._odd_index("Try", at))
        if wrapped(self.maze, at):
            self.wraps.setdefault(at, self.story.steps)
        return True

    def returned(self, call: Call, line: int, result: int) -> None:
        if self._visit and self._visit.call is call:
            self._leave(self._visit, line, result)
        self.call, self._numbers = call.caller, ()

    def _leave(self, visit: Visit, line: int, result: int) -> None:
        visit.result, visit.return_line = result, line
        if self._saw_goal_next_door(visit):
            self._go_deeper()
            self._visit = Visit(visit.call, self.maze.goals[0], visit, result=result)
            self._go_deeper(line)
            self._succeeded.append(self._visit)
            visit.found = True
        elif not visit.entered and self._was_accepted(visit):
            self._go_deeper()
        self._visit = visit.parent
        if visit.parent:
            visit.parent.found |= visit.found
        if not visit.entered:
            visit.left = self._try(visit.at, line, self.outside("Try", visit.at))
        elif result == entry.RAISED or (visit.found and (result or self._answers_goal)):
            self._succeeded.append(visit)
        else:
            self._carry_on()
            self._undo(visit)

    def _saw_goal_next_door(self, visit: Visit) -> bool:
        """Some programs test each neighbour for the goal, and so make no call on the goal."""
        if self.arrival or distance(visit.at, self.maze.goals[0]) != 1 or not self.maze[visit.at]:
            return False
        if self._answers_goal and self._answer[-2:-1] == [visit.at]:
            return bool(visit.entered or visit.result)
        return visit.result == entry.TRUTHY

    def _was_accepted(self, visit: Visit) -> bool:
        """For a call that did nothing: was it at the goal or a dead end, or was it turned away?"""
        assert self.explorer
        answered = self._answers_goal and not self.arrival
        if visit.at == self.maze.goals[0] and (visit.result or answered):
            return True
        return not self.explorer.guards_itself

    def _go_deeper(self, line: int | None = None) -> None:
        """The innermost visit does more than look at its own cell, so that cell is on the path."""
        self._carry_on()
        visit = self._visit
        if not visit or visit.entered:
            return
        visit.crosses_path = self._on_path[visit.at] > 0
        self._on_path[visit.at] += 1
        if visit.at == self.maze.goals[0]:
            visit.found, self.arrival = True, self.arrival or visit
        line = line or visit.call.function.line
        visit.entered = self.story.add(RECORD, visit.at, line, visit.call, self._odd_entry(visit))

    def _carry_on(self) -> None:
        for visit in self._succeeded:
            self._undo(visit)
        self._succeeded.clear()

    def _undo(self, visit: Visit) -> None:
        self._on_path[visit.at] -= 1
        sentence = ""
        if visit.result == entry.RAISED:
            sentence = f"An exception ends the call on {label(visit.at)}"
        elif visit.found:
            news = "success, but the search goes on" if visit.result else "without success"
            sentence = f"The goal was reached; the call on {label(visit.at)} returns {news}"
        elif visit.at in self._wrongly_answered:
            sentence = f"It gives up on {label(visit.at)}, yet that cell is in the path it returns"
        elif visit.at not in self.maze:
            sentence = f"No way on from {label(visit.at)}, outside the maze: undo it"
        visit.left = self.story.add(UNDO, visit.at, visit.return_line, visit.call, sentence)

    def _try(self, at: Position, line: int, sentence: str) -> int:
        story = self.story
        self._carry_on()
        repeated = story.steps and story.kinds[-1] == TRY and story.position(story.steps) == at
        if repeated and self.explorer:  # as in `grid[r][c] == 1 or grid[r][c] == 2`
            return story.steps
        return story.add(TRY, at, line, self.call, sentence)

    def _likely_column(self) -> int:
        """A row that does not exist fails before the column is asked for."""
        if self._visit:
            return self._visit.at[1]
        return self.story.cols[-1] if self.story.steps else self.maze.start[1]

    def _odd_index(self, verb: str, at: Position) -> str:
        if meant := wrapped(self.maze, at):
            return f"{verb} {label(at)}: a negative index wraps around, to {label(meant)}"
        return self.outside(verb, at)

    def _odd_entry(self, visit: Visit) -> str:
        at, before = visit.at, visit.parent.at if visit.parent else None
        if at not in self.maze:
            return self._odd_index("Enter", at) or f"Enter {label(at)}, outside the maze"
        if not self.maze[at]:
            return f"Enter {label(at)}, though it is a wall"
        if visit.crosses_path:
            return f"Enter {label(at)} again, though it is already on the path"
        if before and distance(before, at) > 1:
            verb = "Move diagonally" if is_diagonal(before, at) else "Jump"
            return f"{verb} from {label(before)} to {label(at)}"
        return ""


def wrapped(maze: Maze, at: Position) -> Position | None:
    """The cell that Python finds for a negative index, if it finds one."""
    row, col = at
    if min(at) < 0 and -maze.rows <= row < maze.rows and -maze.cols <= col < maze.cols:
        return row % maze.rows, col % maze.cols
    return None
