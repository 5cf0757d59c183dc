"""A board as rows of States, one byte each: a byte a cell, or a byte for a square block of cells.

Whole rows are combined at once, as big integers and with `bytes.translate`, because a loop over
four million cells would take a second.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from mazeviz.board import Board
from mazeviz.grid import Grid
from mazeviz.heat import Heat
from mazeviz.look import HEAT, State, state_of
from mazeviz.marks import LINK, ON_PATH, QUEUED
from mazeviz.problems.maze.maze import MUD, OPEN, WALL

# A mark's link bits are not drawn here, so they can carry the ground instead.
_CLUTTER = State.CLUTTER_1, State.CLUTTER_2, State.CLUTTER_3
_BARRIER = 6  # a block with far more wall than is usual in its maze
_GROUNDS = {
    WALL: State.WALL,
    OPEN: State.OPEN,
    MUD: State.MUD,
    **dict(zip((2, 3, 4), _CLUTTER, strict=True)),
    _BARRIER: State.CLUTTER_3,
}
_RUNS = re.compile(rb"(.)\1*", re.DOTALL)
_FLAGS = bytes(mark & ~LINK for mark in range(256))


def _state(both: int, heat: bool) -> State:
    """A barrier shows through all but the path and the frontier, or the maze would wash out."""
    ground, flags = both & LINK, both & ~LINK
    if not flags or (ground == _BARRIER and (heat or not flags & (ON_PATH | QUEUED))):
        return _GROUNDS.get(ground, State.OPEN)
    return HEAT[flags.bit_length() - 4] if heat else state_of(OPEN, flags)


_STATES, _HEAT_STATES = (bytes(_state(both, heat) for both in range(256)) for heat in (False, True))


def _combined(ground: bytes | bytearray, marks: bytes | bytearray, heat: Heat | None) -> bytearray:
    both = int.from_bytes(ground) | int.from_bytes(marks.translate(_FLAGS))
    return bytearray(both.to_bytes(len(ground)).translate(_HEAT_STATES if heat else _STATES))


def cells(board: Board, row: int, left: int, right: int, heat: Heat | None = None) -> bytearray:
    """The states of part of one row. `heat` must be at the board's step."""
    begin = board.grid.cell((row, left))
    span = slice(begin, begin + right - left)
    return _combined(board.ground[span], (heat or board).marks[span], heat)


def runs(states: bytes | bytearray) -> Iterator[tuple[int, int]]:
    """Where each stretch of one state begins and ends."""
    return map(re.Match.span, _RUNS.finditer(states))


class Overview:
    """Shrinks one maze by a whole factor. A block shows the weightiest state in it, so that a path
    one cell wide never vanishes. It remembers its last answers, as little changes between frames.
    """

    def __init__(self, scale: int) -> None:
        self.scale = scale
        self._board: Board | None = None
        self._ground = b""
        self._bands: dict[int, tuple[bytearray, bytes]] = {}

    def blocks(self, board: Board, row: int, heat: Heat | None = None) -> bytearray:
        """The states of one row of blocks."""
        maze = board.grid.maze
        if self.scale == 1:
            return cells(board, row, 0, maze.cols, heat)
        width = -(-maze.cols // self.scale)
        if self._board is not board:  # ground that is being carved differs from board to board
            self._board = board
            self._ground = _shrunk_ground(bytes(board.ground), maze.rows, maze.cols, self.scale)
        marks = self._merged(board.grid, (heat or board).marks, row, width)
        return _combined(self._ground[row * width : (row + 1) * width], marks, heat)

    def _merged(self, grid: Grid, marks: bytearray, row: int, width: int) -> bytes:
        stride, scale = grid.stride, self.scale
        begin = grid.cell((row * scale, 0))
        known = self._bands.get(row)
        if known and marks.startswith(known[0], begin):
            return known[1]
        band = marks[begin : begin + scale * stride]
        merged = 0
        for at in range(0, len(band), stride):
            merged |= int.from_bytes(band[at : at + stride - 2], "little")
        line = merged.to_bytes(width * scale, "little")
        merged = 0
        for offset in range(scale):
            merged |= int.from_bytes(line[offset::scale])
        self._bands[row] = band, merged.to_bytes(width)
        return self._bands[row][1]


@lru_cache(maxsize=2)
def _shrunk_ground(ground: bytes, rows: int, cols: int, scale: int) -> bytes:
    """For each block, a key of _GROUNDS by how much of it is wall."""
    from PIL import Image

    walls = ground.translate(bytes([255] + [0] * 255))
    image = Image.frombytes("L", (cols + 2, rows + 2), walls)
    shares = image.reduce(scale, (1, 1, cols + 1, rows + 1)).tobytes()
    usual = sum(shares) / len(shares)

    def code(share: int) -> int:
        if share > 1.6 * usual + 8:
            return WALL if share > 190 else _BARRIER
        return (OPEN, 2, 3, 4, WALL)[min(4, (share + 56) // 64)]

    return shares.translate(bytes(map(code, range(256))))
