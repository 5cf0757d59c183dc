"""Styles for a theme, and small tools for lines of styled text."""

from functools import cache

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from mazeviz.look import State, Theme

Line = list[Segment]

_REVERSED = State.HERE, State.TRYING, State.REJECTED, State.CHOICE
_SEE_THROUGH = State.PATH, State.VISITED, State.FROM_GOAL, State.DEAD_END
_BOLD = *_REVERSED, State.START, State.GOAL, State.PATH, State.DEAD_END, State.QUEUED


class Ink:
    """Every style that a pane uses. Without colour, they are bold, reversed or plain."""

    def __init__(self, theme: Theme, colour: bool) -> None:
        self.theme, self.colour = theme, colour
        paper, panel = theme.background, theme.panel
        self.text = self.style(theme.text, paper)
        self.strong = self.style(theme.text, paper, bold=True)
        self.quiet = self.style(theme.quiet, paper)
        self.rule = self.style(theme.colours(State.WALL).paper, paper)
        self.accent = self.style(theme.accent, paper, bold=True)
        self.keyword = self.style(theme.keyword, paper, bold=True)
        self.constant = self.style(theme.constant, paper)
        self.good = self.style(theme.good, paper, bold=True)
        self.bad = self.style(theme.bad, paper, bold=True)
        self.bar = self.style(theme.text, panel)
        self.bar_strong = self.style(theme.accent, panel, bold=True)
        here = theme.colours(State.HERE)
        self.active = self.style(here.ink, here.paper, bold=True, stands_out=True)
        self.cells = [self._cell(state) for state in State]
        # Mud shows through the calmer states. Their styles follow those of `cells`.
        mud = theme.colours(State.MUD).paper
        self.cells += [self._cell(state, mud if state in _SEE_THROUGH else None) for state in State]
        self.choice = self.cells[State.CHOICE]

    def style(self, ink: str, paper: str, bold: bool = False, stands_out: bool = False) -> Style:
        if self.colour:
            return Style(color=ink, bgcolor=paper, bold=bold)
        return Style(color="default", bgcolor="default", bold=bold, reverse=stands_out)

    def _cell(self, state: State, paper: str | None = None) -> Style:
        if state is State.WALL and not self.colour:
            return self.text + Style(dim=True)  # or a reversed cell would look like more wall
        colours = self.theme.colours(state)
        return self.style(colours.ink, paper or colours.paper, state in _BOLD, state in _REVERSED)


@cache
def ink_for(theme: Theme, colour: bool) -> Ink:
    return Ink(theme, colour)


def length(line: Line) -> int:
    return sum(cell_len(segment.text) for segment in line)


def fit(line: Line, width: int, style: Style) -> Line:
    """Padded to the width, or cut short with an ellipsis."""
    spare = width - length(line)
    if spare >= 0:
        return [*line, Segment(" " * spare, style)] if spare else line
    if width < 1:
        return []
    return [*Segment.adjust_line_length(line, width - 1, style), Segment("…", style)]


def spread(left: Line, right: Line, width: int, style: Style) -> Line:
    """One part at each end. The left is cut short to make room, down to half the width."""
    room = width - length(right)
    return fit(left, room, style) + right if room >= width // 3 else fit(left, width, style)


def wrap(text: str, width: int) -> list[str]:
    """Break at spaces, counting wide characters as two columns."""
    lines = [""]
    for word in text.split(" "):
        if cell_len(lines[-1]) + 1 + cell_len(word) <= width and lines[-1]:
            lines[-1] += " " + word
        else:
            lines[-1 if not lines[-1] else len(lines) :] = chop_cells(word, max(2, width)) or [""]
    return lines


def paragraph(text: str, width: int, height: int, style: Style) -> list[Line]:
    """Wrapped, with a margin of one column, in at most that many lines."""
    lines = wrap(text, width - 2)
    if len(lines) > height > 0:
        lines[height - 1] = set_cell_size(lines[height - 1], max(0, width - 3)).rstrip() + "…"
    return [fit([Segment(f" {line}", style)], width, style) for line in lines[:height]]
