"""Guided lessons: TOML files of stops.

A teacher's own is checked whole before it starts. A bundled one is known to be right, so that it
opens at once and runs each program only as its stop comes.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mazeviz.engine.snapshot import LANGUAGES
from mazeviz.errors import MazevizError, suggestion, within

if TYPE_CHECKING:  # the player imports this module, and has to open at once
    from mazeviz.teaching.stop import Stop
    from mazeviz.tracing.show.search import TracedProgram

FOLDER = Path(__file__).parent / "lessons"


class Lesson(NamedTuple):
    title: str
    stops: tuple["Stop", ...]


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


def locate(name: str) -> Path:
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises on odd names)
        return Path(name)
    if name not in bundled():
        raise MazevizError(f"{name}: no such file or lesson. {suggestion(name, list(bundled()))}")
    return bundled()[name]


def load(
    name: str,
    language: str = LANGUAGES[0],
    may_run: Callable[[Sequence["TracedProgram"]], bool] = lambda programs: False,
) -> Lesson:
    """A file or a bundled lesson. Programs of its own run only if `may_run` agrees to them all."""
    from mazeviz.teaching.toml_file import read_toml

    path = locate(name)
    document = read_toml(path)
    with within(f"{path.name}: "):
        lesson = _read(document, path)
        programs = [stop.subject.program for stop in lesson.stops if stop.subject.program]
        if programs and not may_run(programs):
            raise MazevizError("its programs were not run. If you trust them, add --yes.")
        for number, stop in enumerate(() if path.parent == FOLDER else lesson.stops, 1):
            with within(f"stop {number}, "):
                stop.cue(stop.language or language)
    return lesson


def _read(document: dict[str, object], path: Path) -> Lesson:
    from mazeviz.teaching.stop import Stop

    for key in document.keys() - {"title", "stop"}:
        raise MazevizError(f"unknown key '{key}' above the first [[stop]]. Only title goes there.")
    title, tables = document.get("title", path.stem), document.get("stop")
    if not isinstance(title, str):
        raise MazevizError("key 'title': expected text in quotes.")
    if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
        raise MazevizError("it has no stops. Begin each with a line [[stop]].")
    stops: list[Stop] = []
    for number, table in enumerate(tables, 1):
        with within(f"stop {number}, "):
            stops.append(Stop(table, path.parent, stops[-1] if stops else None))
    return Lesson(title, tuple(stops))
