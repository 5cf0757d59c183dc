"""A picture as lines of text, for a pipe or a terminal."""

import codecs
from collections.abc import Callable, Iterator

from mazeviz.drawing.picture import MUDDY, Picture, Row, Shape, State, by_row, overlaid, runs
from mazeviz.drawing.theme import LINES, LOOKS
from mazeviz.drawing.tiles import tile

Tint = Callable[[str, State], str]  # text, in the colours of a state

_DIGITS = {State.WALL: "0", State.PATH: "9", State.OPEN: "1", State.MUD: "1", State.QUEUED: "1"}

# A row is built as bytes that index these glyphs: the states, and then the path's lines.
_GLYPHS = "".join(LOOKS[state].glyph for state in State) + LINES
_PATH_TO_LINE = bytes(
    len(State) + sides % MUDDY - State.PATH if sides % MUDDY else 0 for sides in range(256)
)
_ON_PATH = bytes(255 * (state == State.PATH) for state in range(256))
_REACHING_RIGHT = dict.fromkeys(LINES[8:], LINES[10]) | {"█": "█"}
_BESIDE = bytes(_GLYPHS.index(_REACHING_RIGHT.get(glyph, " ")) for glyph in _GLYPHS).ljust(256)


def digits(picture: Picture) -> Iterator[str]:
    """As the textbook prints a maze: 0 wall, 1 untouched, 2 dead end, 9 path."""
    table = "".join(_DIGITS.get(state, "2") for state in State).encode().ljust(256)
    for row in range(picture.shape.rows):
        yield " ".join(picture.blocks(row, 1).translate(table).decode())


def lines(picture: Picture, tint: Tint | None = None) -> Iterator[str]:
    """Coloured or plain."""
    shape, highlights = picture.shape, by_row(picture.highlights)
    width, cols = max(2, shape.text_width), range(shape.cols)
    width += bool(shape.box and shape.cols > 9)  # for two digits in brackets
    margin = max((len(name) + 1 for name in shape.row_names), default=0)
    if shape.col_names:
        yield " " * margin + shape.heading(width)
    for number in range(shape.rows):
        row, lit = picture.row(number, cols), highlights.get(number, {})
        states = overlaid(row.states, lit, cols)
        if row.texts:
            text = _lettered(row._replace(states=states), shape, width, tint)
        else:
            text = glyphs = _glyphs(row, lit)
            if tint:
                stretches = ((glyphs[2 * a : 2 * b], State(states[a])) for a, b in runs(states))
                text = "".join(tint(*stretch) for stretch in stretches)
        if shape.box and number and number % shape.box == 0:
            yield "┼".join(["─" * width * shape.box_cols] * shape.box)
        name = shape.row_name(number).ljust(margin) if margin else ""
        yield (name + text).rstrip()


def _glyphs(row: Row, highlights: dict[int, State]) -> str:
    """Two characters a cell, for a whole row at once."""
    lines = int.from_bytes(row.joins.translate(_PATH_TO_LINE))
    glyphs = int.from_bytes(row.states) + (lines & int.from_bytes(row.states.translate(_ON_PATH)))
    codes = bytearray(2 * len(row.states))
    codes[0::2] = glyphs.to_bytes(len(row.states))
    codes[1::2] = codes[0::2].translate(_BESIDE)
    for col, state in highlights.items():
        if 0 <= col < len(row.states):
            codes[2 * col] = state
    return codecs.charmap_decode(codes, "strict", _GLYPHS)[0]


def _lettered(row: Row, shape: Shape, width: int, tint: Tint | None) -> str:
    cells = []
    for col, (state, joins, text) in enumerate(zip(row.states, row.joins, row.texts, strict=True)):
        if shape.box and state == State.GIVEN and not tint:  # a Sudoku's clue, and not a guess
            text = f"[{text}]"
        cell = tile(state, joins, width, 1, text)[0]
        rule = "│" if shape.box and col and col % shape.box_cols == 0 else ""
        cells.append(rule + (tint(cell, State(state)) if tint else cell))
    return "".join(cells)
