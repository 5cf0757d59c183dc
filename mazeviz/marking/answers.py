"""Judging an answer: nothing is wrong, or this is the first thing that is."""

import json
import math
from collections import Counter
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from mazeviz.marking.assignment import AnswerForm, FixedCase, MazeTask
from mazeviz.marking.routes import (
    STEPS,
    TooManyRoutes,
    directions_of,
    every_route,
    followed,
    shortest_route,
)
from mazeviz.problems.maze.maze import Maze, label
from mazeviz.text import count, shortened
from mazeviz.tracing.journal import Ending
from mazeviz.tracing.maze.answer import Route, as_route, flaw_in

MOST_STEPS = 200_000  # in a search of every route
LONGEST_QUOTE = 120

_UNORDERED = "set", "frozenset", "HashSet"
_FORMS = {
    AnswerForm.BOOLEAN: "true or false",
    AnswerForm.PATH: "a list of (row, col) pairs",
    AnswerForm.DIRECTIONS: "a string of U, D, L and R",
    AnswerForm.ALL_DIRECTIONS: "a list of strings of U, D, L and R",
    AnswerForm.MARKED: "a matrix of the maze's size, with 1 along the path and 0 elsewhere",
}


class Fault(NamedTuple):
    text: str
    missing: Any = None  # the first solution, or line of output, that it lacks
    extra: Any = None  # the first that it should not have


def quoted(value: Any, language: str) -> str:
    """A value as the student's language would show it."""
    text = repr(value) if language == "python" else json.dumps(value, ensure_ascii=False)
    return shortened(text, LONGEST_QUOTE)


def lines_of(output: str) -> list[str]:
    return [line.rstrip() for line in output.splitlines() if line.strip()]


def judge_case(case: FixedCase, value: Any, output: str, language: str) -> Fault | None:
    fault = None
    if isinstance(case.returns, list) and isinstance(value, list):
        fault = _compare("returns", "item", value, case.returns, case.any_order, language)
    elif case.returns is not None and not same(value, case.returns):
        given, wanted = quoted(value, language), quoted(case.returns, language)
        fault = Fault(f"It returns {given}, not {wanted}")
    if fault or case.prints is None:
        return fault
    lines = lines_of(output), lines_of(case.prints)
    return _compare("prints", "line", *lines, case.any_order, language)


def same(a: Any, b: Any) -> bool:
    return bool(_comparable(a) == _comparable(b))


def _comparable(value: Any) -> Any:
    """Fit for a set, with keys as TOML has them, and without the last digits of a float."""
    if isinstance(value, list | tuple):
        return tuple(map(_comparable, value))
    if isinstance(value, dict):
        return frozenset((str(key), _comparable(item)) for key, item in value.items())
    if isinstance(value, float) and math.isfinite(value) and not value.is_integer():
        return float(f"{value:.10g}")
    return value


def _compare(
    verb: str, noun: str, given: list[Any], wanted: list[Any], any_order: bool, language: str
) -> Fault | None:
    missing, extra = _surplus(wanted, given), _surplus(given, wanted)
    if not (missing or extra):
        for number, (item, right) in enumerate(zip_longest(given, wanted), 1):
            if not any_order and not same(item, right):
                swap = f"{quoted(item, language)}, not {quoted(right, language)}"
                return Fault(f"The order is wrong: {noun} {number} is {swap}", None, item)
        return None
    fault = Fault("", next(iter(missing), None), next(iter(extra), None))
    lacks, has = quoted(fault.missing, language), quoted(fault.extra, language)
    if len(given) == len(wanted) == 1 and noun == "line":
        return fault._replace(text=f"It prints {has}, not {lacks}")
    details = [f"{lacks} is missing"] if missing else []
    if extra:
        repeated = any(same(fault.extra, item) for item in wanted)
        details.append(f"{has} is there too often" if repeated else f"{has} should not be there")
    total = "" if len(given) == len(wanted) else f", not {len(wanted):,}"
    text = f"It {verb} {count(len(given), noun)}{total}: {', and '.join(details)}"
    return fault._replace(text=text)


def _surplus(items: list[Any], others: list[Any]) -> list[Any]:
    """The items that find no partner among the others."""
    partners, left_over = Counter(map(_comparable, others)), []
    for item in items:
        key = _comparable(item)
        partners[key] -= 1
        if partners[key] < 0:
            left_over.append(item)
    return left_over


def says_no_path(task: MazeTask, value: Any) -> bool:
    if task.answer is AnswerForm.MARKED and _is_matrix(value):
        return not any(map(any, value))
    return not value


def routes_in(task: MazeTask, maze: Maze, ending: Ending) -> list[Route]:
    """The routes that an answer spells out, legal or not."""
    value = ending.value
    if task.answer is AnswerForm.PATH:
        return [route] if (route := as_route(value)) and ending.type not in _UNORDERED else []
    texts = {AnswerForm.DIRECTIONS: [value], AnswerForm.ALL_DIRECTIONS: value}.get(task.answer)
    if isinstance(texts, list) and all(isinstance(t, str) and set(t) <= set(STEPS) for t in texts):
        return [followed(maze.start, text) for text in texts]
    return []


def judge_maze(task: MazeTask, maze: Maze, ending: Ending, language: str) -> Fault | None:
    value = ending.value
    best, given = shortest_route(maze, task.moves), quoted(value, language)
    if says_no_path(task, value):
        if len(best) == 1:
            return Fault(f"It returns {given}, but the start is the goal", best)
        moves = count(len(best) - 1, "move")
        return Fault(f"It returns {given}, but there is a path of {moves}", best) if best else None
    if value == 1 and not best:
        return Fault(f"It returns {given}, but there is no path")
    if task.answer is AnswerForm.BOOLEAN and value == 1:
        return None
    if task.answer is AnswerForm.MARKED and _is_matrix(value):
        return _judge_marked(task, maze, value, best)
    if not (routes := routes_in(task, maze, ending)):
        given = "a set" if ending.type in _UNORDERED and task.answer is AnswerForm.PATH else given
        if value is True:
            return Fault(f"It returns {given}: return the path instead, as {_FORMS[task.answer]}")
        return Fault(f"It returns {given}, which is not {_FORMS[task.answer]}")
    if task.answer is AnswerForm.ALL_DIRECTIONS:
        return _judge_every_route(task, maze, value, language)
    if flaw := flaw_in(maze, routes[0], task.moves):
        return Fault(f"Its path {flaw}" if best else f"Its path {flaw}; this maze has no path")
    return _judge_length(task, len(routes[0]), best)


def _judge_length(task: MazeTask, cells: int, best: Route) -> Fault | None:
    if task.shortest and cells > len(best):
        return Fault(f"Its path has {cells - 1} moves, but the shortest has {len(best) - 1}")
    return None


def _judge_every_route(task: MazeTask, maze: Maze, value: Any, language: str) -> Fault | None:
    wanted = sorted(map(directions_of, every_route(maze, task.moves, MOST_STEPS)))
    if not (fault := _compare("returns", "route", value, wanted, True, language)):
        return None
    flaw = fault.extra is not None and flaw_in(maze, followed(maze.start, fault.extra), task.moves)
    missing = fault.missing and followed(maze.start, fault.missing)
    return Fault(f"{fault.text}: it {flaw}" if flaw else fault.text, missing, fault.extra)


def _is_matrix(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _judge_marked(task: MazeTask, maze: Maze, matrix: list[list[Any]], best: Route) -> Fault | None:
    marks = [mark for row in matrix for mark in row]
    if [*map(len, matrix)] != [maze.cols] * maze.rows or any(mark not in (0, 1) for mark in marks):
        return Fault(f"What it returns is not {_FORMS[task.answer]}")
    marked = {divmod(at, maze.cols) for at, mark in enumerate(marks) if mark}
    if walls := sorted(cell for cell in marked if not maze[cell]):
        return Fault(f"It marks the wall at {label(walls[0])}")
    only_marked = replace(maze, terrain=bytes(map(bool, marks)))
    if not (longest := shortest_route(only_marked, task.moves)):
        reason = "" if best else "; this maze has no path"
        return Fault(f"The cells that it marks do not lead from the start to the goal{reason}")
    try:
        for route in every_route(only_marked, task.moves, MOST_STEPS):
            longest = max(longest, route, key=len)
            if len(longest) == len(marked):
                return _judge_length(task, len(marked), best)
    except TooManyRoutes:  # they join the start to the goal, and the doubt is ours
        return _judge_length(task, len(marked), best)
    return Fault(f"It marks {label(min(marked - set(longest)))}, which is not on its path")
