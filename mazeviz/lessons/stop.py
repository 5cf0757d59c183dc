"""One stop of a lesson, from its TOML table."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mazeviz import landmarks, quiz, solvers
from mazeviz.errors import MazevizError, suggestion
from mazeviz.playback import MOST_LANES
from mazeviz.problems.maze import formats
from mazeviz.quiz import Choice, Question
from mazeviz.solver import Solver
from mazeviz.standings import race_limit
from mazeviz.timeline import Timeline

_TEXT, _FLAG = ((str,), "text in quotes"), ((bool,), "true or false")
_MOMENT = (int, str), 'a step number or a moment such as "first undo"'
_KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "title": _TEXT,
    "text": _TEXT,
    "maze": _TEXT,
    "wall": ((str, int, list), "a symbol, or a list of them"),
    "start": _TEXT,
    "goal": _TEXT,
    "solver": ((str, list), "a solver's name, or a list of them for a race"),
    "step": _MOMENT,
    "play": _FLAG,
    "code": _FLAG,
    "heat": _FLAG,
    "predict": _FLAG,
    "question": _TEXT,
    "choices": ((list,), "a list of 2 to 4 answers"),
    "answer": ((str, int), "one of the choices"),
    "reason": _TEXT,
    "then": _MOMENT,
}
_ORDINALS = ["first", "second", "third", "fourth", "fifth"]


@dataclass(frozen=True)
class Stop:
    title: str
    text: str
    reading: formats.Reading
    solvers: tuple[Solver, ...]
    step: int
    question: Question | None
    play: bool  # animate the way to the step
    code: bool
    heat: bool


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        yield
    except MazevizError as error:
        raise MazevizError(f"key '{key}': {error}") from error


def read_stop(table: dict[str, Any], folder: Path, previous: Stop | None) -> Stop:
    """A stop that names no maze or solver keeps those of the one before."""
    for key, value in table.items():
        with _blaming(key):
            if key not in _KEYS:
                raise MazevizError(f"there is no such key. {suggestion(key, list(_KEYS))}")
            if type(value) not in _KEYS[key][0]:
                raise MazevizError(f"expected {_KEYS[key][1]}.")
    _require(table, "text", "it is what the class reads")
    if not previous or table.keys() & {"wall", "start", "goal"}:
        _require(table, "maze", "name a bundled maze or a file")
    with _blaming("maze"):
        reading = previous.reading if previous and "maze" not in table else _maze(table, folder)
    with _blaming("solver"):
        entrants = previous.solvers if previous and "solver" not in table else _solvers(table)
    timelines = [Timeline(reading.maze, solver, race_limit(reading.maze)) for solver in entrants]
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
            question = replace(question, shown_at=_moment(table["then"], timelines))
    play, code, heat = (table.get(key, False) for key in ("play", "code", "heat"))
    title, text = _flowed(table.get("title", "")), _flowed(table["text"])
    return Stop(title, text, reading, entrants, step, question, play, code, heat)


def _require(table: dict[str, Any], key: str, why: str) -> None:
    if key not in table:
        raise MazevizError(f"key '{key}': it is missing; {why}.")


def _flowed(text: object) -> str:
    return " ".join(str(text).split())


def _maze(table: dict[str, Any], folder: Path) -> formats.Reading:
    """A file beside the lesson, or a bundled maze; never one from the current folder."""
    name, wall = table["maze"], table.get("wall", [])
    walls = tuple(map(str, wall if isinstance(wall, list) else [wall]))
    goals = (table["goal"],) if "goal" in table else ()
    hints = formats.Hints(walls, table.get("start"), goals)
    if not os.path.isfile(folder / name):  # noqa: PTH113 (Path.is_file raises on odd names)
        if name not in formats.bundled_names():
            hint = suggestion(name, formats.bundled_names())
            raise MazevizError(f"'{name}' is neither beside the lesson nor bundled. {hint}")
        return formats.load_bundled(name, hints)
    return formats.load((folder / name).absolute(), hints)


def _solvers(table: dict[str, Any]) -> tuple[Solver, ...]:
    named = table.get("solver", "backtrack")
    names = [str(name) for name in (named if isinstance(named, list) else [named])]
    if not 1 <= len(names) <= MOST_LANES:
        raise MazevizError(f"name 1 to {MOST_LANES} solvers.")
    if any(name.lower().endswith(".py") for name in names):
        raise MazevizError("a lesson runs no code. Name a built-in solver.")
    return tuple(map(solvers.find, names))


def _moment(moment: int | str, timelines: list[Timeline]) -> int:
    """In a race, "end" is when all have finished; other moments are the first solver's."""
    words = _flowed(moment).lower()
    if words == "start":
        return 0
    if words == "end" or re.fullmatch("-?[0-9]{1,18}", words):
        wanted = 2**62 if words == "end" else int(words)
        reached = max(timeline.seek(wanted).step for timeline in timelines)
        if words != "end" and reached != wanted:
            last = max(timeline.seek(2**62).step for timeline in timelines)
            raise MazevizError(f"this search has steps 0 to {last}, not {wanted}.")
        return reached
    known = [f"{ordinal} {name}" for ordinal in _ORDINALS for name in landmarks.LANDMARKS]
    if words not in known:
        raise MazevizError(
            f"'{moment}' is not a moment. Use a step number, start, end, or first to fifth with "
            f"one of: {', '.join(landmarks.LANDMARKS)}."
        )
    ordinal, name = words.split(" ", 1)
    step = 0
    for _ in range(_ORDINALS.index(ordinal) + 1):
        found = landmarks.finish(landmarks.find(timelines[0], landmarks.LANDMARKS[name], step))
        if found is None:
            raise MazevizError(f"{timelines[0].solver.name} has no {words} on this maze.")
        step = found
    return step


def _prediction(
    table: dict[str, Any], timelines: list[Timeline], step: int
) -> tuple[int, Question]:
    if len(timelines) > 1 or table.keys() & {"question", "choices", "answer"}:
        raise MazevizError("it needs a single solver, and no question of your own.")
    for candidate in range(step, step + quiz.LOOK_AHEAD):
        if question := quiz.question_at(timelines[0], candidate):
            return candidate, replace(
                question, reason=_flowed(table.get("reason", question.reason))
            )
    raise MazevizError(f"nothing is decided soon after step {step}.")


def _question(table: dict[str, Any]) -> Question:
    for key in "question", "choices", "answer":
        _require(table, key, "a question needs question, choices and answer")
    choices, answer = [_flowed(choice) for choice in table["choices"]], _flowed(table["answer"])
    if not 2 <= len(choices) <= quiz.MOST_CHOICES:
        raise MazevizError(f"key 'choices': expected {_KEYS['choices'][1]}.")
    if answer not in choices:
        raise MazevizError(f"key 'answer': write out one of the choices: {', '.join(choices)}.")
    prompt, reason = _flowed(table["question"]), _flowed(table.get("reason", ""))
    return Question(prompt, tuple(map(Choice, choices)), choices.index(answer), reason)
