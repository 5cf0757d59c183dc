"""Saving a maze, and never losing edits or a file unasked."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from mazeviz import saving
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.ui.screens.dialogs import ask, choose
from mazeviz.ui.screens.stage import Stage
from mazeviz.ui.setup import Setup


async def may_discard(stage: Stage) -> bool:
    """Whether the maze can go: it has no unsaved edits, or the user has dealt with them."""
    if not stage.setup.unsaved:
        return True
    options = [("Save", ""), ("Discard the edits", ""), ("Cancel", "")]
    picked = await choose(stage.app, f"{stage.setup.reading.name} has unsaved edits", options)
    return await save(stage) if picked == "Save" else picked == "Discard the edits"


async def save(stage: Stage, rename: bool = False) -> bool:
    """Write our format: over the maze's own file if it has one, or else under a new name."""
    setup = stage.setup
    path, force = setup.reading.path, True
    if rename or not path or not _is_own_file(setup, path):
        stem = "maze" if not path and setup.reading.name == "untitled" else _stem(setup)
        if not (chosen := await ask_path(stage, "Save as", free_name(stem, ".txt"))):
            return False
        path, force = chosen
    try:
        with saving.atomic(path, force) as file:
            file.write(formats.dumps(setup.maze).encode())
    except MazevizError as error:
        stage.complain(MazevizError(f"{error} Your edits are still here; S saves elsewhere."))
        return False
    reading = formats.Reading(setup.maze, path.name, path=path.absolute(), native=True)
    stage.setup = replace(setup, reading=reading, original=None)
    aside = "" if path.suffix in (".txt", ".maze") else " in our own format; convert writes others"
    stage.notice = f"Saved {path}{aside}"
    return True


def _stem(setup: Setup) -> str:
    path, name = setup.reading.path, setup.reading.name
    return str(path.with_suffix("")) if path else f"my-{name.replace(' ', '-')}"


def _is_own_file(setup: Setup, path: Path) -> bool:
    """It is in our format, and nothing has changed it since it was read."""
    if setup.reading.native:
        with suppress(MazevizError):
            return not path.exists() or formats.load(path).maze == (setup.original or setup.maze)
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
