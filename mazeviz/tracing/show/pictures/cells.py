"""What the pictures of variables share."""

from collections.abc import Iterable, Sequence

from mazeviz.drawing.picture import CellPicture, Key, Picture, Position, Shape, Square, State

ROOMY = 20  # An array this long may be mostly padding.
WIDEST_CELL = 9
EMPTY = Square(State.BLANK, " ")
CHANGED, LATEST = Key(State.CHOSEN, "changed", " "), Key(State.QUEUED, "just changed", " ")
TRIES = [Key(State.TRYING, "try"), Key(State.REJECTED, "rejected")]
FOUND = Key(State.FOUND, "found")


def chequered(row: int, col: int) -> State:
    return State.DARK if (row + col) % 2 else State.LIGHT


def width_of(texts: Iterable[str]) -> int:
    return min(max(map(len, texts), default=1), WIDEST_CELL) or 1


def ragged(lines: Sequence[Sequence[Square]], shape: Shape, legend: list[Key]) -> Picture:
    """A picture of lines that need not be full. It looks at the first square that just changed."""

    def cell_at(position: Position) -> Square:
        line = lines[position[0]]
        return line[position[1]] if position[1] < len(line) else EMPTY

    cells = ((row, col) for row in range(shape.rows) for col in range(len(lines[row])))
    focus = next((cell for cell in cells if cell_at(cell).state is State.QUEUED), None)
    return CellPicture(shape, legend, cell_at, focus)
