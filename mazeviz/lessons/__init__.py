"""Guided lessons: TOML files of stops. A lesson is checked whole before it starts."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

import webencodings

from mazeviz.errors import MazevizError, suggestion
from mazeviz.lessons.stop import Stop, read_stop

__all__ = ["Lesson", "Stop", "bundled", "load", "locate"]

FOLDER = Path(__file__).parent
LARGEST = 1_000_000  # bytes


@dataclass(frozen=True)
class Lesson:
    title: str
    stops: tuple[Stop, ...]


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(FOLDER.glob("*.toml"))}


def locate(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    if name not in bundled():
        raise MazevizError(f"{name}: no such file or lesson. {suggestion(name, list(bundled()))}")
    return bundled()[name]


def load(name: str) -> Lesson:
    """A file or a bundled lesson."""
    path = locate(name)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
        if len(data) > LARGEST:
            raise MazevizError("a lesson is at most 1 MB.")
        return _read(tomllib.loads(webencodings.decode(data, "utf-8")[0]), path)
    except OSError as error:
        raise MazevizError(f"{path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise MazevizError(f"{path.name} is not valid TOML: {error}.") from error
    except MazevizError as error:
        raise MazevizError(f"{path.name}: {error}") from error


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
        try:
            stops.append(read_stop(table, path.parent, stops[-1] if stops else None))
        except MazevizError as error:
            raise MazevizError(f"stop {number}, {error}") from error
    return Lesson(title, tuple(stops))
