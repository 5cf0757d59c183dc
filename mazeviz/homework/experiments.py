"""Mistakes that no single run shows, found by trying the file on mazes made to tell."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, product
from typing import NamedTuple

from mazeviz.engine.events import TRY
from mazeviz.homework.examiner import Attempt, Examiner
from mazeviz.homework.findings import Finding, Kind
from mazeviz.homework.mazes import drawn, squared, swapped, transposed, turns
from mazeviz.homework.paths import fault_in_answer, shortest_path
from mazeviz.homework.plain_teller import Visit
from mazeviz.homework.protocol import How
from mazeviz.homework.suite import suite
from mazeviz.problems.maze.maze import Maze, Position, label

Test = Callable[[Attempt], Finding | None]
Lead = tuple[Attempt, Test]  # a run that shows a mistake, and the test that sees it

_WIDE = drawn("S.... ####. ####G")
_CORRIDOR = drawn("####### ####### ####### ###S.G# ####### ####### #######")  # clear of all edges
_WAYS = {(-1, 0): "up", (0, -1): "left", (1, 0): "down", (0, 1): "right"}

# With the goal shut away, a search that unmarks takes 150,000 routes through the room.
_ROOM = drawn("S....## .....## .....#G .....## .....##")
_SNAKE = drawn("S....## ####.## .....#G .###### .....##")
_SMALL_ROOM = drawn("S..## ...#G ...##")
EXPONENTIAL = 60  # times the work on the snake


class Swap(NamedTuple):
    """What to hand over, or to take back, with rows and columns exchanged."""

    terrain: bool
    start: bool
    goal: bool
    answer: bool

    def cures(self, examiner: Examiner, maze: Maze) -> bool:
        other = transposed(maze)
        given = replace(
            other if self.terrain else maze,
            start=other.start if self.start else maze.start,
            goals=other.goals if self.goal else maze.goals,
        )
        if examiner.exhausted:
            return False
        ending = examiner.attempt(given).ending
        if ending.value == "True":
            return bool(shortest_path(maze))
        if self.answer and ending.path:
            ending = replace(ending, path=[*map(swapped, ending.path)])
        return not fault_in_answer(maze, ending)


def row_col_swap(examiner: Examiner, failures: list[Attempt]) -> Lead | None:
    """Is it right on every square maze, once something is swapped for it?"""
    squares = [squared(maze) for maze in (failures[-1].maze, *reversed(suite()))]
    for flags in product((False, True), repeat=len(Swap._fields)):
        if all(Swap(*flags).cures(examiner, maze) for maze in squares):
            break
    else:
        return None
    if any(flags):
        why = "It has rows and columns swapped: a cell is grid[row][col], at (row, col)"
    elif any(examiner.attempt(maze).fault for maze in turns(_WIDE)):
        why = "It works only on square mazes: there are len(grid) rows and len(grid[0]) columns"
    else:
        return None

    def test(attempt: Attempt) -> Finding | None:
        if not attempt.fault:
            return None
        step, line = _first_misread(attempt)
        return attempt.finding(Kind.ROW_COL_SWAP, f"{attempt.fault}. {why}", step, line)

    return failures[0], test


def _first_misread(attempt: Attempt) -> tuple[int, int | None]:
    """The step and line that turn an open cell away; else the grid's first read, or the end."""
    teller = attempt.teller
    if attempt.ending.how is not How.RETURNED or attempt.path:
        return 0, None
    entered = {visit.at for visit in teller.visits if visit.entered}
    for visit in teller.visits:
        if attempt.maze[visit.at] and visit.at not in entered:
            return visit.left, visit.return_line
    return 0, _line_of_moves(attempt)


def missing_direction(examiner: Examiner, attempts: list[Attempt]) -> Lead | None:
    """Is there a way that it cannot follow down a corridor, and that it never takes anywhere?"""
    if examiner.exhausted:
        return None
    corridors = {_moves(shortest_path(maze)).pop(): maze for maze in turns(_CORRIDOR)}
    taken = set().union(*(_moves(run.path) for run in attempts if not run.fault))
    missing = [way for way in _WAYS if _overlooks(examiner.attempt(corridors[way]))]
    solved = [run for run in map(examiner.attempt, corridors.values()) if not run.fault]
    if not missing or not solved or taken & set(missing):
        return None
    names = " or ".join(_WAYS[way] for way in missing)
    if names == "up or down":  # likelier, its visited matrix is one row many times over
        return None
    message = f"It never moves {names}, so it misses this path. Try all four directions from a cell"

    def test(attempt: Attempt) -> Finding | None:
        if not _gives_up(attempt):
            return None
        stuck = next((visit.left for visit in attempt.teller.visits[:1] if visit.entered), 0)
        return attempt.finding(Kind.MISSING_DIRECTION, message, stuck, _line_of_moves(solved[0]))

    return examiner.attempt(corridors[missing[0]]), test


def _moves(path: list[Position]) -> set[Position]:
    return {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}


def _gives_up(attempt: Attempt) -> bool:
    path, teller = attempt.ending.path, attempt.teller
    stays_put = path == [] or (path == [attempt.maze.start] and not teller.visits)
    return stays_put and bool(attempt.fault) and not teller.arrival


def _overlooks(attempt: Attempt) -> bool:
    """Whether it gives up without a look down the corridor. A scan of every cell is no look."""
    story = attempt.teller.story
    tried = set(zip(story.rows, story.cols, strict=True))
    looked = shortest_path(attempt.maze)[1] in tried and (0, 0) not in tried
    return _gives_up(attempt) and not looked


def _line_of_moves(attempt: Attempt) -> int | None:
    """Where it goes on to a neighbour, or at least looks at one."""
    teller = attempt.teller
    calls = (visit.call.line for visit in teller.visits if visit.parent)
    return next(calls, None) or teller.story.line(teller.story.kinds.find(TRY) + 1)


def exponential(examiner: Examiner) -> Lead | None:
    """Does an open room cost it far more than a corridor of the same size?"""
    if not examiner.outlasts(_ROOM, EXPONENTIAL * examiner.attempt(_SNAKE).ending.lines_run):
        return None
    room = examiner.attempt(_SMALL_ROOM)
    advice = (
        "The answers are right, but with many loops it takes exponential time. "
        "A cell that has failed once will fail again, so it can stay marked"
    )

    def test(attempt: Attempt) -> Finding | None:
        dead_ends: dict[Position, Visit] = {}
        for visit in attempt.teller.visits:
            if visit.entered and visit.at in dead_ends and not visit.crosses_path:
                message = f"It explores {label(visit.at)} again after giving it up. {advice}"
                line = dead_ends[visit.at].return_line
                return attempt.finding(Kind.EXPONENTIAL, message, visit.entered, line)
            if visit.entered:
                dead_ends[visit.at] = visit
        if attempt is room:
            message = f"It explores the same cells by every route. {advice}"
            return attempt.finding(Kind.EXPONENTIAL, message, line=_line_of_moves(attempt))
        return None

    return room, test
