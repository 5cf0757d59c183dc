"""Running one submission on case after case, without paying in full for each endless loop."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from mazeviz.marking.answers import Fault, judge_case, judge_maze, routes_in, says_no_path
from mazeviz.marking.assignment import Assignment, FixedCase, MazeTask, Part
from mazeviz.marking.findings import Kind
from mazeviz.marking.search import CallTree
from mazeviz.marking.submission import Copy, Submission
from mazeviz.problems.maze.maze import WALL, Maze
from mazeviz.tracing.confine import boxed
from mazeviz.tracing.journal import Ending, How
from mazeviz.tracing.languages import LANGUAGES
from mazeviz.tracing.maze.answer import Route
from mazeviz.tracing.request import MEGABYTE, Case, Detail, Limits, Program
from mazeviz.tracing.sandbox import Sandbox
from mazeviz.tracing.trace import Trace

# Work is counted in lines, so that a busy machine gives the same verdict.
SMALL_MAZE = 150  # cells
SMALL_MAZE_LINES = 2_000_000
SHORT_RUN = 30_000
GLIMPSE = 5000  # that are traced of a run that will not end
MOST_TRACED = 2_000_000
LARGEST_TRACE = 30 * MEGABYTE
HEADROOM = 10  # times the longest run that has ended
PATIENCE = 10_000_000  # for explaining a failure, once the mark is known
COST_OF_A_RUN = 15_000
LINES_A_SECOND = 5_000_000  # The clock stops only programs whose single lines are very slow.
TRACED_A_SECOND = 200_000

STOPPED = How.ENDLESS, How.TOO_SLOW, How.TOO_BIG, How.TOO_LOUD
RUNAWAYS = (*STOPPED, How.TOO_DEEP)


class Clue(NamedTuple):
    """A mistake, and where one run shows it."""

    kind: Kind
    message: str
    attempt: "Attempt"
    step: int
    place: tuple[int, int] | None = None  # a source and a line; by default, the step's


@dataclass(eq=False)
class Attempt:
    """One run, on a fixed case or on one maze."""

    examiner: "Examiner"
    part: Part
    maze: Maze | None
    ending: Ending
    fault: Fault | None
    _search: CallTree | None = None  # Python 3.11's cached_property would make threads take turns

    @property
    def search(self) -> CallTree:
        """The same run again, with its steps numbered as the replay will have them."""
        if not self._search:
            lines = GLIMPSE if self.ending.how in STOPPED else MOST_TRACED
            detail = Detail.READS if self.examiner.assignment.built_in else Detail.STEPS
            trace = self.examiner.run(self.part, self.maze, lines, detail)
            self._search = CallTree(trace, self.maze)
        return self._search

    @property
    def trace(self) -> Trace:
        return self.search.trace

    @property
    def finished(self) -> bool:
        return self.ending.how is How.FINISHED

    @property
    def gave_up(self) -> bool:
        """Whether it answers that there is no solution."""
        if isinstance(self.part, MazeTask):
            return self.finished and says_no_path(self.part, self.ending.value)
        return self.finished and not self.ending.value

    @property
    def whole_route(self) -> Route:
        """Its answer, if that is one route from the start to the goal, by whatever moves."""
        maze, route = self.maze, self.routes[0] if len(self.routes) == 1 else []
        return route if maze and route[:1] + route[-1:] == [maze.start, maze.goals[0]] else []

    @property
    def routes(self) -> list[Route]:
        if self.finished and self.maze and isinstance(self.part, MazeTask):
            return routes_in(self.part, self.maze, self.ending)
        return []


Lead = tuple[Attempt, Callable[[Attempt], Clue | None]]  # a run, and the test that finds its clue


class Examiner:
    def __init__(
        self,
        submission: Submission,
        assignment: Assignment,
        cancel: threading.Event | None = None,
        edited: dict[Path, str] | None = None,
    ) -> None:
        self.submission, self.assignment, self.cancel = submission, assignment, cancel
        self.language = LANGUAGES[submission.language]
        self.stage = Copy(submission, edited or {})
        self.patience = PATIENCE
        self.ran_away: set[type[Part]] = set()
        self._longest = 0  # lines
        self._attempts: dict[tuple[Part, Maze | None], Attempt] = {}
        files = dict.fromkeys(self.stage.folder / f for f in (*submission.sources, *(edited or ())))
        calls = dict.fromkeys(filter(None, map(self.call, assignment.parts)))
        program = Program(tuple(files), tuple(calls), submission.encoding)
        self._sandbox = Sandbox(program, boxed(self.stage.folder), cancel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._sandbox.close()
        self.stage.close()

    @property
    def exhausted(self) -> bool:
        return self.patience <= 0

    def call(self, part: Part) -> str | None:
        if isinstance(part, MazeTask):
            return part.call(self.submission.language)
        return part.calls.get(self.submission.language)

    def attempt(self, part: Part, maze: Maze | None = None) -> Attempt:
        if (part, maze) not in self._attempts:
            trace = self.run(part, maze, self._budget(part, maze))
            attempt = self._attempts[part, maze] = self.judged(part, maze, trace)
            if attempt.ending.how in STOPPED:
                self.ran_away.add(type(part))
            elif attempt.finished:
                self._longest = max(self._longest, attempt.ending.lines)
        return self._attempts[part, maze]

    def _budget(self, part: Part, maze: Maze | None) -> int:
        """A program is cut short only after it has run away with the whole budget."""
        is_small = maze and len(maze.terrain) <= SMALL_MAZE and not maze.title
        whole = SMALL_MAZE_LINES if is_small else self.assignment.max_lines
        if type(part) not in self.ran_away:
            return whole
        return min(whole, max(SHORT_RUN if maze else whole // 10, HEADROOM * self._longest))

    def run(
        self,
        part: Part,
        maze: Maze | None,
        lines: int,
        detail: Detail = Detail.RESULT,
        depth: int | None = None,
    ) -> Trace:
        speed = LINES_A_SECOND if detail is Detail.RESULT else TRACED_A_SECOND
        seconds = (1 if type(part) in self.ran_away else 8) + lines / speed
        limits = Limits(lines, depth, seconds, journal=LARGEST_TRACE)
        if isinstance(part, FixedCase):
            case = Case(self.call(part), {}, part.stdin, detail, limits)
        else:
            assert maze
            depth = depth or 1000 + 3 * (len(maze.terrain) - maze.terrain.count(WALL))
            case = Case(
                self.call(part), part.values(maze), "", detail, replace(limits, depth=depth)
            )
        self.stage.reset()
        trace = self._sandbox.run(case)
        assert trace.ending
        self.patience -= COST_OF_A_RUN + trace.ending.lines + 2 * trace.size
        if trace.ending.how in (How.TOO_SLOW, How.TOO_BIG, How.TOO_LOUD, How.DIED):
            self.patience -= PATIENCE // 3
        elif trace.ending.how in RUNAWAYS:
            self.patience -= PATIENCE // 30
        return trace

    def judged(self, part: Part, maze: Maze | None, trace: Trace) -> Attempt:
        assert trace.ending
        ending, language = trace.ending, self.submission.language
        fault: Fault | None
        if ending.how is not How.FINISHED:
            fault = Fault(self.stage.unstaged(ending.message).removesuffix("."))
        elif isinstance(part, FixedCase):
            fault = judge_case(part, ending.value, trace.call_output, language)
        else:
            assert maze
            fault = judge_maze(part, maze, ending, language)
        return Attempt(self, part, maze, ending, fault)
