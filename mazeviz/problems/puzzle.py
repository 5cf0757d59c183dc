"""A problem that is solved a choice at a time: choose, explore, unchoose.

A puzzle is one subclass of Puzzle and a generator for each solver. It is only ever asked about a
`path`, the choices that stand, the earliest first. PuzzleSearch does the rest.
"""

from abc import abstractmethod
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, NamedTuple

from mazeviz.drawing.picture import Picture, Position
from mazeviz.engine import jumps
from mazeviz.engine.events import KIND_NAMES, RECORD, TRY, UNDO, Choice, Events, Outcome, Step
from mazeviz.engine.heat import Heat
from mazeviz.engine.history import History
from mazeviz.engine.listing import Line, Listing, source_of
from mazeviz.engine.marker import Marker
from mazeviz.engine.problem import DEFAULT_SOLVER, Problem
from mazeviz.engine.run import Batch, Run
from mazeviz.engine.search import MOST_ANSWERS, Answer, Question, Search, Sheet, Story, Table, cause
from mazeviz.engine.snapshot import Snapshot
from mazeviz.errors import MazevizError
from mazeviz.text import count

Path = Sequence[Choice]

_STOP = "Stop at the first solution. If nothing is left to undo, there is none."
_GO_ON = "Write down each solution, undo its last choice and go on, until nothing is left to undo."


class Solver(NamedTuple):
    summary: str
    events: Callable[[Any], Events]  # given the puzzle
    rules: Sequence[str]  # in words, for a worksheet
    prunes: bool = True  # or it records every try, and tests only a full path


class Objection(NamedTuple):
    """Why a choice cannot follow a path."""

    reason: str  # one word, for `solve --format events`
    words: str
    culprit: Choice | None = None  # the earlier choice that it clashes with


class Scene(NamedTuple):
    """What a puzzle's picture shows."""

    path: Path
    tried: Choice | None = None  # a choice that is being tried, or that spoils a full path
    objection: Objection | None = None  # to that choice
    solved: bool = False
    heat: Heat | None = None


class Puzzle(Problem):
    SOLVERS: ClassVar[Mapping[str, Solver]]
    offers = frozenset({"race", "all"})
    task: str  # the opening sentence
    choices: int  # how many there are in all. Each is a number below this.
    depth: int  # how many make a full path; at most 255
    shows_heat = False

    def __init__(self) -> None:
        self.solvers = {name: solver.summary for name, solver in self.SOLVERS.items()}

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name} {self.size}>"

    def search(self, solver: str = DEFAULT_SOLVER) -> "PuzzleSearch":
        if ":" in solver:
            raise MazevizError(f"An order of directions is for mazes, not for {self.name}.")
        return PuzzleSearch(self, self.known(solver))

    def seeking_all(self, wanted: bool = True) -> "Puzzle":
        puzzle = copy(self)
        puzzle.seeks_all = wanted
        return puzzle

    @abstractmethod
    def options(self, path: Path) -> Sequence[Choice]:
        """The choices that are tried after a path, in order."""

    @abstractmethod
    def objection(self, path: Path, choice: Choice) -> Objection | None: ...

    @abstractmethod
    def position(self, choice: Choice) -> Position:
        """Where it is in the picture."""

    @abstractmethod
    def picture(self, scene: Scene) -> Picture: ...

    @abstractmethod
    def answer(self, path: Path) -> Any:
        """A solution, for JSON."""

    @abstractmethod
    def label(self, choice: Choice) -> str: ...

    @abstractmethod
    def call(self, path: Path) -> str:
        """The call that chooses what follows a path."""

    @abstractmethod
    def allowed(self, path: Path, choice: Choice) -> str:
        """Why a choice may follow a path."""

    @abstractmethod
    def chosen(self, path: Path, choice: Choice) -> str:
        """The sentence for adding a choice to a path."""

    @abstractmethod
    def unchosen(self, path: Path, choice: Choice) -> str:
        """What taking it back is, to end a sentence."""

    def brief(self, choice: Choice) -> str:
        """Its label among its siblings."""
        return self.label(choice)

    def spelled(self, path: Path) -> str:
        """A solution, in words."""
        return " ".join(map(self.brief, path))

    def step(self, kind: str, choice: Choice, reason: str | None) -> tuple[Any, ...]:
        """An event, for the library."""
        return Step(kind, *self.position(choice), reason)


class DepthMarker(Marker):
    """A choice that stands is marked with its place in the path, from 1."""

    def __init__(self, choices: int) -> None:
        super().__init__(choices)
        self.depth = 0

    def apply(self, changes: Batch) -> list[int]:
        marks, depth, peak = self.marks, self.depth, self.peak or 0
        new_marks = []
        for kind, choice in zip(*changes, strict=True):
            if kind == RECORD:
                mark = depth = depth + 1
                if depth > peak:
                    peak = depth
            else:
                mark, depth = 0, depth - 1
            marks[choice] = mark
            new_marks.append(mark)
        self.depth, self.peak = depth, peak
        return new_marks


def path_at(at: Snapshot) -> list[Choice]:
    standing = (choice for choice, mark in enumerate(at.marks) if mark)
    return sorted(standing, key=at.marks.__getitem__)


class PuzzleSearch(Search):
    def __init__(self, puzzle: Puzzle, name: str) -> None:
        self.puzzle, self.name, self.solver = puzzle, name, puzzle.SOLVERS[name]
        self.deepest = puzzle.depth
        self.offers = frozenset(
            {"predict", "lines", "tree", "tree first"} | ({"heat"} if puzzle.shows_heat else set())
        )

    def events(self) -> Events:
        return self.solver.events(self.puzzle)

    def marker(self) -> Marker:
        return DepthMarker(self.puzzle.choices)

    def objection(self, path: Path, choice: Choice) -> Objection | None:
        """As far as this solver looks."""
        return self.puzzle.objection(path, choice) if self.solver.prunes else None

    def flaw(self, path: Path) -> tuple[Choice, Objection] | None:
        """What a solver that does not prune finds wrong, once its path is full."""
        if not self.solver.prunes and len(path) == self.puzzle.depth:
            for place, choice in enumerate(path):
                if objection := self.puzzle.objection(path[:place], choice):
                    return choice, objection
        return None

    # Words.

    @property
    def caption(self) -> str:
        finds_more = self.puzzle.seeks_all and "all" in self.puzzle.offers
        return f"{self.name} --all" if finds_more else self.name

    def label(self, choice: Choice) -> str:
        return self.puzzle.label(choice)

    def brief(self, choice: Choice) -> str:
        return self.puzzle.brief(choice)

    def sentence(self, at: Snapshot) -> str:
        if at.outcome:
            return cause(at.outcome, at.step) or self._conclusion(at, at.outcome)
        if not at.event:
            return self.puzzle.task
        puzzle, path, (kind, choice) = self.puzzle, path_at(at), at.event
        if kind == TRY:
            objection = self.objection(path, choice)
            allowed = (
                puzzle.allowed(path, choice) if self.solver.prunes else "nothing is tested yet"
            )
            return f"Try {self.label(choice)}: {objection.words if objection else allowed}"
        if kind == UNDO:
            why = "Look for more" if at.history.is_solution(at.step - 1) else "No way on"
            return f"{why}: {puzzle.unchosen(path, choice)}"
        chosen = puzzle.chosen(path[:-1], choice)
        if at.history.is_solution(at.step):
            return f"{chosen}. That is solution {at.solutions:,}: {puzzle.spelled(path)}"
        if flaw := self.flaw(path):
            return f"{chosen}. Only now test it: {self.label(flaw[0])} fails, as {flaw[1].words}"
        return chosen

    def _conclusion(self, at: Snapshot, outcome: Outcome) -> str:
        if not outcome.success:
            return "There is no solution"
        first = self.puzzle.spelled(outcome.path)
        if not self.puzzle.seeks_all:
            return f"Found a solution: {first}"
        return f"Found {count(at.solutions, 'solution')}; the first is {first}"

    def tallies(self, at: Snapshot) -> dict[str, int]:
        return super().tallies(at) | ({"found": at.solutions} if self.puzzle.seeks_all else {})

    def solution(self, history: History, step: int) -> str:
        return self.puzzle.spelled(list(history.stack(step))[::-1])

    # Panes.

    def picture(self, at: Snapshot) -> Picture:
        path: Path = path_at(at)
        tried, objection, solved = at.trying, None, at.history.is_solution(at.step)
        if at.outcome and at.outcome.success:
            path, solved = at.outcome.path, True
        elif tried is not None:
            objection = self.objection(path, tried)
        elif flaw := self.flaw(path):
            tried, objection = flaw
        return self.puzzle.picture(Scene(path, tried, objection, solved, at.lens.heat))

    def memory(self, at: Snapshot, most: int, width: int) -> Table:
        """Each call, with the option that it has reached."""
        puzzle, path = self.puzzle, path_at(at)
        reached = [*path, at.event[1] if at.event and at.event[0] != RECORD else None]
        calls = range(0 if at.finished and not path else len(path) + 1)[::-1]
        rows = []
        for place in calls[:most]:
            choice = reached[place]
            facts = "" if choice is None else f"at {puzzle.brief(choice)}"
            rows.append((puzzle.call(path[:place]), facts))
        return Table(
            [f"{'call stack' if width >= 26 else 'stack'} · {len(calls)} deep"], rows, len(calls)
        )

    def listing(self, at: Snapshot) -> Listing:
        return source_of(self.solver.events).listing

    def lines(self, at: Snapshot) -> Sequence[Line]:
        return [source_of(self.solver.events).line(at)]

    # Finding one's way.

    def story(self, at: Snapshot, position: Position) -> Generator[None, None, Story]:
        puzzle = self.puzzle
        there = {choice for choice in range(puzzle.choices) if puzzle.position(choice) == position}
        first, records = yield from jumps.visits(at.history, there)
        so_far = "" if at.history.outcome else " so far"
        if first is None:
            return Story(f"Nothing is chosen there{so_far}")
        chosen = self.label(at.history.event(first)[1])
        often = f"{count(records, 'choice')} there in all{so_far}"
        return Story(f"{chosen} is first chosen at step {first:,}; {often}", first)

    def question(self, at: Snapshot) -> Question | None:
        """After a record or an undo: which of the options that are left is chosen, if any?"""
        history, path = at.history, path_at(at)
        change = history.changes_at(at.step) + 1
        if not at.event or at.event[0] == TRY or change > len(history.changes):
            return None
        shown_at = history.step_of_change(change)
        tried = list(history.choices[at.step : shown_at - 1])
        kind, choice = history.event(shown_at)
        if not (tried and self.solver.prunes):
            return None
        options = self.puzzle.options(path)
        left = list(options[options.index(tried[0]) :])
        last = max(left.index(tried[-1]) + 1, MOST_ANSWERS - 1)
        offered = left[:last][1 - MOST_ANSWERS :]
        answers = [Answer(self.label(each), self.puzzle.position(each)) for each in offered]
        rejected = tried[:-1] if kind == RECORD else tried
        reason = "It is the first that is tried, and nothing rules it out."
        if rejected and (objection := self.objection(path, rejected[-1])):
            ruled_out = f"{self.label(rejected[-1])} is ruled out, as {objection.words}"
            more = "Each before it fails" if kind == RECORD else "Each that is left fails"
            reason = f"{more}: {ruled_out}." if len(rejected) > 1 else f"{ruled_out}."
        right = offered.index(choice) if kind == RECORD else len(offered)
        answers.append(Answer("none: it goes back"))
        return Question("What is chosen next?", tuple(answers), right, reason, shown_at)

    # Without a screen.

    def sheet(self) -> Sheet:
        def rows(snapshots: Iterable[Snapshot]) -> Iterator[tuple[Sequence[str], int]]:
            tried: list[str] = []
            for at in snapshots:
                assert at.event
                kind, choice = at.event
                if kind == TRY:
                    tried.append(self.puzzle.brief(choice))
                    continue
                rejected = " ".join(tried[:-1] if kind == RECORD else tried) or "–"
                move = f"{'choose' if kind == RECORD else 'undo'} {self.label(choice)}"
                yield (rejected, move, str(at.depth)), at.step
                tried = []

        return Sheet(
            [*self.solver.rules, _GO_ON if self.puzzle.seeks_all else _STOP],
            {"Rejected": 36, "Choose or undo": 41, "Depth": 15},
            "One row for each choice made or undone. Rejected: the tries since the row before. "
            "Depth: the choices that then stand.",
            rows,
        )

    def results(self, at: Snapshot) -> dict[str, str]:
        standing = {"The choices that stand": self.puzzle.spelled(path_at(at)) or "none"}
        counted = {"Choices made": str(at.counts.records), "Undos": str(at.counts.undos)}
        return (super().results(at) or standing) | counted

    def steps(self, run: Run) -> Iterator[tuple[Any, ...]]:
        path: list[Choice] = []
        for batch in run:
            for kind, choice in zip(*batch, strict=True):
                reason = None
                if kind == TRY:
                    objection = self.objection(path, choice)
                    reason = objection.reason if objection else "open"
                elif kind == RECORD:
                    path.append(choice)
                else:
                    path.pop()
                yield self.puzzle.step(KIND_NAMES[kind], choice, reason)

    def report(self, at: Snapshot) -> dict[str, Any]:
        assert at.outcome
        return {
            "status": at.outcome.status,
            **Search.tallies(self, at),
            "solutions": at.solutions,
            "first": self.puzzle.answer(at.outcome.path) if at.solutions else None,
        }
