"""The maze in a picture: its frame, its row and column labels, and its cells at any step."""

from collections.abc import Iterator
from itertools import count
from math import ceil

from mazeviz import raster
from mazeviz.board import Board
from mazeviz.events import Cell
from mazeviz.export import font
from mazeviz.export.shapes import Box, Mosaic, Point, Scene, Shape, Sprite, Text
from mazeviz.export.tiles import marker, tile
from mazeviz.heat import Heat
from mazeviz.look import HEAT, State, Theme, highlights, joins
from mazeviz.problems.maze.maze import MUD, Maze, Position

COMFORTABLE = 1120, 450  # the room for a small maze
LARGEST = 1760, 1040  # a large one may grow to this
LARGEST_CELL, ROOMY_CELL, NUMBERED_CELL, SMALLEST_TILE = 96, 36, 34, 14
FRAME = 3
MOST_MARKERS = 12  # more goals than this would hide a large maze
_STATES = tuple(State)


class Figure:
    """A cell is a tile with a glyph, a plain square, or part of a block, as there is room."""

    def __init__(self, maze: Maze, theme: Theme) -> None:
        self.maze, self.theme = maze, theme
        self.scale = ceil(1 / _fit(maze, LARGEST))  # cells along a block
        side = max(_fit(maze, COMFORTABLE), min(ROOMY_CELL, _fit(maze, LARGEST)))
        self.side = max(1, min(LARGEST_CELL, int(side)))  # pixels along a block
        self.tiled = self.side >= SMALLEST_TILE
        self._overview = raster.Overview(self.scale)
        self._marker_side = max(22, min(40, self.side * 3 // 4))
        self._label_size = max(15, min(22, self.side // 2))
        self._inner = self._span(maze.cols), self._span(maze.rows)
        # The margin holds the labels, and the tries of cells just outside the maze.
        label_width = ceil(font.width(str(maze.rows), self._label_size))
        self.margin = max(self._marker_side, label_width + 8) + 2 * FRAME
        self.width, self.height = (length + 2 * self.margin for length in self._inner)
        self.origin: Point = 0, 0  # where the figure lies in its picture

    def alone(self, board: Board) -> Scene:
        """A picture of nothing but the maze."""
        backdrop = Sprite(self.width, self.height, self.theme.background, tuple(self.backdrop()))
        return self.scene(backdrop, board)

    def backdrop(self) -> Iterator[Shape]:
        (left, top), (width, height) = self._corner((0, 0)), self._inner
        wall = self.theme.colours(State.WALL).paper
        yield Box(left - FRAME, top - FRAME, width + 2 * FRAME, height + 2 * FRAME, wall, FRAME)
        size, colour = self._label_size, self.theme.quiet
        for col in self._labelled(self.maze.cols, font.width(str(self.maze.cols), size) + 5):
            x, y = self._centre((-1, col))
            yield Text(x, y, str(col), size, colour, "middle")
        for row in self._labelled(self.maze.rows, size * 1.3):
            x = left - FRAME - self._marker_side // 3
            yield Text(x, self._centre((row, -1))[1], str(row), size, colour, "end")

    def scene(self, backdrop: Sprite, board: Board, heat: Heat | None = None) -> Scene:
        lit = highlights(board)
        goals_marked = len(self.maze.goals) <= MOST_MARKERS
        badges = {}
        for cell, state in sorted(lit.items(), key=lambda item: item[1] is State.HERE):  # on top
            position = board.grid.position(cell)
            too_small = not self.tiled and (goals_marked or state is not State.GOAL)
            if too_small or position not in self.maze:
                (x, y), side = self._centre(position), self._marker_side
                badges[x - side // 2, y - side // 2] = marker(self.theme, side, state)
        if self.tiled:
            return Scene(backdrop, dict(self._tiles(board, lit, heat)), badges)
        return Scene(backdrop, {self._corner((0, 0)): self._mosaic(board, lit, heat)}, badges)

    def shows_distances(self, board: Board) -> bool:
        return board.frontier is not None and self.side >= NUMBERED_CELL

    def _tiles(
        self, board: Board, lit: dict[Cell, State], heat: Heat | None
    ) -> Iterator[tuple[Point, Sprite]]:
        theme, side, ground = self.theme, self.side, board.ground
        numbered = not heat and self.shows_distances(board)
        # Most cells are nothing but their state, and a frame may have thousands.
        plain = {state: tile(theme, side, state) for state in State if state not in HEAT}
        del plain[State.PATH]
        for row in range(self.maze.rows):
            first, (left, y) = board.grid.cell((row, 0)), self._corner((row, 0))
            for col, code in enumerate(raster.cells(board, row, 0, self.maze.cols, heat)):
                cell, state = first + col, _STATES[code]
                muddy = ground[cell] == MUD
                if state in plain and not (muddy or numbered or cell in lit):
                    sprite = plain[state]
                else:
                    number = distance(board, cell) if numbered else ""
                    number = _visits(heat.visits[cell]) if heat else number
                    sides = joins(board, cell)
                    sprite = tile(theme, side, state, sides, muddy, number, lit.get(cell))
                yield (left + col * side, y), sprite

    def _mosaic(self, board: Board, lit: dict[Cell, State], heat: Heat | None) -> Mosaic:
        rows = [
            self._overview.blocks(board, row, heat)
            for row in range(ceil(self.maze.rows / self.scale))
        ]
        for cell, state in lit.items():
            row, col = position = board.grid.position(cell)
            if position in self.maze:
                rows[row // self.scale][col // self.scale] = state
        return Mosaic(rows, self.side, [self.theme.colours(state).dot for state in State])

    def _span(self, cells: int) -> int:
        return ceil(cells / self.scale) * self.side

    def _corner(self, position: Position) -> Point:
        y, x = (self.margin + index // self.scale * self.side for index in position)
        return self.origin[0] + x, self.origin[1] + y

    def _centre(self, position: Position) -> Point:
        """The middle of a cell. One just outside the maze lies in the margin."""
        beyond = FRAME + 2 + self._marker_side // 2

        def along(index: int, cells: int) -> int:
            if 0 <= index < cells:
                return index // self.scale * self.side + self.side // 2
            return -beyond if index < 0 else self._span(cells) + beyond

        left, top = self._corner((0, 0))
        return left + along(position[1], self.maze.cols), top + along(position[0], self.maze.rows)

    def _labelled(self, cells: int, room: float) -> range:
        """Every row or column if there is room, or else every 2nd, 5th, 10th, 20th…"""
        room *= 1 if self.tiled else 2
        gaps = (first * 10**power for power in count() for first in (1, 2, 5))
        return range(0, cells, next(gap for gap in gaps if gap * self.side / self.scale >= room))


def _fit(maze: Maze, room: tuple[int, int]) -> float:
    """The pixels that a cell could have."""
    return min(room[0] / maze.cols, room[1] / maze.rows)


def distance(board: Board, cell: Cell) -> str:
    """What a frontier solver orders its cells by."""
    distances, rank = board.distances(cell), board.solver.rank
    if not distances:
        return ""
    return str(rank.key(*distances)[0] if rank else distances.g)


def _visits(visits: int) -> str:
    return f"{visits // 1000}k" if visits >= 10_000 else str(visits or "")
