"""The keys of the current screen, by what they are for."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from mazeviz.ui.dialogs.basic import Dialog
from mazeviz.ui.keys import Control, Topics

Column = list[str | Control]  # headings and their controls


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,space,enter", "close"),
        Binding("down,pagedown", "page(1)"),
        Binding("up,pageup", "page(-1)"),
    ]
    hint = "↑↓ scroll · Esc closes"

    def __init__(self, topics: Topics, mouse: str) -> None:
        super().__init__("Keys")
        self.topics, self.mouse = topics, mouse

    def body(self) -> Iterable[Widget]:
        """In columns that fit the height, or as nearly as the width allows."""
        width, height = self.app.size
        for tallest in range(min(20, max(0, height - 4)), 99):
            columns = list(map(_drawn, self._columns(tallest)))
            blanks = [Content(" " * column[0].cell_length) for column in columns]
            rows = [
                Content().join(part or blank for part, blank in zip(parts, blanks, strict=True))
                for parts in zip_longest(*columns)
            ]
            if rows[0].cell_length <= width - 2:
                break
        mouse = [line.pad_left(1) for line in Content(self.mouse).wrap(rows[0].cell_length - 1)]
        yield Static(Content("\n").join([*rows, *mouse]))

    def _columns(self, tallest: int) -> list[Column]:
        columns: list[Column] = []
        for topic, controls in self.topics.items():
            if columns and len(columns[-1]) + len(controls) + 2 <= tallest:
                columns[-1] += ["", topic, *controls]
            else:
                columns.append([topic, *controls])
        return columns

    def action_page(self, direction: int) -> None:
        self.query_one(".box").scroll_relative(y=5 * direction, animate=False)


def _drawn(column: Column) -> list[Content]:
    """Keys line up, but a long one with a short description may push on."""
    keys = min(5, max(len(entry.shown()) for entry in column if isinstance(entry, Control)))
    lines = [
        Content.assemble((f" {entry}", "bold"))
        if isinstance(entry, str)
        else Content.assemble(
            (f" {entry.shown():>{keys}}", "bold $accent"), f" {entry.description}"
        )
        for entry in column
    ]
    width = max(line.cell_length for line in lines) + 1
    return [line.pad_right(width - line.cell_length) for line in lines]
