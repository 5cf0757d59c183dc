"""Saving a maze or some code, and never losing edits or a file unasked."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem, as_maze
from mazeviz.ui import recovery
from mazeviz.ui.dialogs.basic import ask, choose
from mazeviz.ui.recovery import Document
from mazeviz.ui.stage import Stage

if TYPE_CHECKING:
    from mazeviz.ui.draft import Draft


async def may_discard(stage: Stage, documents: Sequence[Document] | None = None) -> bool:
    """Whether these, or the problem, can go: nothing is unsaved, or the user has dealt with it."""
    leaving = [stage.session.problem] if documents is None else documents
    if not (unsaved := [each for each in leaving if each.unsaved]):
        return True
    names = ", ".join(each.name for each in unsaved)
    heading = f"{names} {'has' if len(unsaved) == 1 else 'have'} unsaved edits"
    options = [("Save", ""), ("Discard the edits", ""), ("Cancel", "")]
    if (picked := await choose(stage.app, heading, options)) != "Save":
        return picked == "Discard the edits"
    for each in unsaved:
        draft = stage.shared.drafts.get(each.origin or "")
        if not await (save_code(stage, draft) if draft is each else save(stage)):
            return False
    return True


async def offer_recovery(stage: Stage, document: Document, restore: Callable[[str], None]) -> None:
    """If a run that was cut short left edits to it behind."""
    if not (copy := stage.shared.recovery.left_behind(document.origin)):
        return
    options = [("Restore them", ""), ("Discard them", ""), ("Ask again next time", "")]
    picked = await choose(stage.app, f"Unsaved edits to {document.name} were kept", options)
    if picked == "Restore them":
        restore(recovery.read(copy))
        stage.shared.recovery.follow(stage.unsaved)
        stage.shared.recovery.flush()
    if picked in ("Restore them", "Discard them"):
        recovery.forget(copy)


async def save(stage: Stage, rename: bool = False) -> bool:
    """Write our format: over the maze's own file if it has one, or else under a new name."""
    problem = as_maze(stage.session.problem)
    own = problem.reading.path
    own = own if own and not rename and _is_own_file(problem, own) else None
    suggested = free_name(_stem(problem), ".txt")
    if not (path := await _write(stage, problem.dumps().encode(), own, suggested)):
        return False
    reading = formats.MazeReading(problem.maze, path.name, path=path.absolute(), native=True)
    stage.session.problem = MazeProblem(reading, problem.recipe)
    aside = "" if path.suffix in (".txt", ".maze") else " in our own format; convert writes others"
    stage.session.notice = f"Saved {path}{aside}"
    return True


async def save_code(stage: Stage, draft: "Draft", rename: bool = False) -> bool:
    """Over its own file, unless it has none or something else has changed that."""
    own = None if rename or draft.is_overtaken else draft.file
    heading = f"{draft.name} has changed on disk. Save as" if draft.is_overtaken else "Save as"
    like = draft.file or Path(draft.name)
    suggested = free_name(str(like.with_suffix("")), like.suffix)
    if path := await _write(stage, draft.encoded(), own, suggested, heading):
        stage.shared.drafts[draft.origin] = draft.saved_to(path)
        stage.session.notice = f"Saved {path.name if own else path}"
    return path is not None


async def _write(
    stage: Stage, data: bytes, own: Path | None, suggested: str, heading: str = "Save as"
) -> Path | None:
    """To its own file, or else to one that is asked for. Gives the file, if it was written."""
    if not (chosen := (own, True) if own else await ask_path(stage, heading, suggested)):
        return None
    try:
        with saving.atomic(*chosen) as file:
            file.write(data)
    except MazevizError as error:
        if not own:
            raise MazevizError(f"{error} Your edits are still here.") from None
        stage.complain(error)
        return await _write(stage, data, None, suggested)
    return chosen[0]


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
