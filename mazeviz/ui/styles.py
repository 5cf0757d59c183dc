"""Styles for a theme, and small tools for lines of styled text."""

from functools import cache, lru_cache

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.content import Content

from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import Theme
from mazeviz.text import printable

Segments = list[Segment]

_REVERSED = State.HERE, State.TRYING, State.REJECTED, State.OFFERED, State.CLASH, State.FOUND
_SEE_THROUGH = State.PATH, State.VISITED, State.FROM_GOAL, State.DEAD_END
_BOLD = *_REVERSED, State.START, State.GOAL, State.PATH, State.DEAD_END, State.QUEUED, State.CHOSEN


class Styles:
    """Every style that a pane uses. Without colour, they are bold, reversed or plain."""

    def __init__(self, theme: Theme, colour: bool, ascii_only: bool) -> None:
        self.theme, self.colour, self.ascii_only = theme, colour, ascii_only
        paper, panel = theme.background, theme.panel
        self.text = self.style(theme.text, paper)
        self.strong = self.style(theme.text, paper, bold=True)
        self.quiet = self.style(theme.quiet, paper)
        self.rule = self.style(theme.colours(State.WALL).paper, paper)
        self.accent = self.style(theme.accent, paper, bold=True)
        self.keyword = self.style(theme.keyword, paper, bold=True)
        self.constant = self.style(theme.constant, paper)
        self.good, self.bad = self.verdict(True), self.verdict(False)
        self.bar = self.style(theme.text, panel)
        self.bar_strong = self.style(theme.accent, panel, bold=True)
        here = theme.colours(State.HERE)
        self.active = self.style(here.ink, here.paper, bold=True, stands_out=True)
        self.cells = [self._cell(state) for state in State]
        # Mud shows through the calmer states. Their styles follow those of `cells`.
        mud = theme.colours(State.MUD).paper
        self.cells += [self._cell(state, mud if state in _SEE_THROUGH else None) for state in State]
        self.offered = self.cells[State.OFFERED]

    @lru_cache(maxsize=1024)  # noqa: B019 (there are only a few of these)
    def style(self, ink: str, paper: str, bold: bool = False, stands_out: bool = False) -> Style:
        if self.colour:
            return Style(color=ink, bgcolor=paper, bold=bold)
        return Style(color="default", bgcolor="default", bold=bold, reverse=stands_out)

    def verdict(self, success: bool | None) -> Style:
        return self.style(self.theme.verdict(success), self.theme.background, bold=True)

    def _cell(self, state: State, paper: str | None = None) -> Style:
        if state is State.WALL and not self.colour:
            return self.text + Style(dim=True)  # or a reversed cell would look like more wall
        if state is State.CHOSEN and not self.colour:
            return self.strong + Style(underline=True)  # or a guess would look like a given
        colours = self.theme.colours(state)
        return self.style(colours.ink, paper or colours.paper, state in _BOLD, state in _REVERSED)


@cache
def styles_for(theme: Theme, colour: bool, ascii_only: bool) -> Styles:
    return Styles(theme, colour, ascii_only)


def length(line: Segments) -> int:
    return sum(cell_len(segment.text) for segment in line)


def fit(line: Segments, width: int, style: Style) -> Segments:
    """Padded to the width, or cut short with an ellipsis."""
    spare = width - length(line)
    if spare >= 0:
        return [*line, Segment(" " * spare, style)] if spare else line
    if width < 1:
        return []
    return [*Segment.adjust_line_length(line, width - 1, style), Segment("…", style)]


def spread(left: Segments, right: Segments, width: int, style: Style) -> Segments:
    """One part at each end. The left is cut short to make room, down to half the width."""
    room = width - length(right)
    return fit(left, room, style) + right if room >= width // 3 else fit(left, width, style)


def paragraph(text: str, width: int, height: int, style: Style) -> list[Segments]:
    """Anyone's text, wrapped, with a margin of one column, in at most that many lines."""
    lines = list(_wrapped(printable(text), max(2, width - 2)))
    if len(lines) > height > 0:
        lines[height - 1] = set_cell_size(lines[height - 1], max(0, width - 3)).rstrip() + "…"
    return [fit([Segment(f" {line}", style)], width, style) for line in lines[:height]]


@lru_cache(maxsize=64)
def _wrapped(text: str, width: int) -> tuple[str, ...]:
    if cell_len(text) <= width:
        return (text,)
    return tuple(line.plain.rstrip() for line in Content(text).wrap(width))


def title(left: str, right: str, width: int, styles: Styles) -> Segments:
    """A bar with anyone's text at its two ends."""
    name = Segment(f" {printable(left)}", styles.bar_strong)
    return spread([name], [Segment(f" {printable(right)} ", styles.bar)], width, styles.bar)


def ruled(line: Segments, width: int, styles: Styles, rule: bool = True) -> Segments:
    """A line of a side pane, behind its rule."""
    return fit([Segment("│ " if rule else "  ", styles.rule), *line], width, styles.text)
