"""What every pane shares: a place, lines that are repainted only if they change, and gestures."""

from collections.abc import Iterable, Sequence
from typing import Self

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from mazeviz.drawing.glyphs import to_ascii
from mazeviz.ui.styles import Segments, Styles


class _Strip(Strip):
    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        """A plain Strip would cache itself here, a cycle that only the slow collector frees."""
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


def ascii_segments(segments: Iterable[Segment]) -> Segments:
    return [Segment(to_ascii(text), style, control) for text, style, control in segments]


class Pane(Widget):
    ALLOW_SELECT = False

    class Run(Message):
        """A pane asks its screen to run an action, as a key would."""

        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.place = Region()
        self.lines: list[Segments] = []
        self._strips: list[Strip] = []
        self._trail: list[Offset] = []  # where the held button went down, and where it is now

    def show(self, place: Region, lines: Sequence[Segments], styles: Styles) -> Self:
        """Each line is as wide as the place. Those that are missing are blank."""
        if place != self.place:
            self.place, self.lines = place, [[]] * place.height
            self._strips = [Strip([])] * place.height
            self.styles.offset = place.offset
            self.styles.width, self.styles.height = place.size
        blank = [Segment(" " * place.width, styles.text)]
        lines = [*lines[: place.height], *[blank] * (place.height - len(lines))]
        changed = [y for y, line in enumerate(lines) if line != self.lines[y]]
        for y in changed:
            line = ascii_segments(lines[y]) if styles.ascii_only else lines[y]
            self._strips[y] = _Strip(line, place.width)
        self.lines = lines
        if changed and self.is_mounted:
            self.refresh(*(Region(0, y, place.width, 1) for y in changed))
        return self

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past Textual's borders, padding and filters, none of which apply."""
        strips = self._strips[crop.y : crop.bottom]
        strips += [Strip([])] * (crop.height - len(strips))
        return [
            strip
            if strip.cell_length == crop.width
            else strip.crop_extend(*crop.column_span, self.rich_style)
            for strip in strips
        ]

    def run(self, action: str, *arguments: object) -> None:
        self.post_message(
            self.Run(f"{action}({', '.join(map(repr, arguments))})" if arguments else action)
        )

    def pressed(self, point: Offset, button: int) -> None:
        """A mouse button went down."""

    def dragged(self, last: Offset, point: Offset) -> None:
        """The mouse moved with a button held."""

    def clicked(self, point: Offset) -> None:
        """The button came up where it went down."""

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._trail = [event.screen_offset - self.place.offset]
        self.pressed(self._trail[0], event.button)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        point = event.screen_offset - self.place.offset
        if self._trail and point != self._trail[-1]:
            self.dragged(self._trail[-1], point)
            self._trail[1:] = [point]

    def on_mouse_up(self) -> None:
        self.release_mouse()
        if len(self._trail) == 1:
            self.clicked(self._trail[0])
        self._trail = []

    def on_mouse_release(self) -> None:
        self._trail = []
