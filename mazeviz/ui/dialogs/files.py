"""Choosing a file: by browsing, by typing its name, or by dropping it on the window."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import urlsplit

from textual import widgets
from textual.app import App
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget

from mazeviz.errors import MazevizError
from mazeviz.text import printable
from mazeviz.ui.dialogs.basic import Dialog

MOST_LISTED = 2000

# os.path, unlike Path, answers "no" for a name that is too long or odd, and never raises.
# ruff: noqa: PTH112


class Browser(Dialog[Path]):
    """One folder. Typing narrows the list, or names a path."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("pagedown", "move(10)"),
        Binding("pageup", "move(-10)"),
    ]
    hint = "Type a name or a path · Enter opens · Esc cancels"

    def __init__(self, heading: str, folder: Path, names: list[str]) -> None:
        super().__init__(heading, str(folder))
        self.folder, self.names = folder, [*names, "../"]
        self.rows: list[str] = []
        self.field = widgets.Input()
        self.options = widgets.OptionList()
        self.error = widgets.Static(markup=False, classes="error")

    def body(self) -> Iterable[Widget]:
        self.field.cursor_blink = self.options.can_focus = False
        self.options.styles.max_height = max(1, self.app.size.height - 8)
        self._narrow("")
        return self.field, self.options, self.error

    def _narrow(self, typed: str) -> None:
        """Names that begin with the text come first."""
        typed = typed.strip().lower()
        matches = [name for name in self.names if typed in name.lower()]
        self.rows = sorted(matches, key=lambda name: not name.lower().startswith(typed))
        self.options.set_options(Content(f" {printable(name)}") for name in self.rows[:MOST_LISTED])
        self.options.highlighted = 0 if self.rows else None

    def on_input_changed(self, event: widgets.Input.Changed) -> None:
        self._narrow(event.value)
        self.error.update("")

    def action_move(self, rows: int) -> None:
        if self.options.highlighted is not None:
            self.options.highlighted = max(0, self.options.highlighted + rows)

    def on_input_submitted(self, event: widgets.Input.Submitted) -> None:
        moved = self.options.highlighted  # or it is the typed name that counts
        if not moved and (path := dropped(event.value, self.folder)):
            self.dismiss(path)
        elif moved is not None and event.value.strip().lower() in self.rows[moved].lower():
            self.dismiss(self.folder / self.rows[moved])
        else:
            self.error.update("There is no such file or folder.")

    def on_option_list_option_selected(self, event: widgets.OptionList.OptionSelected) -> None:
        self.dismiss(self.folder / self.rows[event.option_index])


async def browse(app: App[Any], heading: str, suffixes: tuple[str, ...] = ("",)) -> Path | None:
    """None means cancelled."""
    path: Path | None = Path(os.curdir)
    while path and os.path.isdir(path):
        try:
            folder = path.resolve()
            names = _listing(folder, suffixes)
        except OSError as error:
            raise MazevizError(f"Cannot open the folder {path}: {error.strerror}.") from error
        path = await app.push_screen_wait(Browser(heading, folder, names))
    return path


def _listing(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    """Files first, as they are what is wanted."""
    shown = [path for path in folder.iterdir() if not path.name.startswith(".")]
    folders = {path for path in shown if os.path.isdir(path)}
    files = [path.name for path in shown if path not in folders and path.name.endswith(suffixes)]
    return sorted(files, key=str.lower) + sorted((f"{f.name}/" for f in folders), key=str.lower)


def dropped(text: str, folder: Path = Path()) -> Path | None:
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
    return next((folder / path for path in paths if path and os.path.lexists(folder / path)), None)
