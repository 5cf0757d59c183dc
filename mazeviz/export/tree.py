"""The search tree beside a figure: the player's own layout, with real lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from mazeviz.drawing.lettering import BOX_LINES, DOWN, LEFT, RIGHT, UP, Lettering, Tone
from mazeviz.drawing.picture import State
from mazeviz.drawing.theme import Theme
from mazeviz.drawing.tiles import text_columns
from mazeviz.drawing.tree import Fate
from mazeviz.export import font
from mazeviz.export.code import HEADING, INDENT, heading
from mazeviz.export.shapes import Box, Element, Layers, Point, Sprite, Text

SMALLEST, LARGEST = 12, 18  # the width of a character
LETTER = 0.6  # that width, as a share of the font's size
_PARTS = re.compile(f"[^{BOX_LINES}]+| +|.")  # a word, a gap or a piece of a line
_WEIGHTS = 0, 2, 6  # of no line, a light one and a heavy one
_MEANINGS = {
    Fate.HERE: "here",
    Fate.TRYING: "trying",
    Fate.WAITING: "waiting",
    Fate.REJECTED: "rejected",
    Fate.UNDONE: "undone",
    Fate.SOLUTION: "solution",
}


class TreePanel:
    """It holds the largest of the drawings, and enlarges them if there is room to spare."""

    def __init__(self, drawings: Iterable[Lettering], theme: Theme, room: Point) -> None:
        self.theme = theme
        self.origin: Point = 0, 0
        cols, self._lines, title, marks = 1, 1, "", set[str]()
        for drawing in drawings:
            lines = str(drawing).split("\n")
            cols = max(cols, *(len(text_columns(line)) for line in lines))
            self._lines = max(self._lines, len(lines))
            title = max(title, drawing.heading, key=len)
            marks.update(*lines)
        meanings = (f"{fate.mark} {word}" for fate, word in _MEANINGS.items() if fate.mark in marks)
        self._key = "    ".join(meanings)
        fit = min(room[0] // cols, room[1] // self._lines // 2)
        self._across = max(SMALLEST, min(LARGEST, fit // 3 * 3))  # so that the size is whole
        self._down = max(2 * self._across, min(3 * self._across, room[1] // self._lines))
        words = max(font.width(text, 20) for text in (title, self._key))
        self.width = max(cols * self._across, round(words)) + 2 * INDENT
        self.height = 2 * HEADING + self._lines * self._down + 10

    def alone(self, drawing: Lettering) -> Layers:
        backdrop = Sprite(self.width, self.height, self.theme.background)
        return Layers(backdrop, dict(self.tiles(drawing)), {})

    def tiles(self, drawing: Lettering) -> Iterator[tuple[Point, Sprite]]:
        left, top = self.origin
        yield (left, top), heading(self.theme, self.width, drawing.heading)
        for y, line in enumerate(drawing.lines()[: self._lines]):
            sprite = _sprite(self.theme, tuple(line), self.width, self._across, self._down)
            yield (left, top + HEADING + y * self._down), sprite
        yield (
            (left, top + self.height - HEADING),
            heading(self.theme, self.width, self._key, ruled=False),
        )


def lettering_size(room: Point) -> Point:
    """The columns and lines that fit."""
    return room[0] // SMALLEST, room[1] // SMALLEST // 2


@lru_cache(maxsize=128)
def _sprite(
    theme: Theme, line: Sequence[tuple[str, Tone]], width: int, across: int, down: int
) -> Sprite:
    """One line of the drawing."""
    shapes: list[Element] = []
    here, x, y = theme.colours(State.HERE), INDENT, down // 2
    for stretch, tone in line:
        ink = here.ink if tone == "active" else getattr(theme, tone)
        for part in _PARTS.findall(stretch):
            room = len(text_columns(part)) * across
            if tone == "active":
                shapes.append(Box(x - 3, y - across, room + 6, 2 * across, here.paper, 5))
            if part.strip() and part in BOX_LINES:
                shapes += _edges(theme, BOX_LINES.index(part), x, across, down)
            elif part.strip():
                size = round(min(across / LETTER, room / (font.width(part, 1, font.MONO) or 1)))
                shapes.append(Text(x + room / 2, y, part, size, ink, "middle", font.MONO))
            x += room
    return Sprite(width, down, theme.background, tuple(shapes))


def _edges(theme: Theme, sides: int, left: int, across: int, down: int) -> Iterator[Box]:
    """From the middle of a character to its sides. Heavy lines lie over light ones."""
    x, y = left + across // 2, down // 2
    for weight, colour in (1, theme.quiet), (2, theme.accent):
        thick, half = _WEIGHTS[weight], _WEIGHTS[weight] // 2
        boxes = {
            UP: (x - half, 0, thick, y + half),
            DOWN: (x - half, y - half, thick, down - y + half),
            LEFT: (left, y - half, x - left + half, thick),
            RIGHT: (x - half, y - half, left + across - x + half, thick),
        }
        yield from (Box(*box, colour) for side, box in boxes.items() if sides // side % 3 == weight)
