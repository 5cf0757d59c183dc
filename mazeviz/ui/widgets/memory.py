"""The search's memory: its call stack, queue or heap."""

from typing import Self

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual.geometry import Region

from mazeviz.engine.search import Table
from mazeviz.text import printable
from mazeviz.ui.styles import Styles, ruled
from mazeviz.ui.widgets.pane import Pane


class MemoryPane(Pane):
    def draw(self, place: Region, table: Table, styles: Styles, ordered: bool) -> Self:
        """If it is `ordered`, its first row stands out."""
        room = max(0, place.height - len(table.headings))
        shown = table.rows[: max(0, room - 1)] if table.total > room else table.rows
        rows = [(printable(name), printable(facts)) for name, facts in shown]
        column = max((cell_len(name) for name, facts in rows if facts), default=0) + 1
        lines = [
            [Segment(printable(heading), styles.quiet if at else styles.accent)]
            for at, heading in enumerate(table.headings)
        ]
        for at, (name, facts) in enumerate(rows):
            style = styles.strong if ordered and not at else styles.text
            name = set_cell_size(name, column) if facts else name
            lines.append([Segment(name, style), Segment(facts, styles.keyword)])
        if table.total > len(rows):
            lines.append([Segment(f"+{table.total - len(rows):,} more", styles.quiet)])
        lines += [[]] * (place.height - len(lines))
        lines = [ruled(line, place.width, styles, rule=place.x > 0) for line in lines]
        return self.show(place, lines, styles)
