"""One stop of a lesson, from its TOML table."""

import os
import re
import textwrap
from contextlib import AbstractContextManager
from pathlib import Path
from sys import maxsize
from typing import Any, NamedTuple

from mazeviz import catalog
from mazeviz.engine import jumps
from mazeviz.engine.events import UNDO
from mazeviz.engine.playback import MOST_LANES
from mazeviz.engine.problem import DEFAULT_SOLVER, Problem
from mazeviz.engine.search import LOOK_AHEAD, MOST_ANSWERS, SHORT_LIMIT, Answer, Question
from mazeviz.engine.snapshot import LANGUAGES
from mazeviz.engine.timeline import Timeline
from mazeviz.errors import MazevizError, suggestion, within
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem
from mazeviz.teaching.questions import question_at

_TEXT, _FLAG = ((str,), "text in quotes"), ((bool,), "true or false")
_MOMENT = (int, str), 'a step number or a moment such as "first undo"'
_KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "title": _TEXT,
    "text": _TEXT,
    "problem": _TEXT,
    "maze": _TEXT,
    "wall": ((str, int, list), "a symbol, or a list of them"),
    "start": _TEXT,
    "goal": _TEXT,
    "all": _FLAG,
    "solver": ((str, list), "a solver's name, or a list of them for a race"),
    "step": _MOMENT,
    "play": _FLAG,
    "code": _FLAG,
    "language": _TEXT,
    "heat": _FLAG,
    "tree": ((bool, str), 'true, false or "whole"'),
    "predict": _FLAG,
    "question": _TEXT,
    "choices": ((list,), "a list of 2 to 4 answers"),
    "answer": ((str, int), "one of the choices"),
    "reason": _TEXT,
    "then": _MOMENT,
}
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]
# A long line was broken only to fit the editor, unless the next is indented or starts an item.
_RUNS_ON = re.compile(r"(?<=[^\n]{60})\n(?!\s|[-*•] |\d{1,2}[.)] )")


class Stop(NamedTuple):
    title: str
    text: str
    problem: Problem
    solvers: tuple[str, ...]
    step: int
    question: Question | None
    play: bool  # animate the way to the step
    code: bool
    heat: bool
    tree: bool
    whole_tree: bool
    language: str | None


def _blaming(key: str) -> AbstractContextManager[None]:
    return within(f"key '{key}': ")


def read_stop(table: dict[str, Any], folder: Path, previous: Stop | None) -> Stop:
    """A stop that names no problem or solver keeps those of the one before."""
    for key, value in table.items():
        with _blaming(key):
            if key not in _KEYS:
                raise MazevizError(f"there is no such key. {suggestion(key, list(_KEYS))}")
            mistyped = key == "tree" and value not in (True, False, "whole")
            if type(value) not in _KEYS[key][0] or mistyped:
                raise MazevizError(f"expected {_KEYS[key][1]}.")
            if key == "language" and value.lower() not in LANGUAGES:
                raise MazevizError(f"expected one of: {', '.join(LANGUAGES)}.")
    _require(table, "text", "it is what the class reads")
    problem = _problem(table, folder, previous)
    with _blaming("solver"):
        searches = list(map(problem.search, _solvers(table, problem, previous)))
    timelines = [Timeline(search, search.limit(SHORT_LIMIT)) for search in searches]
    with _blaming("step"):
        step = _moment(table.get("step", 0), timelines)
    question = None
    if table.get("predict"):
        with _blaming("predict"):
            step, question = _prediction(table, timelines, step)
    elif table.keys() & {"question", "choices", "answer", "reason", "then"}:
        question = _question(table)
    if question and "then" in table:
        with _blaming("then"):
            question = question._replace(shown_at=_moment(table["then"], timelines))
    return Stop(
        _one_line(table.get("title", "")),
        _paragraphs(table["text"]),
        problem,
        tuple(search.name for search in searches),
        step,
        question,
        play=table.get("play", False),
        code=table.get("code", "language" in table),
        heat=table.get("heat", False),
        tree=bool(table.get("tree")),
        whole_tree=table.get("tree") == "whole",
        language=table["language"].lower() if "language" in table else None,
    )


def _require(table: dict[str, Any], key: str, why: str) -> None:
    if key not in table:
        raise MazevizError(f"key '{key}': it is missing; {why}.")


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _paragraphs(text: str) -> str:
    lines = textwrap.dedent(text.expandtabs(4)).split("\n")
    return _RUNS_ON.sub(" ", "\n".join(map(str.rstrip, lines)).strip("\n"))


def _problem(table: dict[str, Any], folder: Path, previous: Stop | None) -> Problem:
    """`problem` and `maze` are two words for one key."""
    key = "problem" if "problem" in table else "maze"
    if "problem" in table and "maze" in table:
        raise MazevizError("key 'maze': this stop names a problem already. Keep one of the two.")
    if not previous or table.keys() & {"wall", "start", "goal"}:
        _require(table, key, "name a bundled maze, a puzzle or a file")
    with _blaming(key):
        problem = previous.problem if previous and key not in table else _named(table, key, folder)
    with _blaming("all"):
        changes = table.get("all", problem.seeks_all) != problem.seeks_all
        return problem.seeking_all(table["all"]) if changes else problem


def _named(table: dict[str, Any], key: str, folder: Path) -> Problem:
    """A file beside the lesson, a puzzle or a bundled maze; never a file in the current folder."""
    name, wall = table[key], table.get("wall", [])
    walls = tuple(map(str, wall if isinstance(wall, list) else [wall]))
    hints = formats.Hints(walls, table.get("start"), (table["goal"],) if "goal" in table else ())
    if os.path.isfile(folder / name):  # noqa: PTH113 (Path.is_file raises on odd names)
        return catalog.load(str((folder / name).absolute()), hints)
    if catalog.is_puzzle(name):
        return catalog.puzzle(name, folder)
    if name not in formats.bundled_names():
        hint = suggestion(name, [*formats.bundled_names(), *catalog.PUZZLES])
        raise MazevizError(f"'{name}' is neither beside the lesson nor bundled. {hint}")
    return MazeProblem(formats.load_bundled(name, hints))


def _solvers(table: dict[str, Any], problem: Problem, previous: Stop | None) -> list[str]:
    inherits = previous and all(map(problem.has_solver, previous.solvers))
    named = table.get("solver", list(previous.solvers) if previous and inherits else DEFAULT_SOLVER)
    names = [str(name) for name in (named if isinstance(named, list) else [named])]
    if not 1 <= len(names) <= MOST_LANES:
        raise MazevizError(f"name 1 to {MOST_LANES} solvers.")
    if any(name.lower().endswith(".py") for name in names):
        raise MazevizError("a lesson runs no code. Name a built-in solver.")
    return names


def _moment(moment: int | str, timelines: list[Timeline]) -> int:
    """In a race, "end" is when all have finished; other moments are the first solver's."""
    words = _one_line(moment).lower()
    if words == "start":
        return 0
    if words == "end" or re.fullmatch("-?[0-9]{1,18}", words):
        wanted = maxsize if words == "end" else int(words)
        reached = max(timeline.seek(wanted).step for timeline in timelines)
        if words != "end" and reached != wanted:
            last = max(timeline.seek(maxsize).step for timeline in timelines)
            raise MazevizError(f"this search has steps 0 to {last}, not {wanted}.")
        return reached
    ordinal, _, name = words.partition(" ")
    landmarks = timelines[0].search.landmarks()
    if ordinal not in _ORDINALS or name not in landmarks:
        raise MazevizError(
            f"'{moment}' is not a moment. Use a step number, start, end, or first to fifth with "
            f"one of: {', '.join(landmarks)}."
        )
    step = 0
    for _ in range(_ORDINALS.index(ordinal) + 1):
        found = jumps.finish(jumps.find(timelines[0], landmarks[name], step))
        if found is None:
            raise MazevizError(f"{timelines[0].search.name} has no {words} here.")
        step = found
    return step


def _prediction(
    table: dict[str, Any], timelines: list[Timeline], step: int
) -> tuple[int, Question]:
    if len(timelines) > 1 or table.keys() & {"question", "choices", "answer"}:
        raise MazevizError("it needs a single solver, and no question of your own.")
    timeline, first = timelines[0], step
    if _one_line(table.get("step")).lower().endswith((" undo", " dead end")):
        first = _asked_before(timeline, step)
    for candidate in range(first, step + LOOK_AHEAD):
        if question := question_at(timeline, candidate):
            return candidate, question._replace(
                reason=_one_line(table.get("reason", question.reason))
            )
    raise MazevizError(f"nothing is decided soon after step {step}.")


def _asked_before(timeline: Timeline, step: int) -> int:
    """The question about an undo comes before it: at the latest, after the change before."""
    history = timeline.history
    if history.event(step)[0] != UNDO:
        return step
    since = range(history.step_of_change(history.changes_at(step) - 1), step)
    return next((at for at in reversed(since) if question_at(timeline, at)), step)


def _question(table: dict[str, Any]) -> Question:
    for key in "question", "choices", "answer":
        _require(table, key, "a question needs question, choices and answer")
    choices, answer = list(map(_one_line, table["choices"])), _one_line(table["answer"])
    if not 2 <= len(choices) <= MOST_ANSWERS:
        raise MazevizError(f"key 'choices': expected {_KEYS['choices'][1]}.")
    if answer not in choices:
        raise MazevizError(f"key 'answer': write out one of the choices: {', '.join(choices)}.")
    prompt, reason = _one_line(table["question"]), _one_line(table.get("reason", ""))
    return Question(prompt, tuple(map(Answer, choices)), choices.index(answer), reason)
