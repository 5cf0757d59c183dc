"""A board as lines of text."""

import re
from collections.abc import Callable, Iterator

from mazeviz import raster
from mazeviz.board import Board
from mazeviz.look import LINES, LOOKS, State, highlights, joins_along

Tint = Callable[[str, State], str]  # text, in the colours of a state

_DIGITS = {State.WALL: "0", State.PATH: "9", State.OPEN: "1", State.MUD: "1", State.QUEUED: "1"}
_PATH = re.compile(bytes([State.PATH]))


def digits(board: Board) -> Iterator[str]:
    """As the textbook prints it: 0 wall, 1 untouched, 2 dead end, 9 path."""
    table = bytes(ord(_DIGITS.get(State(min(code, max(State))), "2")) for code in range(256))
    maze = board.grid.maze
    for row in range(maze.rows):
        yield " ".join(raster.cells(board, row, 0, maze.cols).translate(table).decode())


def picture(board: Board, tint: Tint | None = None) -> Iterator[str]:
    """Two characters a cell, coloured or plain."""
    grid, maze = board.grid, board.grid.maze
    marked: dict[int, dict[int, State]] = {}
    for cell, state in highlights(board).items():
        row, col = grid.position(cell)
        marked.setdefault(row, {})[col] = state
    pairs = [LOOKS[state].glyph + ("█" if state is State.WALL else " ") for state in State]
    lines = [line + (LINES[10] if sides & 8 else " ") for sides, line in enumerate(LINES)]
    for row in range(maze.rows):
        states = raster.cells(board, row, 0, maze.cols)
        texts = [pairs[state] for state in states]
        sides = joins_along(board, grid.cell((row, 0)), maze.cols)
        for found in _PATH.finditer(states):
            texts[found.start()] = lines[sides[found.start()]]
        for col, state in marked.get(row, {}).items():
            states[col], texts[col] = state, LOOKS[state].glyph + texts[col][1]
        if tint:
            runs = raster.runs(states)
            yield "".join(tint("".join(texts[a:b]), State(states[a])) for a, b in runs)
        else:
            yield "".join(texts).rstrip()
