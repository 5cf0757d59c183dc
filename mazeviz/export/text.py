"""A board as lines of text."""

import codecs
from collections.abc import Callable, Iterator

from mazeviz import raster
from mazeviz.board import Board
from mazeviz.look import LINES, LOOKS, State, highlights, joins_along

Tint = Callable[[str, State], str]  # text, in the colours of a state

_DIGITS = {State.WALL: "0", State.PATH: "9", State.OPEN: "1", State.MUD: "1", State.QUEUED: "1"}

# A picture is built as bytes that index these glyphs: the states, the path's lines, and a space.
_GLYPHS = "".join(LOOKS[state].glyph for state in State) + LINES + " "
_AS_LINE = bytes(len(State) + sides - State.PATH if sides else 0 for sides in range(16)).ljust(256)
_REACHING_RIGHT = dict.fromkeys(LINES[8:], LINES[10]) | {"█": "█"}
_BESIDE = bytes(_GLYPHS.index(_REACHING_RIGHT.get(glyph, " ")) for glyph in _GLYPHS).ljust(256)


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
    for row in range(maze.rows):
        states = raster.cells(board, row, 0, maze.cols)
        sides = joins_along(board, grid.cell((row, 0)), maze.cols).translate(_AS_LINE)
        glyphs = (int.from_bytes(states) + int.from_bytes(sides)).to_bytes(maze.cols)
        codes = bytearray(2 * maze.cols)
        codes[0::2], codes[1::2] = glyphs, glyphs.translate(_BESIDE)
        for col, state in marked.get(row, {}).items():
            states[col] = codes[2 * col] = state
        text = codecs.charmap_decode(codes, "strict", _GLYPHS)[0]
        if tint:
            runs = raster.runs(states)
            yield "".join(
                tint(text[2 * begin : 2 * end], State(states[begin])) for begin, end in runs
            )
        else:
            yield text.rstrip()
