"""A value or a line of output, however long."""

from collections.abc import Iterable
from itertools import islice

from rich.cells import chop_cells
from textual.widget import Widget
from textual.widgets import Log

from mazeviz.text import printable
from mazeviz.ui.dialogs.basic import Dialog

AT_ONCE = 500  # lines; any more follow while the first are read


class InFull(Dialog[None]):
    AUTO_FOCUS = "Log"
    BINDINGS = [("enter", "close")]  # noqa: RUF012 (Textual's own)
    hint = "↑↓ scroll · Esc closes"

    def __init__(self, lines: Iterable[str]) -> None:
        super().__init__("In full")
        self._lines, self._log = iter(lines), Log(auto_scroll=False)

    def body(self) -> Iterable[Widget]:
        yield self._log

    def on_mount(self) -> None:
        width, height = self.app.size
        room = max(2, min(width, 78) - 6)
        lines = list(islice(self._lines, AT_ONCE))
        self._log.write_lines(row for line in lines for row in chop_cells(printable(line), room))
        self._log.styles.height = max(1, min(self._log.line_count, height - 2))
        if lines:
            self.set_timer(0.001, self.on_mount)
