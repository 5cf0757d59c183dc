"""Reading an assignment. It is checked whole, so a mistake in it is never a student's."""

import json
from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Any

from mazeviz.errors import MazevizError, suggestion, within
from mazeviz.marking.answers import MOST_STEPS
from mazeviz.marking.assignment import LARGEST_SIDE, AnswerForm, Assignment, FixedCase, MazeTask
from mazeviz.marking.routes import STEPS, TooManyRoutes, every_route, shortest_route
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import Maze
from mazeviz.teaching.toml_file import read_toml
from mazeviz.tracing.languages import LANGUAGES

VERSION = 1
MOST_POINTS = 1_000_000
PLACEHOLDERS = ["grid", "rows", "cols", "start", "goal"]

# What each key may hold: its types, and those in words.
ValueType = tuple[tuple[type, ...], str]
_TEXT: ValueType = (str,), "text in quotes"
_FLAG: ValueType = (bool,), "true or false"
_WHOLE: ValueType = (int,), "a whole number"
_NUMBER: ValueType = (int, float), "a number"
_VALUE: ValueType = (str, bool, int, float, list, dict), "text, a number, true, false or a list"
_SCORED = {"python": _TEXT, "java": _TEXT, "points": _NUMBER}
_TOP: dict[str, ValueType] = {
    "version": _WHOLE,
    "title": _TEXT,
    "recursive": _FLAG,
    "max_lines": _WHOLE,
    "case": ((list,), "tables that each begin with a line [[case]]"),
    "mazes": ((dict,), "one table that begins with a line [mazes]"),
}
_CASE = _SCORED | {
    "name": _TEXT,
    "stdin": _TEXT,
    "returns": _VALUE,
    "prints": _TEXT,
    "any_order": _FLAG,
}
_MAZES = _SCORED | {
    "answer": _TEXT,
    "wall": _WHOLE,
    "moves": _TEXT,
    "square": _FLAG,
    "largest": _WHOLE,
    "files": ((list,), 'a list such as ["week3.txt"]'),
}


def read_assignment(path: Path) -> Assignment:
    top = read_toml(path)
    with within(f"{path.name}: "):
        version = top.get("version", VERSION)
        _need(version == VERSION, "version", f"this mazeviz reads version {VERSION}. Upgrade it")
        _check_keys(top, _TOP)
        tables = top.get("case", [])
        _need(all(isinstance(table, dict) for table in tables), "case", "write [[case]] above each")
        cases = tuple(_read_case(table, number) for number, table in enumerate(tables, 1))
        with within("[mazes], "):
            mazes = _read_mazes(top["mazes"], path.parent) if "mazes" in top else None
        title, recursive = top.get("title", path.stem), top.get("recursive", False)
        max_lines = top.get("max_lines", Assignment.max_lines)
        _need(10**6 <= max_lines <= 10**10, "max_lines", "expected 1 million to 10,000 million")
        files = tuple(path.parent / maze.title for maze in mazes.files) if mazes else ()
        assignment = Assignment(title, cases, mazes, recursive, max_lines, files)
        _check_parts(assignment)
    return assignment


def _need(holds: object, key: str, otherwise: str) -> None:
    if not holds:
        raise MazevizError(f"key '{key[:40]}': {otherwise.removesuffix('.')}.".replace("?.", "?"))


def _check_keys(table: dict[str, Any], kinds: dict[str, ValueType]) -> None:
    for key, value in table.items():
        if key in _TOP and key not in kinds:
            _need(False, key, "it belongs at the top of the file, above every table")
        if key not in kinds:
            _need(False, key, f"there is no such key here. {suggestion(key[:40], list(kinds))}")
        _need(type(value) in kinds[key][0], key, f"expected {kinds[key][1]}")
    _need(0 <= table.get("points", 0) <= MOST_POINTS, "points", f"expected 0 to {MOST_POINTS:,}")


def _check_parts(assignment: Assignment) -> None:
    if not assignment.parts:
        raise MazevizError("it has nothing to mark. Add a [[case]], or [mazes].")
    languages = {language for part in assignment.parts for language in part.calls}
    names = set()
    for part in assignment.parts:
        with within(f"case '{part.name}', " if isinstance(part, FixedCase) else "[mazes], "):
            _need(part.name not in names, "name", "another case has the same name")
            names.add(part.name)
            for language in languages if part.calls else ():
                _need(language in part.calls, language, "it is missing, but another case has it")


def _read_calls(table: dict[str, Any]) -> dict[str, str]:
    return {language: table.pop(language).strip() for language in LANGUAGES if language in table}


def _check_call(language: str, call: str) -> None:
    _need(
        LANGUAGES[language].syntax.is_expression(call),
        language,
        f"this is no {language.title()} call",
    )


def _read_case(table: dict[str, Any], number: int) -> FixedCase:
    with within(f"case '{table['name']}', " if "name" in table else f"case {number}, "):
        _check_keys(table, _CASE)
        calls = _read_calls(table)
        for language, call in calls.items():
            _check_call(language, call)
        _need(calls or "stdin" in table, "python", "give a call, or stdin to run the whole program")
        _need(calls or "returns" not in table, "returns", "it needs a call. Did you mean prints?")
        _need(table.keys() & {"returns", "prints"}, "returns", "say what it returns or prints")
        try:
            json.dumps(table.get("returns"), allow_nan=False)
        except (TypeError, ValueError):
            _need(False, "returns", f"expected {_VALUE[1]}")
        case = FixedCase(calls=calls, **{"name": f"case {number}", **table})
        has_order = isinstance(case.returns, list) or case.prints is not None
        _need(has_order or not case.any_order, "any_order", "only a list or lines have an order")
        return case


def _read_mazes(table: dict[str, Any], folder: Path) -> MazeTask:
    _check_keys(table, _MAZES)
    calls = _read_calls(table)
    _need(calls, "python", 'give a call such as "find_path($grid)"')
    for language, call in calls.items():
        _check_placeholders(language, call, calls)
    answer, answers = table.pop("answer", ""), [*map(str, AnswerForm)]
    _need(answer in answers, "answer", f"say what a program returns. {suggestion(answer, answers)}")
    letters = set(table.pop("moves", "UDLR").upper())
    _need({"D", "R"} <= letters <= set(STEPS), "moves", "expected D and R, with U or L if allowed")
    _need(table.get("wall", 1) in (0, 1), "wall", "expected 0 or 1")
    _need(4 <= table.get("largest", 4) <= LARGEST_SIDE, "largest", f"expected 4 to {LARGEST_SIDE}")
    names = table.pop("files", [])
    _need(all(isinstance(name, str) for name in names), "files", "expected names in quotes")
    moves = tuple(step for letter, step in STEPS.items() if letter in letters)
    task = MazeTask(calls, AnswerForm(answer), moves=moves, **table)
    with within("key 'files': "):
        return replace(task, files=tuple(_read_maze(folder, name, task) for name in names))


def _check_placeholders(language: str, call: str, calls: dict[str, str]) -> None:
    used = Template(call).get_identifiers()
    for name in used:
        _need(name in PLACEHOLDERS, language, f"${name}? {suggestion(name, PLACEHOLDERS)}")
    _need("grid" in used, language, "the call needs $grid")
    for end in "start", "goal":
        elsewhere = any(end in Template(other).get_identifiers() for other in calls.values())
        _need(
            end in used or not elsewhere, language, f"the other call has ${end}, so this needs it"
        )
    numbers = {"grid": "grid", "rows": "1", "cols": "1", "start": "0, 0", "goal": "0, 0"}
    _check_call(language, Template(call).safe_substitute(numbers))


def _read_maze(folder: Path, name: str, task: MazeTask) -> Maze:
    source = name if name in formats.bundled_names() and not (folder / name).exists() else None
    path = source or folder.absolute() / name
    try:  # a file of 0s and 1s has the assignment's wall
        maze = formats.load(path, formats.Hints(walls=(str(task.wall),))).maze
    except MazevizError:
        maze = formats.load(path).maze
    if len(maze.goals) > 1:
        maze = replace(maze, goals=tuple(shortest_route(maze, task.moves)[-1:]) or maze.goals[:1])
    if misfit := task.misfit(maze):
        raise MazevizError(f"{name}: {misfit}.")
    try:
        if task.answer is AnswerForm.ALL_DIRECTIONS:
            sum(1 for _ in every_route(maze, task.moves, MOST_STEPS))
    except TooManyRoutes:
        raise MazevizError(f"{name}: it has too many routes to list. Add some walls.") from None
    return replace(maze, title=name)
