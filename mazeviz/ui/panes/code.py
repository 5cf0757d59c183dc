"""The solver's source, with the line that yielded this event."""

import io
import keyword
import sys
import tokenize
from bisect import bisect_left
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from mazeviz import listing
from mazeviz.board import Board
from mazeviz.ui.ink import Ink, Line, fit

GUTTER = 3  # the rule, the pointer and a space
WIDEST = 60
OUTPUT_HEIGHT = 6
MOST_ROWS = 4  # for one line


def size(board: Board) -> Size:
    """The least room in which the whole listing shows."""
    width, height = _size(listing.source(board), _digits(board))
    return Size(width, height + OUTPUT_HEIGHT * _prints(board))


@lru_cache(maxsize=8)
def _size(source: str, digits: int) -> Size:
    lines = source.splitlines() or [""]
    widest = max(cell_len(_narrowed(line)) for line in lines)
    return Size(min(WIDEST, widest + GUTTER + digits), len(lines) + 1)


def lines(board: Board, area: Size, ink: Ink) -> list[Line]:
    width, height = area
    commentary = board.solver.commentary
    output = min(OUTPUT_HEIGHT, height // 4 + 1) * _prints(board)
    rows = _rendered(listing.source(board), width, _digits(board), ink)
    active = listing.active_line(board)
    room = max(0, height - 1 - output)
    # Scroll half a pane at a time, so that a loop that fits stays still.
    notch = max(1, room // 2)
    focus = bisect_left(rows, active or 0, key=lambda row: row.number)
    first = max(0, min((focus - room // 4) // notch * notch, len(rows) - room))
    shown = [row.lit if row.number == active else row.plain for row in rows[first : first + room]]
    name = board.solver.name if commentary else f"{board.solver.search.__name__}.py"
    pane = [heading(name, width, ink), *shown, *[ruled([], width, ink)] * (room - len(shown))]
    if commentary and output:
        printed = [[Segment(text, ink.text)] for text in commentary.printed(board.step, output - 1)]
        printed += [[]] * (output - 1 - len(printed))
        pane += [heading("printed", width, ink), *(ruled(line, width, ink) for line in printed)]
    return pane


def heading(title: str, width: int, ink: Ink) -> Line:
    return ruled([Segment(title, ink.accent)], width, ink)


def ruled(line: Line, width: int, ink: Ink, rule: bool = True) -> Line:
    """A line of a side pane, behind its rule."""
    return fit([Segment("│ " if rule else "  ", ink.rule), *line], width, ink.text)


def _prints(board: Board) -> bool:
    commentary = board.solver.commentary
    return bool(commentary and commentary.printed(sys.maxsize, 1))


def _digits(board: Board) -> int:
    """A student's file has line numbers, as their errors name lines."""
    commentary = board.solver.commentary
    return len(str(commentary.source.count("\n") + 1)) + 1 if commentary else 0


def _narrowed(line: str) -> str:
    return line[(len(line) - len(line.lstrip(" "))) // 2 :]


class _Row(NamedTuple):
    number: int  # of its line in the source
    plain: Line
    lit: Line  # as it looks while that line is active


@lru_cache(maxsize=8)
def _rendered(source: str, width: int, digits: int, ink: Ink) -> list[_Row]:
    """A line that is too long for the pane goes on in further rows."""
    texts = source.split("\n")[: -1 if source.endswith("\n") else None]
    room, rule = width - GUTTER - digits, Segment("│", ink.rule)
    if max(map(cell_len, texts)) > room:
        texts = [_narrowed(text) for text in texts]
    rows = []
    for number, (text, line) in enumerate(zip(texts, _highlighted(texts, ink), strict=True), 1):
        hang = min(len(text) - len(text.lstrip()) + 2, room // 3)
        for at, part in enumerate(Segment.divide(line, _breaks(text, room, hang))):
            label = " " * (digits + hang) if at else f"{number:>{digits - 1}} " * bool(digits)
            plain = [rule, Segment(f"  {label}", ink.quiet), *part]
            words = "".join(segment.text for segment in part)
            lit = [rule, Segment(f"{' ' if at else '▶'} {label}{words}", ink.active)]
            rows.append(_Row(number, fit(plain, width, ink.text), fit(lit, width, ink.active)))
    return rows


def _breaks(text: str, room: int, hang: int) -> list[int]:
    """The column at which each of a line's rows ends; the last row takes all that is left."""
    ends = [0]
    while len(ends) < MOST_ROWS and len(text) - ends[-1] > room > 0:
        space = max(text.rfind(gap, ends[-1] + room // 2, ends[-1] + room) for gap in " (")
        ends.append(space + 1 if space > 0 else ends[-1] + room)
        room -= hang * (len(ends) == 2)
    return [*(cell_len(text[:end]) for end in ends[1:]), cell_len(text) + 1]


def _highlighted(texts: list[str], ink: Ink) -> list[Line]:
    lines: list[Line] = [[] for _ in texts]
    ends = [0] * len(texts)
    # What follows a syntax error stays plain.
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO("\n".join(texts)).readline):
            (row, begin), (last_row, end) = token.start, token.end
            if row == last_row <= len(texts) and (style := _style(token, ink)):
                text, at = texts[row - 1], row - 1
                lines[at] += (
                    Segment(text[ends[at] : begin], ink.text),
                    Segment(text[begin:end], style),
                )
                ends[at] = end
    return [
        [*line, Segment(text[end:], ink.text)]
        for line, text, end in zip(lines, texts, ends, strict=True)
    ]


def _style(token: tokenize.TokenInfo, ink: Ink) -> Style | None:
    if token.type == tokenize.COMMENT:
        return ink.quiet
    if token.type == tokenize.NAME and keyword.iskeyword(token.string):
        return ink.keyword
    if token.type in (tokenize.NUMBER, tokenize.STRING) or token.string.isupper():
        return ink.constant
    return None
