"""Choosing a file: by browsing, by typing its path, or by dropping it on the window."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from textual.app import App

from mazeviz.errors import MazevizError
from mazeviz.ui.screens.dialogs import ask, choose

TYPE, UP = "type a path…", "../"
MOST_LISTED = 2000

# os.path, unlike Path, answers "no" for a name that is too long or odd, and never raises.
# ruff: noqa: PTH112


async def browse(app: App[Any], heading: str, suffix: str = "") -> Path | None:
    """None means cancelled."""
    path = Path(os.curdir)
    while os.path.isdir(path):
        try:
            folder = path.resolve()
            names, detail = _listing(folder, suffix), str(folder)
        except OSError as error:
            raise MazevizError(f"Cannot open the folder {path}: {error.strerror}.") from error
        options = [(name, "") for name in (TYPE, UP, *names[:MOST_LISTED])]
        detail += f" (the first {MOST_LISTED:,})" * (len(names) > MOST_LISTED)
        picked = await choose(app, heading, options, names[0] if names else "", detail)
        if not picked:
            return None
        path = (await ask(app, "Path", _typed) or folder) if picked == TYPE else folder / picked
    return path


def _listing(folder: Path, suffix: str) -> list[str]:
    """Files first, as they are what is wanted."""
    shown = [path for path in folder.iterdir() if not path.name.startswith(".")]
    folders = {path for path in shown if os.path.isdir(path)}
    files = [path.name for path in shown if path not in folders and path.name.endswith(suffix)]
    return sorted(files, key=str.lower) + sorted((f"{f.name}/" for f in folders), key=str.lower)


def _typed(text: str) -> Path:
    if not (path := dropped(text)):
        raise MazevizError("There is no such file or folder.")
    return path


def dropped(text: str) -> Path | None:
    """The file that pasted text names, as any terminal spells it when one is dropped."""
    text = text.strip()
    if len(text) > 4096 or len(text.splitlines()) != 1:
        return None
    spellings = [text, text.strip("'\"")]
    with suppress(ValueError, OSError):
        spellings += shlex.split(text)[:1]
        if spellings[1].startswith("file:"):
            from urllib.request import url2pathname

            spellings.append(url2pathname(urlsplit(spellings[1]).path))
    paths = map(os.path.expanduser, (spelling for spelling in spellings if "\0" not in spelling))
    return next((Path(path) for path in paths if os.path.lexists(path)), None)
