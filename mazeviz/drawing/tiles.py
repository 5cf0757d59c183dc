"""The characters of one cell, at each size."""

from functools import lru_cache

from mazeviz.drawing.picture import DOWN, HEAT, LEFT, MUDDY, RIGHT, UP, Shape, State
from mazeviz.drawing.theme import LINES, LOOKS

_BRAILLE_DOTS = (1, 8), (2, 16), (4, 32), (64, 128)


@lru_cache(maxsize=8192)
def tile(
    state: int, sides: int, width: int, height: int, text: str = "", notes: tuple[str, ...] = ()
) -> list[str]:
    """A glyph or a text, with the path running through it and the notes that there is room for."""
    glyph = LOOKS[State(state)].glyph
    if state in (State.WALL, State.MUD) and not (text or sides & ~MUDDY):
        return [glyph * width] * height
    x, y = (width - 1) // 2, (height - 1) // 2
    rows = [[" "] * width for _ in range(height)]
    for row in [*range(y if sides & UP else 0), *range(y + 1, height if sides & DOWN else 0)]:
        rows[row][x] = LINES[UP | DOWN]
    for col in [*range(x if sides & LEFT else 0), *range(x + 1, width if sides & RIGHT else 0)]:
        rows[y][col] = LINES[LEFT | RIGHT]
    rows[y][x] = LINES[sides & ~MUDDY] if state == State.PATH else glyph
    if sides & MUDDY and width > 1:
        rows[-1][-1] = LOOKS[State.MUD].glyph
    if text:
        _centre(rows[y], text)
    elif notes and (width > 2 or state in HEAT):
        _annotate(rows, State(state), sides, notes)
    return ["".join(row) for row in rows]


def _annotate(rows: list[list[str]], state: State, sides: int, notes: tuple[str, ...]) -> None:
    """The first note takes the middle, where the glyph can spare it. The second goes below."""
    width, middle = len(rows[0]), (len(rows) - 1) // 2
    texts = {}
    if state in HEAT:  # narrower than the cell, so that neighbours stay apart
        texts[middle] = next((note for note in notes if len(note) < width), "")
        notes = notes[:1]
    elif state in (State.VISITED, State.FROM_GOAL):
        texts[middle] = notes[0]
    elif state is State.QUEUED:
        texts[middle] = LOOKS[state].glyph + notes[0]
    notes = notes if width > 4 else notes[:1]
    if len(rows) > 1 and not sides & DOWN and (not texts or len(notes) > 1):
        texts[middle + 1] = notes[-1] if len(notes[-1]) < width else "" if texts else notes[0]
    for row, text in texts.items():
        if 0 < len(text) <= width:
            _centre(rows[row], text)


def _centre(row: list[str], text: str) -> None:
    """A text that is too wide ends in an ellipsis. A wide character fills two columns."""
    columns = text_columns(text)
    if len(columns) > len(row):
        kept = columns[: len(row) - 1]
        columns = [*kept[:-1], " ", "…"] if not columns[len(kept)] else [*kept, "…"]
    begin = (len(row) - len(columns)) // 2
    row[begin : begin + len(columns)] = columns


def text_width(text: str) -> int:
    return len(text if text.isascii() else text_columns(text))


@lru_cache(maxsize=4)
def edge_lines(shape: Shape, width: int, height: int) -> list[str]:
    """A whole picture's edges as lines of Braille, which has two by four dots to a character."""
    dots = [[0] * (shape.cols * width) for _ in range(shape.rows * height)]
    middle = 4 * ((height - 1) // 2) + 2
    for edge in shape.edges:
        (y, x), (to_y, to_x) = ((4 * r * height + middle, (2 * c + 1) * width - 1) for r, c in edge)
        length = max(abs(to_y - y), abs(to_x - x))
        for at in range(length):
            down, across = y + round((to_y - y) * at / length), x + round((to_x - x) * at / length)
            dots[down // 4][across // 2] |= _BRAILLE_DOTS[down % 4][across % 2]
    return ["".join(chr(ord("⠀") + each) if each else " " for each in line) for line in dots]


def text_columns(text: str) -> list[str]:
    """What each column of a terminal gets: nothing, for the second half of a wide character."""
    if text.isascii():
        return list(text)
    from rich.cells import split_graphemes

    spans, _ = split_graphemes(text)
    return [part for begin, end, width in spans for part in (text[begin:end], "")[:width]]
