"""The solver's source, with the line that yielded this event."""

import io
import keyword
import tokenize
from contextlib import suppress
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size

from mazeviz import listing
from mazeviz.board import Board
from mazeviz.ui.ink import Ink, Line, fit

GUTTER = 3  # the rule, the pointer and a space
WIDEST = 60


def size(board: Board) -> Size:
    """The least room in which the whole listing shows."""
    return _size(listing.source(board), _digits(board))


@lru_cache(maxsize=8)
def _size(source: str, digits: int) -> Size:
    lines = source.splitlines() or [""]
    widest = max(cell_len(_narrowed(line)) for line in lines)
    return Size(min(WIDEST, widest + GUTTER + digits), len(lines) + 1)


def lines(board: Board, area: Size, ink: Ink) -> list[Line]:
    width, height = area
    commentary = board.solver.commentary
    output = min(6, height // 4 + 1) if commentary and commentary.printed(2**62, 1) else 0
    plain, lit = _rendered(listing.source(board), width, _digits(board), ink)
    active = listing.active_line(board)
    room = max(0, height - 1 - output)
    # Scroll half a pane at a time, so that a loop that fits stays still.
    notch = max(1, room // 2)
    first = max(0, min(((active or 1) - 1 - room // 4) // notch * notch, len(plain) - room))
    shown = [lit[at] if at + 1 == active else plain[at] for at in range(len(plain))[first:][:room]]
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


def _digits(board: Board) -> int:
    """A student's file has line numbers, as their errors name lines."""
    commentary = board.solver.commentary
    return len(str(commentary.source.count("\n") + 1)) + 1 if commentary else 0


def _narrowed(line: str) -> str:
    return line[(len(line) - len(line.lstrip(" "))) // 2 :]


@lru_cache(maxsize=8)
def _rendered(source: str, width: int, digits: int, ink: Ink) -> tuple[list[Line], list[Line]]:
    """Each line as it usually looks, and as it looks while active."""
    texts = source.split("\n")[: -1 if source.endswith("\n") else None]
    if max(map(cell_len, texts)) + GUTTER + digits > width:
        texts = [_narrowed(text) for text in texts]
    plain, lit = [], []
    for number, line in enumerate(_highlighted(texts, ink), 1):
        label = f"{number:>{digits - 1}} " if digits else ""
        rule = Segment("│", ink.rule)
        plain.append(fit([rule, Segment(f"  {label}", ink.quiet), *line], width, ink.text))
        lit.append(
            fit([rule, Segment(f"▶ {label}{texts[number - 1]}", ink.active)], width, ink.active)
        )
    return plain, lit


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
