"""Both readings of a maze whose walls could be either symbol, for the user to choose."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size

from mazeviz.problems.maze.formats import Reading
from mazeviz.solvers import SOLVERS
from mazeviz.text import printable
from mazeviz.timeline import Timeline
from mazeviz.ui import layout
from mazeviz.ui.canvas import Piece
from mazeviz.ui.ink import Ink, paragraph
from mazeviz.ui.panes import banner
from mazeviz.ui.screens.stage import Stage
from mazeviz.ui.setup import Setup


class Readings(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,up", "point(0)", "Point at the first reading"),
        Binding("right,down", "point(1)", "Point at the second reading"),
        Binding("enter,space", "pick", "Use that reading"),
        Binding("escape", "cancel", "Cancel"),
    ]
    MOUSE = "Click a reading to use it."

    def __init__(self, setup: Setup, readings: dict[str, Reading]) -> None:
        self.readings = list(readings.items())
        timelines = [Timeline(r.maze, SOLVERS["backtrack"], 1) for r in readings.values()]
        super().__init__(setup, timelines)
        self.pointed = 0

    def pieces(self, size: Size, ink: Ink) -> list[Piece]:
        rows = layout.chrome(size, timeline=0)
        first = self.readings[0][1]
        title = banner.title(printable(first.name), first.maze.size, size.width, ink)
        asked = "Which symbol is the wall? This file reads either way. Later, w swaps them."
        keys = [("←→", "choose", f"point({1 - self.pointed})"), ("enter", "use it", "pick")]
        pieces = [
            (rows.header, [title]),
            (rows.sentence, paragraph(asked, *rows.sentence.size, ink.strong)),
            self.footer_piece(rows.footer, [*keys, ("esc", "cancel", "cancel")]),
        ]
        regions = layout.lanes(rows.body, first.maze, 2)
        for at, (lane, region) in enumerate(zip(self.lanes, regions, strict=True)):
            self.targets.append((region, f"pick({at})"))
            top, body = region.split_horizontal(min(1, region.height))
            pointer, style = ("▶", ink.active) if at == self.pointed else (" ", ink.text)
            caption = f"{pointer} {printable(self.readings[at][0])} is wall"
            pieces.append((top, paragraph(caption, *top.size, style)))
            pieces.append(self.maze_piece(lane, lane.timeline.seek(0), body, None, {}))
        return pieces

    def action_point(self, at: int) -> None:
        self.pointed = at

    def action_pick(self, at: int | None = None) -> None:
        self.dismiss(self.readings[self.pointed if at is None else at][1])

    def action_cancel(self) -> None:
        self.dismiss(None)
