"""Saving a maze, and never losing edits or a file unasked."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem
from mazeviz.teaching.session import Session
from mazeviz.ui.dialogs.basic import ask, choose
from mazeviz.ui.stage import Stage


def maze_of(session: Session) -> MazeProblem:
    """For the actions that are on offer only for a maze."""
    assert isinstance(session.problem, MazeProblem)
    return session.problem


async def may_discard(stage: Stage) -> bool:
    """Whether the problem can go: it has no unsaved edits, or the user has dealt with them."""
    problem = stage.session.problem
    if not problem.unsaved:
        return True
    options = [("Save", ""), ("Discard the edits", ""), ("Cancel", "")]
    picked = await choose(stage.app, f"{problem.name} has unsaved edits", options)
    return await save(stage) if picked == "Save" else picked == "Discard the edits"


async def save(stage: Stage, rename: bool = False) -> bool:
    """Write our format: over the maze's own file if it has one, or else under a new name."""
    problem = maze_of(stage.session)
    path, force = problem.reading.path, True
    if rename or not path or not _is_own_file(problem, path):
        if not (chosen := await ask_path(stage, "Save as", free_name(_stem(problem), ".txt"))):
            return False
        path, force = chosen
    try:
        with saving.atomic(path, force) as file:
            file.write(formats.dumps(problem.maze).encode())
    except MazevizError as error:
        stage.complain(MazevizError(f"{error} Your edits are still here; S saves elsewhere."))
        return False
    reading = formats.MazeReading(problem.maze, path.name, path=path.absolute(), native=True)
    stage.session.problem = MazeProblem(reading, problem.recipe)
    aside = "" if path.suffix in (".txt", ".maze") else " in our own format; convert writes others"
    stage.session.notice = f"Saved {path}{aside}"
    return True


def _stem(problem: MazeProblem) -> str:
    if problem.reading.path:
        return str(problem.reading.path.with_suffix(""))
    return "maze" if problem.name == "untitled" else f"my-{problem.name.replace(' ', '-')}"


def _is_own_file(problem: MazeProblem, path: Path) -> bool:
    """It is in our format, and nothing has changed it since it was read."""
    if problem.reading.native:
        with suppress(MazevizError):
            as_read = problem.original or problem.maze
            return not path.exists() or formats.load(path).maze == as_read
    return False


def free_name(stem: str, suffix: str) -> str:
    names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


async def ask_path(
    stage: Stage,
    heading: str,
    suggested: str,
    check: Callable[[Path], None] = lambda path: None,
) -> tuple[Path, bool] | None:
    """A file to write, and whether the user has agreed to replace it."""

    def parse(text: str) -> Path:
        if not text.strip():
            raise MazevizError("Type a file name.")
        path = Path(os.path.expanduser(text.strip()))  # noqa: PTH111 (Path's raises on "~nobody")
        saving.check_free(path, force=True)
        check(path)
        return path

    while path := await ask(stage.app, heading, parse, suggested):
        if not os.path.lexists(path):
            return path, False
        options = [("Choose another name", ""), ("Replace it", "")]
        picked = await choose(stage.app, "That file exists", options, detail=str(path))
        if picked != "Choose another name":
            return (path, True) if picked else None
        suggested = str(path)
    return None
