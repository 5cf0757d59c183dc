"""Every key of the current screen, from its bindings."""

from collections.abc import Iterable
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from mazeviz.ui.keys import Command
from mazeviz.ui.screens.dialogs import Dialog


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,space,enter", "close"),
        Binding("down,pagedown", "page(1)"),
        Binding("up,pageup", "page(-1)"),
    ]
    hint = "↑↓ scroll · Esc closes"

    def __init__(self, commands: list[Command], mouse: str) -> None:
        super().__init__("Keys")
        self.commands, self.mouse = commands, mouse

    def body(self) -> Iterable[Widget]:
        """In the fewest columns that fit the height, as far as the width allows."""
        width, height = self.app.size
        layouts = [self._columns(across) for across in (1, 2, 3, 4)]
        narrow = [rows for rows in layouts if rows[0].cell_length <= width - 4] or layouts[:1]
        rows = next((rows for rows in narrow if len(rows) <= height - 4), narrow[-1])
        mouse = Content(self.mouse).wrap(rows[0].cell_length)
        yield Static(Content("\n").join([*rows, *mouse]))

    def _columns(self, across: int) -> list[Content]:
        down = -(-len(self.commands) // across)
        rows = [Content()] * down
        for first in range(0, len(self.commands), down):
            column = self.commands[first : first + down]
            keys = max(cell_len(command.keys) for command in column)
            words = max(cell_len(command.description) for command in column)
            for at, command in enumerate(column):
                key = f"{' ' * bool(first)}{command.keys:>{keys}}", "bold $accent"
                rows[at] += Content.assemble(key, f" {command.description:<{words}}")
        return rows

    def action_page(self, direction: int) -> None:
        self.query_one(".box").scroll_relative(y=5 * direction, animate=False)
