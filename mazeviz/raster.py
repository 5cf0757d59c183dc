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
from mazeviz.marks import LINK
from mazeviz.maze import MUD, OPEN, WALL

# A mark's link bits are not drawn here, so they can carry the ground instead.
_GROUNDS = (
    State.WALL,
    State.OPEN,
    State.CLUTTER_1,
    State.CLUTTER_2,
    State.CLUTTER_3,
    State.MUD,
)
assert [_GROUNDS[ground].name for ground in (WALL, OPEN, MUD)] == ["WALL", "OPEN", "MUD"]
_RUNS = re.compile(rb"(.)\1*", re.DOTALL)
_FLAGS = bytes(mark & ~LINK for mark in range(256))
_BARE = bytes(_GROUNDS[min(ground, MUD)] for ground in range(LINK + 1))
_STATES = _BARE + bytes(state_of(OPEN, both) for both in range(LINK + 1, 256))
_HEAT_STATES = _BARE + bytes(HEAT[both.bit_length() - 4] for both in range(LINK + 1, 256))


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
        self._bands: dict[int, tuple[bytearray, bytes]] = {}

    def blocks(self, board: Board, row: int, heat: Heat | None = None) -> bytearray:
        """The states of one row of blocks."""
        maze = board.grid.maze
        if self.scale == 1:
            return cells(board, row, 0, maze.cols, heat)
        width = -(-maze.cols // self.scale)
        ground = _shrunk_ground(bytes(board.ground), maze.rows, maze.cols, self.scale)
        marks = self._merged(board.grid, (heat or board).marks, row, width)
        return _combined(ground[row * width : (row + 1) * width], marks, heat)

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
    """For each block, an index into _GROUNDS by how much of it is wall."""
    from PIL import Image

    walls = ground.translate(bytes([255] + [0] * 255))
    image = Image.frombytes("L", (cols + 2, rows + 2), walls)
    shares = image.reduce(scale, (1, 1, cols + 1, rows + 1)).tobytes()
    shades = State.OPEN, State.CLUTTER_1, State.CLUTTER_2, State.CLUTTER_3, State.WALL
    levels = (0 if share == 0 else min(4, (share + 96) // 72) for share in range(256))
    return shares.translate(bytes(_GROUNDS.index(shades[level]) for level in levels))
