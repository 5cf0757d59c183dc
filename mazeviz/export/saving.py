"""Writing a file so that it is either whole or untouched."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from mazeviz.errors import MazevizError


class FileExists(MazevizError):
    """The file is there already, and nobody has agreed to replace it."""


def check_free(path: Path, force: bool) -> None:
    """Refuse a path that would lose someone's file. Call it early, before any long work."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise MazevizError(f"{path} is a folder. Name a file inside it.")
    if os.path.lexists(path) and not force:
        raise FileExists(f"{path} exists. Choose another name, or replace it with --force.")


@contextmanager
def atomic(path: Path, force: bool = False) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once the block has ended well."""
    check_free(path, force)
    target = Path(os.path.realpath(path))  # write through a link rather than over it
    draft = target.with_name(f".mazeviz-{os.urandom(6).hex()}.part")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise MazevizError(f"Cannot write {path}: it is read-only or not an ordinary file.")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        check_free(path, force)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        message = f"Cannot write {path}: {error.strerror or error}."
        if sys.platform == "win32" and isinstance(error, PermissionError) and error.filename2:
            message += " If another program has it open, close it there."
        raise MazevizError(message) from error
    finally:
        with suppress(OSError):
            draft.unlink()
