"""The listing, with its active line, and what the program has printed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import cycle
from operator import attrgetter
from typing import NamedTuple, Self

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region, Size

from mazeviz.drawing.highlight import CodeTone, highlighted
from mazeviz.engine.listing import Line, Listing
from mazeviz.text import printable
from mazeviz.ui.styles import Segments, Styles, fit, ruled
from mazeviz.ui.widgets.pane import Pane

GUTTER = 2  # the rule, or the pointer in its place, and a space
WIDEST = 60
OUTPUT_HEIGHT = 6
MOST_ROWS = 4  # for one line


class CodePane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._coloured = False  # the lexer is slow to start, so the first paint does without
        self._redraw: Callable[[], object] | None = None

    def on_mount(self) -> None:
        self.call_after_refresh(self._colour)

    def _colour(self) -> None:
        self._coloured = True
        if self._redraw:
            self._redraw()

    def draw(
        self,
        place: Region,
        listing: Listing,
        active: Line,
        output: Sequence[str] | None,
        styles: Styles,
    ) -> Self:
        self._redraw = partial(self.draw, place, listing, active, output, styles)
        width, height = place.size

        def heading(text: str) -> Segments:
            return ruled([Segment(printable(text), styles.accent)], width, styles)

        below: list[Segments] = []
        if output is not None:
            room = min(OUTPUT_HEIGHT, height // 4 + 1) - 1
            printed = [
                [Segment(printable(text), styles.text)] for text in output[::-1][:room][::-1]
            ]
            printed += [[]] * (room - len(printed))
            below = [heading("printed"), *(ruled(line, width, styles) for line in printed)]
        rows, room = _rendered(listing, width, styles, self._coloured), height - len(below)
        # The variables take the title's place, unless there is room for both.
        above = [heading(listing.title), _variables(active.variables, width, styles)]
        if room <= len(rows) + 1:
            above = above[-1:] if active.variables else above[:1]
        room = max(0, room - len(above))
        first = _first_row(rows, active.number or 0, room)
        shown = [
            r.lit if r.number == active.number else r.plain for r in rows[first : first + room]
        ]
        shown += [ruled([], width, styles)] * (room - len(shown))
        return self.show(place, [*above, *shown, *below], styles)


def _variables(text: str, width: int, styles: Styles) -> Segments:
    """The values are in a heading's colour, so that the line is not taken for code."""
    pieces = zip(re.split(r"(\w+=)", printable(text)), cycle([styles.accent, styles.quiet]))
    return ruled([Segment(piece, style) for piece, style in pieces if piece], width, styles)


@lru_cache(maxsize=8)
def size(listing: Listing, prints: bool) -> Size:
    """The least room in which the whole listing shows."""
    lines = listing.source.splitlines() or [""]
    width = max(cell_len(_narrowed(line)) for line in lines) + GUTTER + _digits(listing)
    return Size(min(WIDEST, width), len(lines) + 1 + (OUTPUT_HEIGHT if prints else 0))


def _digits(listing: Listing) -> int:
    return len(str(listing.source.count("\n") + 1)) + 1 if listing.numbered else 0


def _narrowed(line: str) -> str:
    return line[(len(line) - len(line.lstrip(" "))) // 2 :]


class _Row(NamedTuple):
    number: int  # of its line in the source
    plain: Segments
    lit: Segments  # as it looks while that line is active


def _first_row(rows: list[_Row], active: int, room: int) -> int:
    """Scroll half a pane at a time, so that a loop that fits stays still."""
    begin = bisect_left(rows, active, key=attrgetter("number"))
    end = bisect_right(rows, active, key=attrgetter("number"))
    notch = max(1, room // 2)
    first = max((begin - room // 4) // notch * notch, end - room)
    return max(0, min(first, len(rows) - room))


@lru_cache(maxsize=8)
def _rendered(listing: Listing, width: int, styles: Styles, coloured: bool) -> list[_Row]:
    """A line that is too long for the pane goes on in further rows."""
    texts = [
        printable(line.expandtabs(4)) for line in listing.source.removesuffix("\n").split("\n")
    ]
    digits = _digits(listing)
    room, rule = width - GUTTER - digits, Segment("│", styles.rule)
    if max(map(cell_len, texts)) > room:
        texts = [_narrowed(text) for text in texts]
    rows = []
    toned: Sequence[Sequence[tuple[str, CodeTone]]] = [[(text, "text")] for text in texts]
    if coloured:
        toned = highlighted("\n".join(texts), listing.language)
    for number, (text, pieces) in enumerate(zip(texts, toned, strict=True), 1):
        line = [Segment(piece, getattr(styles, tone)) for piece, tone in pieces if piece]
        hang = min(len(text) - len(text.lstrip()) + 2, room // 3)
        for at, part in enumerate(Segment.divide(line, _breaks(text, room, hang))):
            label = " " * (digits + hang) if at else f"{number:>{digits - 1}} " if digits else ""
            plain = [rule, Segment(f" {label}", styles.quiet), *part]
            words = "".join(segment.text for segment in part)
            lit = [Segment(f"{' ' if at else '▶'} {label}{words}", styles.active)]
            rows.append(
                _Row(number, fit(plain, width, styles.text), fit(lit, width, styles.active))
            )
    return rows


def _breaks(text: str, room: int, hang: int) -> list[int]:
    """The column at which each of a line's rows ends; the last row takes all that is left."""
    ends = [0]
    while len(ends) < MOST_ROWS and len(text) - ends[-1] > room > 0:
        space = max(text.rfind(gap, ends[-1] + room // 2, ends[-1] + room) for gap in " (")
        ends.append(space + 1 if space > 0 else ends[-1] + room)
        room -= hang if len(ends) == 2 else 0
    return [*(cell_len(text[:end]) for end in ends[1:]), cell_len(text) + 1]
