"""How one cell is drawn, from its glyph and colours in the theme."""

from functools import lru_cache
from itertools import pairwise
from math import ceil, sin, tau
from typing import Literal, NamedTuple

from mazeviz.drawing.picture import MUDDY, State
from mazeviz.drawing.theme import LOOKS, Colours, Theme
from mazeviz.export import font
from mazeviz.export.shapes import Box, Element, Sprite, Stroke, Text, disc, square

_SIDES = (0, -1), (-1, 0), (0, 1), (1, 0)  # (x, y) for each bit of a cell's joins
_SLOPES = {"╱": (-1, 1), "│": (0, 1), "╲": (1, 1), "─": (1, 0)}  # of a line of sight


class TileStyle(NamedTuple):
    """What the tiles of one figure have in common."""

    theme: Theme
    width: int
    side: int  # its height, which sets the size of all that is on it
    edge: Literal["ruled", "card", "none"] = "ruled"


@lru_cache(maxsize=4096)
def tile(
    style: TileStyle, state: State, joins: int = 0, text: str = "", highlight: State | None = None
) -> Sprite:
    """A cell. A text takes the place of its glyph, and a highlight lies over the path."""
    theme, width, side, edge = style
    colours, muddy, x, y = theme.colours(state), joins & MUDDY, width / 2, side / 2
    paper = theme.colours(State.MUD).paper if muddy and state is State.PATH else colours.paper
    shapes: list[Element] = []
    if edge == "card" and state is not State.BLANK:
        gap = ceil(side / 24)
        for inset, colour in (gap, theme.panel), (gap + 1, paper):
            shapes.append(Box(inset, inset, width - 2 * inset, side - 2 * inset, colour, side / 8))
        paper = theme.background
    elif edge == "ruled" and state not in (State.WALL, State.BLANK):
        shapes += Box(0, 0, width, 1, theme.panel), Box(0, 0, 1, side, theme.panel)
    if state is State.PATH or joins & ~MUDDY:
        shapes += _path(width, side, joins, theme.colours(State.PATH).ink)
        shapes += [] if state is State.PATH else [disc(x, y, side * 0.7, colours.paper)]
    if highlight is not None:
        shapes += badge(x, y, side * (0.8 if side > 24 else 0.95), highlight, theme, text)
    elif state is State.SIGHT and text in _SLOPES:
        run, rise = x * _SLOPES[text][0], y * _SLOPES[text][1]
        shapes.append(Stroke((x - run, y - rise), (x + run, y + rise), side * 0.06, colours.ink))
    elif text and state is State.BLANK:  # a label rather than a value
        shapes.append(_label(x, y, side * 0.7, text, theme.quiet, width - side * 0.7))
    elif text and state is State.PATH:
        shapes += (
            disc(x, y, side * 0.62, colours.ink),
            _label(x, y, side * 0.85, text, colours.paper),
        )
    elif text.isdigit() and state is State.QUEUED:  # its ring sets it apart from a visited cell
        shapes += _ring(x, y, side * 0.76, max(1.4, side * 0.04), colours) if width == side else []
        shapes.append(_label(x, y, side * 0.85, text, colours.ink, width - side))
    elif text:
        shapes.append(_label(x, y, side * 1.15, text, colours.ink, width - side))
    elif state not in (State.WALL, State.PATH):  # their paper and line say it all
        shapes += glyph(x, y, side, LOOKS[state].glyph, colours)
    if muddy and state not in (State.MUD, State.PATH) and highlight is None:
        shapes += _mud_strip(theme, side)
    return Sprite(width, side, paper, tuple(shapes))


@lru_cache(maxsize=64)
def marker(theme: Theme, side: int, state: State) -> Sprite:
    """A highlight on its own: outside the maze, or over cells too small to hold one."""
    shapes = badge(side / 2, side / 2, side - 2, state, theme)
    return Sprite(side, side, theme.background, tuple(shapes))


def badge(
    x: float, y: float, side: float, state: State, theme: Theme, text: str = ""
) -> list[Element]:
    colours = theme.colours(state)
    plate = square(x, y, side, colours.paper, side * 0.24)
    if text:
        return [plate, _label(x, y, side * 1.3, text, colours.ink)]
    return [plate, *glyph(x, y, side * 1.3, LOOKS[state].glyph, colours)]


def glyph(x: float, y: float, side: float, char: str, colours: Colours) -> list[Element]:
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
                Stroke((x - reach, y - rise), (x + reach, y + rise), stroke, ink)
                for rise in (reach, -reach)
            ]
        case " ":
            return []
        case "~":
            return _wave(x, y, side * 0.46, stroke, ink)
    return [Text(x, y, char, round(side * 0.52), ink, "middle", font.BOLD)]


def _ring(x: float, y: float, across: float, stroke: float, colours: Colours) -> list[Element]:
    return [disc(x, y, across, colours.ink), disc(x, y, across - 2 * stroke, colours.paper)]


def _wave(x: float, y: float, length: float, stroke: float, ink: str) -> list[Element]:
    turns = [step / 12 - 0.5 for step in range(13)]
    points = [(x + turn * length, y + sin(turn * tau) * length / 8) for turn in turns]
    return [Stroke(start, end, stroke, ink) for start, end in pairwise(points)]


def _mud_strip(theme: Theme, side: int) -> list[Element]:
    """Mud still shows under a mark, since it explains the costs."""
    mud, height = theme.colours(State.MUD), max(3, side // 4)
    strip = Box(1, side - height, side - 1, height, mud.paper)
    return [strip, *_wave(side / 2, side - height / 2, side * 0.3, max(1, side * 0.035), mud.ink)]


def _path(width: int, side: int, joins: int, ink: str) -> list[Element]:
    x, y, thick = width / 2, side / 2, 2 * round(side * 0.1) + side % 2  # edges between pixels
    shapes: list[Element] = [disc(x, y, thick, ink)]
    for bit, (right, down) in enumerate(_SIDES):
        if joins >> bit & 1:
            wide, high = (x, thick) if right else (thick, y)
            shapes.append(
                Box(x + (right * x - wide) / 2, y + (down * y - high) / 2, wide, high, ink)
            )
    return shapes


def _label(x: float, y: float, side: float, text: str, ink: str, spare: float = 0) -> Text:
    """A text to suit a cell of that side, which is wider by what is `spare`."""
    room = side * 0.7 + spare
    size = min(side * 0.42, room / (font.width(text.strip(), 1, font.BOLD) or 1))
    size = round(max(size, side * 0.2, 1))
    return Text(
        x, y, font.cut(text.strip(), size, room * 1.15, font.BOLD), size, ink, "middle", font.BOLD
    )
