"""The listing beside a figure, with its active line."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from mazeviz.drawing.highlight import CodeTone, highlighted
from mazeviz.drawing.theme import Theme
from mazeviz.engine.listing import Line, Listing
from mazeviz.export import font
from mazeviz.export.shapes import Box, Element, Point, Sprite, Text
from mazeviz.text import printable

SIZE, PITCH, HEADING = 20, 27, 40  # of the letters, of the rows, and of the title above them
INDENT, NUMBERS, HANG = 20, 48, 48  # widths: before the code, of its numbers, of a wrap
NARROWEST, WIDEST, MOST_ROWS = 400, 900, 28
_WORDS = re.compile(r"\S.{0,28}(?: +|$)|\S{1,29}| +")  # between which a line may break


class CodeRow(NamedTuple):
    number: int  # of its line. One that is too long goes on in further rows.
    label: str
    pieces: tuple[tuple[float, str, CodeTone], ...]  # each with its distance from the left


class CodePanel:
    """It has room for the largest of the listings, or else scrolls."""

    def __init__(self, listings: Collection[Listing], theme: Theme) -> None:
        self.theme = theme
        self.origin: Point = 0, 0
        self._rows = {listing: list(_rows(listing)) for listing in listings}
        pieces = [piece for rows in self._rows.values() for row in rows for piece in row.pieces]
        self.width = ceil(max([NARROWEST, *(x + _width(text) for x, text, _ in pieces)])) + 12
        self._room = min(MOST_ROWS, max(map(len, self._rows.values())))
        self.height = HEADING + self._room * PITCH

    def tiles(self, listing: Listing, active: Line) -> Iterator[tuple[Point, Sprite]]:
        (x, y), rows, room = self.origin, self._rows[listing], self._room
        # Scroll half a pane at a time, so that a loop that fits stays still.
        notch = max(1, room // 2)
        focus = bisect_left(rows, active.number or 0, key=lambda row: row.number)
        first = max(0, min((focus - room // 4) // notch * notch, len(rows) - room))
        yield (x, y), heading(self.theme, self.width, f"{listing.title}    {active.variables}")
        for place in range(room):
            row = rows[first + place] if first + place < len(rows) else CodeRow(-1, "", ())
            sprite = _sprite(self.theme, self.width, row, row.number == active.number)
            yield (x, y + HEADING + place * PITCH), sprite


def _width(text: str) -> float:
    return font.width(text, SIZE, font.MONO)


def _rows(listing: Listing) -> Iterator[CodeRow]:
    lines = [
        printable(line.expandtabs(4)) for line in listing.source.removesuffix("\n").split("\n")
    ]
    margin = INDENT + (NUMBERS if listing.numbered else 0)
    for number, line in enumerate(highlighted("\n".join(lines), listing.language), 1):
        x, label = float(margin), str(number) if listing.numbered else ""
        pieces: list[tuple[float, str, CodeTone]] = []
        for text, tone in line:
            for word in _WORDS.findall(text):
                if x + _width(word.rstrip()) > WIDEST:
                    yield CodeRow(number, label, tuple(pieces))
                    x, label, pieces = min([WIDEST / 3, *(at + HANG for at, *_ in pieces)]), "", []
                pieces += [(x, word.rstrip(), tone)] if word.strip() else []
                x += _width(word)
        yield CodeRow(number, label, tuple(pieces))


@lru_cache(maxsize=64)
def heading(theme: Theme, width: int, words: str, ruled: bool = True) -> Sprite:
    words = font.cut(printable(words.strip()), SIZE, width - INDENT)
    shapes: list[Element] = [Box(0, HEADING - 8, width, 2, theme.panel)] if ruled else []
    shapes.append(Text(INDENT, 16, words, SIZE, theme.quiet))
    return Sprite(width, HEADING, theme.background, tuple(shapes))


@lru_cache(maxsize=256)
def _sprite(theme: Theme, width: int, row: CodeRow, active: bool) -> Sprite:
    y = PITCH / 2 - 1
    shapes: list[Element] = [Box(0, 0, 7, PITCH, theme.accent)] if active else []
    if row.label:
        shapes.append(Text(NUMBERS + 8, y, row.label, SIZE - 4, theme.quiet, "end", font.MONO))
    for x, text, tone in row.pieces:
        shapes.append(Text(x, y, text, SIZE, getattr(theme, tone), face=font.MONO))
    return Sprite(width, PITCH, theme.panel if active else theme.background, tuple(shapes))
