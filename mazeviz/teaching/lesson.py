"""Guided lessons: TOML files of stops. A lesson is checked whole before it starts."""

import os
from pathlib import Path
from typing import NamedTuple

from mazeviz.errors import MazevizError, suggestion, within
from mazeviz.teaching.stop import Stop as Stop
from mazeviz.teaching.stop import read_stop

FOLDER = Path(__file__).parent / "lessons"


class Lesson(NamedTuple):
    title: str
    stops: tuple[Stop, ...]


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


def locate(name: str) -> Path:
    if os.path.isfile(name):  # noqa: PTH113 (Path.is_file raises on odd names)
        return Path(name)
    if name not in bundled():
        raise MazevizError(f"{name}: no such file or lesson. {suggestion(name, list(bundled()))}")
    return bundled()[name]


def load(name: str) -> Lesson:
    """A file or a bundled lesson."""
    from mazeviz.teaching.toml_file import read_toml

    path = locate(name)
    document = read_toml(path)
    with within(f"{path.name}: "):
        return _read(document, path)


def _read(document: dict[str, object], path: Path) -> Lesson:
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
            stops.append(read_stop(table, path.parent, stops[-1] if stops else None))
    return Lesson(title, tuple(stops))
