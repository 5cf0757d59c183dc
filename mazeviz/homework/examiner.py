"""Trying one file on many mazes, without paying in full for each endless loop."""

from dataclasses import dataclass
from functools import cached_property

from mazeviz.homework.findings import Finding, Kind
from mazeviz.homework.paths import fault_in_answer, shortest_path
from mazeviz.homework.plain_teller import PlainTeller
from mazeviz.homework.protocol import RUNAWAYS, SPOILERS, Ending, How
from mazeviz.homework.sandbox import Recording, Sandbox, lines_for
from mazeviz.problems.maze.maze import Maze, Position

FIRST_BUDGET = 30_000  # lines
HEADROOM = 10  # times the longest run that has ended


@dataclass(frozen=True)
class Attempt:
    """One run on one maze."""

    maze: Maze
    recording: Recording
    shortest: bool

    @property
    def ending(self) -> Ending:
        return self.recording.ending

    @property
    def path(self) -> list[Position]:
        return self.ending.path or []

    @property
    def is_complete(self) -> bool:
        """Whether it answers with cells from the start to the goal, by whatever moves."""
        return self.path[:1] + self.path[-1:] == [self.maze.start, self.maze.goals[0]]

    @cached_property
    def fault(self) -> str | None:
        """A rightful `True` is let through here, so that it hides no other mistake."""
        if self.ending.value == "True" and shortest_path(self.maze):
            return None
        return fault_in_answer(self.maze, self.ending, self.shortest)

    @cached_property
    def teller(self) -> PlainTeller:
        return PlainTeller("", self.maze, self.recording)

    def finding(self, kind: Kind, message: str, step: int = 0, line: int | None = None) -> Finding:
        """At a step and that step's line; by default at the end."""
        story = self.teller.story
        line = line or (story.line(step) if step else self.ending.line)
        return Finding(kind, f"{message}.", line, self.maze, step or story.steps)


class Examiner:
    def __init__(self, sandbox: Sandbox, shortest: bool) -> None:
        self.exhausted = False  # a run has cost seconds, and so would the next
        self._sandbox = sandbox
        self._shortest = shortest
        self._attempts: dict[Maze, Attempt] = {}
        self._budget = FIRST_BUDGET
        self._known_endless = False

    def attempt(self, maze: Maze) -> Attempt:
        if maze not in self._attempts:
            self._attempts[maze] = Attempt(maze, self._record(maze), self._shortest)
        return self._attempts[maze]

    def outlasts(self, maze: Maze, lines: int) -> bool:
        return self._sandbox.run(maze, min(lines, lines_for(maze))).ending.how is How.ENDLESS

    def _record(self, maze: Maze) -> Recording:
        """A small budget first. A file is called endless only once it has had the full one."""
        budget, full_budget = self._budget, lines_for(maze)
        recording = self._sandbox.run(maze, min(budget, full_budget))
        if recording.ending.how is How.ENDLESS and not self._known_endless and budget < full_budget:
            in_full = self._sandbox.run(maze, full_budget)
            self._known_endless = in_full.ending.how in RUNAWAYS
            if not self._known_endless:
                recording = in_full
        ending = recording.ending
        if ending.how not in RUNAWAYS:
            self._budget = max(budget, HEADROOM * ending.lines_run)
        self.exhausted |= ending.how in SPOILERS or ending.lines_run >= full_budget
        return recording
