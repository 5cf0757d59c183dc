"""The characters of one cell, at each size."""

from functools import lru_cache

from mazeviz.look import HEAT, LINES, LOOKS, State

UP, LEFT, DOWN, RIGHT, MUDDY = 1, 2, 4, 8, 16


@lru_cache(maxsize=8192)
def tile(state: int, sides: int, width: int, height: int, notes: tuple[str, ...] = ()) -> list[str]:
    """A glyph with the path running through it, and as many of the notes as there is room for."""
    glyph = LOOKS[State(state)].glyph
    if state in (State.WALL, State.MUD) and not sides & ~MUDDY:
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
    if notes:
        _annotate(rows, State(state), sides, notes)
    return ["".join(row) for row in rows]


def _annotate(rows: list[list[str]], state: State, sides: int, notes: tuple[str, ...]) -> None:
    """The first note takes the middle, where the glyph can spare it. The second goes below."""
    width, middle = len(rows[0]), (len(rows) - 1) // 2
    texts = {}
    if state in (State.VISITED, State.FROM_GOAL, *HEAT):
        texts[middle] = notes[0]
    elif state is State.CHOICE:  # in brackets, so as not to be taken for a distance
        texts[middle] = f"[{notes[0]}]" if width >= 3 else notes[0]
    elif state is State.QUEUED:
        texts[middle] = LOOKS[state].glyph + notes[0]
    notes = notes if width > 4 else notes[:1]
    if len(rows) > 1 and not sides & DOWN and (not texts or len(notes) > 1):
        texts[middle + 1] = notes[-1] if len(notes[-1]) < width else notes[0] * (not texts)
    for row, text in texts.items():
        if 0 < len(text) <= width:
            begin = (width - len(text)) // 2 if len(text) > 1 else (width - 1) // 2
            rows[row][begin : begin + len(text)] = text
