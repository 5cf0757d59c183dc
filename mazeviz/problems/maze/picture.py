"""The picture of a maze with its marks.

Whole rows are combined at once, as big integers and with `bytes.translate`, because a loop over
four million cells would take a second.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from math import ceil

from mazeviz.drawing.picture import HEAT, MUDDY, Key, Picture, Position, Row, Shape, State
from mazeviz.engine import heat as heat_map
from mazeviz.engine.heat import Heat
from mazeviz.problems.maze.grid import Cell, Grid
from mazeviz.problems.maze.marks import DEAD_END, FROM_GOAL, LINK, ON_PATH, QUEUED, VISITED
from mazeviz.problems.maze.maze import MUD, OPEN, WALL

LABELS = {
    State.START: "start",
    State.GOAL: "goal",
    State.HERE: "here",
    State.PATH: "path",
    State.DEAD_END: "dead end",
    State.QUEUED: "frontier",
    State.VISITED: "visited",
    State.FROM_GOAL: "from goal",
    State.TRYING: "trying",
    State.REJECTED: "rejected",
    State.WALL: "wall",
    State.OPEN: "open",
    State.MUD: "mud",
}
_BY_FLAG = (
    (ON_PATH, State.PATH),
    (QUEUED, State.QUEUED),
    (DEAD_END, State.DEAD_END),
    (FROM_GOAL, State.FROM_GOAL),
    (VISITED, State.VISITED),
)
# A mark's link bits are not drawn as a state, so they can carry the ground instead.
_BARRIER = 6  # a block with far more wall than is usual in its maze
GROUNDS = {WALL: State.WALL, OPEN: State.OPEN, MUD: State.MUD, _BARRIER: State.CLUTTER_3}
GROUNDS |= {2: State.CLUTTER_1, 3: State.CLUTTER_2, 4: State.CLUTTER_3}


def _state(both: int, heated: bool) -> State:
    """A barrier shows through all but the path and the frontier, or the maze would wash out."""
    ground, flags = both & LINK, both & ~LINK
    if not flags or (ground == _BARRIER and (heated or not flags & (ON_PATH | QUEUED))):
        return GROUNDS.get(ground, State.OPEN)
    return HEAT[flags.bit_length() - 4] if heated else next(s for f, s in _BY_FLAG if flags & f)


def _path_table(by_link: dict[int, int]) -> bytes:
    return bytes(by_link.get(mark & LINK, 0) if mark & ON_PATH else 0 for mark in range(256))


_FLAGS = bytes(mark & ~LINK for mark in range(256))
_STATES, _HEAT_STATES = (bytes(_state(both, heat) for both in range(256)) for heat in (False, True))
_IF_MUD = bytes(MUDDY if ground == MUD else 0 for ground in range(256))
_IF_ON_PATH = _path_table(dict.fromkeys(range(LINK + 1), 0b1111))
_ENTERED_BY = _path_table({side + 1: 1 << side for side in range(4)})
_ENTERED_FROM_HERE = [_path_table({(side + 2) % 4 + 1: 1 << side}) for side in range(4)]

# By scale and row: a band of marks, and its blocks. Little changes between frames.
Bands = dict[int, dict[int, tuple[bytearray, bytes]]]


class MazePicture(Picture):
    def __init__(
        self,
        grid: Grid,
        ground: bytes | bytearray,
        marks: bytearray,
        legend: Sequence[Key],
        focus: Position,
        highlights: Mapping[Position, State],
        bands: Bands,
        heat: Heat | None = None,
    ) -> None:
        super().__init__(Shape(grid.maze.rows, grid.maze.cols), legend, focus, highlights)
        self.grid, self.ground, self.heat = grid, ground, heat
        self.marks = heat.marks if heat else marks
        self.numbers: Callable[[Cell], tuple[str, ...]] | None = self._visits if heat else None
        self._bands = bands
        self._shrunk: dict[int, bytes] = {}  # the ground, by scale

    def row(self, row: int, cols: range) -> Row:
        cells = self._cells(row, cols)
        ground, marks = self.ground[cells], self.marks[cells]
        joins = int.from_bytes(ground.translate(_IF_MUD)) | (0 if self.heat else self._path(cells))
        version = (cells.start, bytes(self.heat.visits[cells] if self.heat else marks))
        return Row(self._states(ground, marks), joins.to_bytes(len(cols)), (), version)

    def notes(self, row: int, cols: range) -> list[tuple[str, ...]]:
        if not self.numbers:
            return super().notes(row, cols)
        cells = self._cells(row, cols)
        return list(map(self.numbers, range(cells.start, cells.stop)))

    def blocks(self, row: int, scale: int) -> bytes:
        """A block shows the weightiest state in it, so that a path one cell wide never vanishes."""
        rows, cols = self.shape.rows, self.shape.cols
        if scale == 1:
            cells = self._cells(row, range(cols))
            return self._states(self.ground[cells], self.marks[cells])
        width = ceil(cols / scale)
        if scale not in self._shrunk:
            self._shrunk[scale] = _shrunk(bytes(self.ground), rows, cols, scale)
        ground = self._shrunk[scale][row * width : (row + 1) * width]
        return self._states(ground, self._merged(row, scale, width))

    def _cells(self, row: int, cols: range) -> slice:
        first = self.grid.cell((row, cols.start))
        return slice(first, first + len(cols))

    def _visits(self, cell: Cell) -> tuple[str, ...]:
        visits = self.heat.visits[cell] if self.heat else 0
        return (str(visits), heat_map.short(visits)) if visits else ()

    def _states(self, ground: bytes | bytearray, marks: bytes | bytearray) -> bytes:
        both = int.from_bytes(ground) | int.from_bytes(marks.translate(_FLAGS))
        return both.to_bytes(len(ground)).translate(_HEAT_STATES if self.heat else _STATES)

    def _path(self, cells: slice) -> int:
        """The path's sides in each cell. A side joins if either cell came through it."""

        def sides(move: int, table: bytes) -> int:
            beside = self.marks[cells.start + move : cells.stop + move]
            return int.from_bytes(beside.translate(table))

        entered = sum(map(sides, self.grid.compass, _ENTERED_FROM_HERE))
        return (sides(0, _ENTERED_BY) | entered) & sides(0, _IF_ON_PATH)

    def _merged(self, row: int, scale: int, width: int) -> bytes:
        """All the marks of each block, joined with `|`."""
        if scale not in self._bands:
            self._bands.clear()
        bands, stride = self._bands.setdefault(scale, {}), self.grid.stride
        begin = self.grid.cell((row * scale, 0))
        if row in bands and self.marks.startswith(bands[row][0], begin):
            return bands[row][1]
        band = self.marks[begin : begin + scale * stride]
        merged = 0
        for at in range(0, len(band), stride):
            merged |= int.from_bytes(band[at : at + stride - 2], "little")
        line = merged.to_bytes(width * scale, "little")
        merged = 0
        for offset in range(scale):
            merged |= int.from_bytes(line[offset::scale])
        bands[row] = band, merged.to_bytes(width)
        return bands[row][1]


@lru_cache(maxsize=2)
def _shrunk(ground: bytes, rows: int, cols: int, scale: int) -> bytes:
    """For each block, a key of GROUNDS by how much of it is wall."""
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
