"""The listing, with its active line."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple, Self

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region, Size

from mazeviz.drawing.highlight import CodeTone, highlighted
from mazeviz.engine.listing import Line, Listing
from mazeviz.engine.picks import Pick, Pickable
from mazeviz.text import printable
from mazeviz.ui.styles import Segments, Styles, fit, ruled
from mazeviz.ui.widgets.rows import Rows

GUTTER = 2  # the rule, or the pointer in its place, and a space
WIDEST = 60
OUTPUT_HEIGHT = 6
RUNS_WIDTH = 5
MOST_ROWS = 4  # for one line


class CodePane(Rows):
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
        styles: Styles,
        picked: int | None = None,
        runs: Mapping[int, int] | None = None,
    ) -> Self:
        """With `runs`, the margin shows how often each line runs."""
        self._redraw = partial(self.draw, place, listing, active, styles, picked, runs)
        margin = 0 if runs is None else RUNS_WIDTH
        rows = _rendered(listing, place.width - margin, styles, self._coloured)
        own = _rows_of(rows, active.number or 0)
        within = active.within or range(1, rows[-1].number + 1)
        function = range(_rows_of(rows, within[0]).start, _rows_of(rows, within[-1]).stop)
        usual = min(_first_row(own, function, place.height), max(0, len(rows) - place.height))
        about = listing.title, active.number, place.height
        shown = self.window(about, usual, _rows_of(rows, picked or 0), len(rows), place.height)
        lines, self.picks = [], {}
        for y, index in enumerate(shown):
            number, plain, lit = rows[index]
            edge, *line = lit if number == active.number else plain
            if runs is not None:
                is_first = not index or rows[index - 1].number != number
                line.insert(0, _times(runs.get(number) if is_first else None, styles))
            if number == picked:
                line = [Segment(segment.text, styles.offered) for segment in line]
            lines.append(fit([edge, *line], place.width, styles.text))
            self.picks[Region(0, y, place.width, 1)] = Pick(Pickable.LINE, number)
        lines += [ruled([], place.width, styles)] * (place.height - len(lines))
        return self.show(place, lines, styles)


def _times(number: int | None, styles: Styles) -> Segment:
    """In four characters and a sign."""
    text = "" if number is None else f"{number}×"
    for size, letter in (1000, "k"), (10**6, "M"):
        if number and number >= size:
            text = f"{number / size:.1f}"[:3].rstrip(".") + f"{letter}×"
    return Segment(text.rjust(RUNS_WIDTH), styles.quiet if number else styles.bad)


@lru_cache(maxsize=8)
def size(listing: Listing, prints: bool) -> Size:
    """The least room in which the whole listing shows."""
    lines = listing.source.splitlines() or [""]
    width = max(cell_len(_narrowed(line)) for line in lines) + GUTTER + _digits(listing)
    variables = 2 if listing.numbered else 1  # rows
    return Size(min(WIDEST, width), len(lines) + variables + (OUTPUT_HEIGHT if prints else 0))


def _digits(listing: Listing) -> int:
    return len(str(listing.source.count("\n") + 1)) + 1 if listing.numbered else 0


def _narrowed(line: str) -> str:
    return line[(len(line) - len(line.lstrip(" "))) // 2 :]


class _Row(NamedTuple):
    number: int  # of its line in the source
    plain: Segments
    lit: Segments  # as it looks while that line is active


def _rows_of(rows: list[_Row], number: int) -> range:
    key = attrgetter("number")
    return range(bisect_left(rows, number, key=key), bisect_right(rows, number, key=key))


def _first_row(active: range, function: range, room: int) -> int:
    """A function that fits stays still, and so does a loop, as it scrolls half a pane at a time."""
    notch = max(1, room // 2)
    first = function.start + (active.start - function.start - room // 4) // notch * notch
    return max(0, function.start, min(max(first, active.stop - room), function.stop - room))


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
            lit = [
                Segment(text, styles.active) for text in (" " if at else "▶", f" {label}{words}")
            ]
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
