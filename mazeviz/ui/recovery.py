"""A copy of unsaved edits in the user's state folder, in case the app never gets to ask."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from platformdirs import user_state_path

from mazeviz.engine.problem import Problem
from mazeviz.errors import MazevizError
from mazeviz.export import saving
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem

DELAY = 0.5  # seconds from an edit to its copy


class Recovery:
    """Each process keeps its own file, so that two windows never overwrite each other's edits."""

    def __init__(self) -> None:
        self._waiting: MazeProblem | None = None  # to be written
        self._followed: Problem | None = None
        self._file: Path | None = None
        self._token = os.urandom(4).hex()

    def follow(self, problem: Problem) -> None:
        """Have the copy keep up with what is on the screen."""
        if problem is self._followed:
            return
        self._followed = problem
        if not (isinstance(problem, MazeProblem) and problem.unsaved):
            return self.discard()
        if not self._waiting:
            asyncio.get_running_loop().call_later(DELAY, self.flush)
        self._waiting = problem

    def flush(self) -> None:
        if problem := self._waiting:
            file = _folder() / f"{_key(problem)}-{self._token}.txt"
            with suppress(OSError, MazevizError):  # a full disk must not end the lecture
                file.parent.mkdir(parents=True, exist_ok=True)
                with saving.atomic(file, force=True) as copy:
                    copy.write(formats.dumps(problem.maze).encode())
                self._file = file
            self._waiting = None

    def discard(self) -> None:
        """The edits are saved, or not wanted."""
        if self._file:
            forget(self._file)
        self._file = self._waiting = None

    def left_behind(self, problem: Problem) -> Path | None:
        """The newest copy that another run made of this maze."""
        if not isinstance(problem, MazeProblem) or problem.unsaved:
            return None
        try:
            copies = [file for file in _folder().glob(f"{_key(problem)}-*") if file != self._file]
            return max(copies, key=os.path.getmtime, default=None)
        except OSError:
            return None


def forget(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _folder() -> Path:
    return user_state_path("mazeviz", appauthor=False) / "unsaved"


def _key(problem: MazeProblem) -> str:
    """A pasted or generated maze cannot be opened again, so `mazeviz edit` offers its copy."""
    path, name = problem.reading.path, problem.name
    source = os.path.realpath(path) if path else name if name in formats.bundled_names() else ""
    return f"{crc32(os.fsencode(source)):08x}"
