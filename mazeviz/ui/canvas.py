"""The one widget on a stage. It repaints only the lines that change, and reports gestures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mazeviz.glyphs import to_ascii
from mazeviz.ui.ink import Line

Piece = tuple[Region, Sequence[Line]]  # lines as wide as the region, and where they go


class _Strip(Strip):
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """A plain Strip would cache itself here, a cycle that only the slow collector frees."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def ascii_segments(segments: Iterable[Segment]) -> Line:
    return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class Canvas(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Pressed(Message):
        point: Offset
        button: int

    @dataclass
    class Dragged(Message):
        origin: Offset
        last: Offset
        point: Offset

    @dataclass
    class Clicked(Message):
        """The button came up without the mouse having moved."""

        point: Offset

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self.auto_links = False
        self._ascii_only = ascii_only
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._trail: list[Offset] = []  # where the held button went down, and where it is now

    def show(self, pieces: Iterable[Piece], width: int, height: int, blank: Style) -> None:
        """Pieces must not overlap. What they leave is blank."""
        lines: list[Line] = [[] for _ in range(height)]
        ends = [0] * height
        for (x, top, span, rows), piece in sorted(pieces, key=itemgetter(0)):
            for y, line in zip(range(top, top + rows if span > 0 else top), piece, strict=False):
                if x > ends[y]:
                    lines[y].append(Segment(" " * (x - ends[y]), blank))
                lines[y] += line
                ends[y] = x + span
        for line, end in zip(lines, ends, strict=True):
            if end < width:
                line.append(Segment(" " * (width - end), blank))

        if len(self._lines) != height:
            self._lines, self._strips = [[]] * height, [Strip([])] * height
        changed = [y for y, line in enumerate(lines) if line != self._lines[y]]
        for y in changed:
            self._strips[y] = _Strip(
                ascii_segments(lines[y]) if self._ascii_only else lines[y], width
            )
        self._lines = lines
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's borders, padding and filters, none of which apply."""
        strips = self._strips[crop.y : crop.bottom]
        strips += [Strip([])] * (crop.height - len(strips))
        return [
            strip
            if strip.cell_length == crop.width
            else strip.crop_extend(*crop.column_span, Style())
            for strip in strips
        ]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._trail = [event.screen_offset]
        self.post_message(self.Pressed(event.screen_offset, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._trail and event.screen_offset != self._trail[-1]:
            self.post_message(self.Dragged(self._trail[0], self._trail[-1], event.screen_offset))
            self._trail[1:] = [event.screen_offset]

    def on_mouse_up(self) -> None:
        if len(self._trail) == 1:
            self.post_message(self.Clicked(self._trail[0]))
        self._trail = []
