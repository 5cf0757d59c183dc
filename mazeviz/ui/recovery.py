"""A copy of unsaved edits in the user's state folder, in case the app never gets to ask."""

import asyncio
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Protocol
from zlib import crc32

from platformdirs import user_state_path

from mazeviz.errors import MazevizError
from mazeviz.export import saving

DELAY = 0.5  # seconds from an edit to its copy


class Document(Protocol):
    """A maze, or some code. An edit makes a new one."""

    @property
    def name(self) -> str: ...

    @property
    def unsaved(self) -> bool: ...

    @property
    def origin(self) -> str | None:
        """What it is known by in the next run of the app."""

    def dumps(self) -> str: ...


class Recovery:
    """Each process keeps its own files, so that two windows never overwrite each other's edits."""

    def __init__(self) -> None:
        self._followed: dict[Path, Document] = {}  # by the file of its copy
        self._waiting: set[Path] = set()  # to be written
        self._token = os.urandom(4).hex()

    def follow(self, unsaved: Iterable[Document]) -> None:
        """Keep a copy of each of these, and of nothing else."""
        followed = {self._file(each.origin or ""): each for each in unsaved}
        for file in self._followed.keys() - followed.keys():
            forget(file)
        changed = {file for file, each in followed.items() if each is not self._followed.get(file)}
        if changed and not self._waiting:
            asyncio.get_running_loop().call_later(DELAY, self.flush)
        self._followed, self._waiting = followed, (self._waiting | changed) & followed.keys()

    def flush(self) -> None:
        while self._waiting:
            file = self._waiting.pop()
            with suppress(OSError, MazevizError):  # a full disk must not end the lecture
                file.parent.mkdir(parents=True, exist_ok=True)
                with saving.atomic(file, force=True) as copy:
                    copy.write(self._followed[file].dumps().encode())

    def discard(self) -> None:
        """The app is ending, and its edits are saved or not wanted."""
        for file in self._followed:
            forget(file)
        self._waiting = set()

    def left_behind(self, origin: str | None) -> Path | None:
        """The newest copy that another run made, unless there are newer edits here."""
        if origin is None or self._file(origin) in self._followed:
            return None
        try:
            return max(_folder().glob(f"{_key(origin)}-*"), key=os.path.getmtime, default=None)
        except OSError:
            return None

    def _file(self, origin: str) -> Path:
        return _folder() / f"{_key(origin)}-{self._token}.txt"


def read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        raise MazevizError(f"Cannot read {file}: {error.strerror}.") from None


def forget(file: Path) -> None:
    with suppress(OSError):
        file.unlink()


def _folder() -> Path:
    return user_state_path("mazeviz", appauthor=False) / "unsaved"


def _key(origin: str) -> str:
    return f"{crc32(origin.encode(errors='surrogateescape')):08x}"
