"""How one cell is drawn, from its glyph and colours in the theme."""

from functools import lru_cache
from itertools import pairwise
from math import sin, tau

from mazeviz.drawing.picture import MUDDY, State
from mazeviz.drawing.theme import LOOKS, Colours, Theme
from mazeviz.export import font
from mazeviz.export.shapes import Box, Line, Shape, Sprite, Text, disc, square

_SIDES = (0, -1), (-1, 0), (0, 1), (1, 0)  # (x, y) for each bit of a cell's joins


@lru_cache(maxsize=4096)
def tile(
    theme: Theme,
    side: int,
    state: State,
    joins: int = 0,
    text: str = "",
    highlight: State | None = None,
    ruled: bool = True,
) -> Sprite:
    """A cell. A text takes the place of its glyph, and a highlight lies over both."""
    colours, muddy = theme.colours(state), joins & MUDDY
    paper = theme.colours(State.MUD).paper if muddy and state is State.PATH else colours.paper
    middle = side / 2
    shapes: list[Shape] = []
    if ruled and state not in (State.WALL, State.BLANK):
        shapes += Box(0, 0, side, 1, theme.panel), Box(0, 0, 1, side, theme.panel)
    if state is State.PATH:
        shapes += _path(side, joins, colours.ink)
    if highlight is not None:
        shapes += badge(middle, middle, side * (0.8 if side > 24 else 0.95), highlight, theme)
    elif text and state is State.PATH:
        shapes += (
            disc(middle, middle, side * 0.62, colours.ink),
            _label(side * 0.85, middle, text, colours.paper),
        )
    elif text and state is State.QUEUED:  # its ring still sets it apart from a visited cell
        shapes += _ring(middle, middle, side * 0.76, max(1.4, side * 0.04), colours)
        shapes.append(_label(side * 0.85, middle, text, colours.ink))
    elif len(text) == 1 and not text.isdigit():
        shapes += glyph(middle, middle, side, text, colours)
    elif text:
        shapes.append(_label(side, middle, text, colours.ink))
    elif state not in (State.WALL, State.PATH):  # their paper and line say it all
        shapes += glyph(middle, middle, side, LOOKS[state].glyph, colours)
    if muddy and state not in (State.MUD, State.PATH) and highlight is None:
        shapes += _mud_strip(theme, side)
    return Sprite(side, side, paper, tuple(shapes))


@lru_cache(maxsize=64)
def marker(theme: Theme, side: int, state: State) -> Sprite:
    """A highlight on its own: outside the maze, or over cells too small to hold one."""
    shapes = badge(side / 2, side / 2, side - 2, state, theme)
    return Sprite(side, side, theme.background, tuple(shapes))


def badge(x: float, y: float, side: float, state: State, theme: Theme) -> list[Shape]:
    colours = theme.colours(state)
    plate = square(x, y, side, colours.paper, side * 0.24)
    return [plate, *glyph(x, y, side * 1.3, LOOKS[state].glyph, colours)]


def glyph(x: float, y: float, side: float, char: str, colours: Colours) -> list[Shape]:
    """A glyph to suit a cell of that side. Those that the font lacks are made of shapes."""
    ink, reach, stroke = colours.ink, side * 0.14, max(1.4, side * 0.06)
    match char:
        case "·":
            return [disc(x, y, max(1.5, side * 0.07), ink)]
        case "•":
            return [disc(x, y, side * 0.2, ink)]
        case "○":
            return _ring(x, y, side * 0.42, stroke, colours)
        case "×":
            return [
                Line((x - reach, y - rise), (x + reach, y + rise), stroke, ink)
                for rise in (reach, -reach)
            ]
        case "╱" | "│" | "╲":
            slant, reach = ("╱│╲".index(char) - 1) * side / 2, side / 2
            return [Line((x - slant, y - reach), (x + slant, y + reach), stroke, ink)]
        case " ":
            return []
        case "~":
            return _wave(x, y, side * 0.46, stroke, ink)
    return [Text(x, y, char, round(side * 0.52), ink, "middle", font.BOLD)]


def _ring(x: float, y: float, across: float, stroke: float, colours: Colours) -> list[Shape]:
    return [disc(x, y, across, colours.ink), disc(x, y, across - 2 * stroke, colours.paper)]


def _wave(x: float, y: float, length: float, stroke: float, ink: str) -> list[Shape]:
    turns = [step / 12 - 0.5 for step in range(13)]
    points = [(x + turn * length, y + sin(turn * tau) * length / 8) for turn in turns]
    return [Line(start, end, stroke, ink) for start, end in pairwise(points)]


def _mud_strip(theme: Theme, side: int) -> list[Shape]:
    """Mud still shows under a mark, since it explains the costs."""
    mud, height = theme.colours(State.MUD), max(3, side // 4)
    strip = Box(1, side - height, side - 1, height, mud.paper)
    return [strip, *_wave(side / 2, side - height / 2, side * 0.3, max(1, side * 0.035), mud.ink)]


def _path(side: int, joins: int, ink: str) -> list[Shape]:
    middle, width = side / 2, 2 * round(side * 0.1) + side % 2  # its edges fall between pixels
    shapes: list[Shape] = [disc(middle, middle, width, ink)]
    for bit, (x, y) in enumerate(_SIDES):
        if joins >> bit & 1:
            wide, high = (middle, width) if x else (width, middle)
            left, top = middle + (x * middle - wide) / 2, middle + (y * middle - high) / 2
            shapes.append(Box(left, top, wide, high, ink))
    return shapes


def _label(side: float, middle: float, text: str, ink: str) -> Text:
    size = min(side * 0.42, side * 0.7 / font.width(text, 1, font.BOLD))
    return Text(middle, middle, text, round(size), ink, "middle", font.BOLD)
