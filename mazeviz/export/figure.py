"""A picture as shapes: its frame, its row and column labels, and its cells at any step."""

from collections.abc import Iterator
from itertools import count
from math import ceil

from mazeviz.drawing import picture as pictures
from mazeviz.drawing.picture import LEFT, RIGHT, Key, Picture, Position, State, by_row, overlaid
from mazeviz.drawing.theme import Theme
from mazeviz.export import font
from mazeviz.export.shapes import Box, Mosaic, Point, Scene, Shape, Sprite, Text, square
from mazeviz.export.tiles import marker, tile

COMFORTABLE = 1120, 450  # the room for a small maze
LARGEST = 1760, 1040  # a large one may grow to this
LARGEST_CELL, ROOMY_CELL, NUMBERED_CELL, SMALLEST_TILE = 96, 36, 34, 14
FRAME, SWATCH = 3, 30
MOST_MARKERS = 12  # more goals than this would hide a large maze
_STATES = tuple(State)
_BADGES = State.START, State.GOAL, State.HERE, State.TRYING, State.REJECTED


class Figure:
    """A cell is a tile with a glyph, a plain square, or part of a block, as there is room."""

    def __init__(self, shape: pictures.Shape, theme: Theme) -> None:
        self.shape, self.theme = shape, theme
        self.scale = ceil(1 / _fit(shape, LARGEST))  # cells along a block
        side = max(_fit(shape, COMFORTABLE), min(ROOMY_CELL, _fit(shape, LARGEST)))
        self.side = max(1, min(LARGEST_CELL, int(side)))  # pixels along a block
        self.tiled = self.side >= SMALLEST_TILE
        self._marker_side = max(22, min(40, self.side * 3 // 4))
        self._label_size = max(15, min(22, self.side // 2))
        self._inner = self._span(shape.cols), self._span(shape.rows)
        # The margin holds the labels, and the tries of cells just outside the maze.
        names = shape.row_names or [str(shape.rows)]
        label_width = ceil(max(font.width(name, self._label_size) for name in names))
        self.margin = max(self._marker_side, label_width + 8) + 2 * FRAME
        self.width, self.height = (length + 2 * self.margin for length in self._inner)
        self.origin: Point = 0, 0  # where the figure lies in its picture

    def alone(self, picture: Picture) -> Scene:
        backdrop = Sprite(self.width, self.height, self.theme.background, tuple(self.backdrop()))
        return self.scene(backdrop, picture)

    def backdrop(self) -> Iterator[Shape]:
        (left, top), (width, height) = self._corner((0, 0)), self._inner
        wall = self.theme.colours(State.WALL).paper
        yield Box(left - FRAME, top - FRAME, width + 2 * FRAME, height + 2 * FRAME, wall, FRAME)
        size, colour = self._label_size, self.theme.quiet
        cols = self._labelled(self.shape.cols, font.width(str(self.shape.cols), size) + 5)
        for col in () if self.shape.row_names else cols:
            x, y = self._centre((-1, col))
            yield Text(x, y, str(col), size, colour, "middle")
        for row in self._labelled(self.shape.rows, size * 1.3):
            x = left - FRAME - self._marker_side // 3
            yield Text(x, self._centre((row, -1))[1], self.shape.row_name(row), size, colour, "end")

    def scene(self, backdrop: Sprite, picture: Picture) -> Scene:
        goals_marked = len(picture.highlights) <= MOST_MARKERS
        badges = dict(self._rules())
        for position, state in sorted(picture.highlights.items(), key=lambda item: item[1]):
            too_small = not self.tiled and (goals_marked or state is not State.GOAL)
            if too_small or not self.shape.holds(position):
                (x, y), side = self._centre(position), self._marker_side
                badges[x - side // 2, y - side // 2] = marker(self.theme, side, state)
        if self.tiled:
            return Scene(backdrop, dict(self._tiles(picture)), badges)
        return Scene(backdrop, {self._corner((0, 0)): self._mosaic(picture)}, badges)

    def swatch(self, key: Key) -> Sprite:
        """An entry of the legend, as it looks in this figure."""
        colours = self.theme.colours(key.state)
        if key.state in _BADGES and not key.text:
            return marker(self.theme, SWATCH, key.state)
        if key.state is State.OPEN:  # it has the colour of the background, so it needs an outline
            inside = square(SWATCH / 2, SWATCH / 2, SWATCH - 2, colours.paper)
            return Sprite(SWATCH, SWATCH, colours.ink, (inside,))
        if not self.tiled:
            return Sprite(SWATCH, SWATCH, colours.dot)
        return tile(self.theme, SWATCH, key.state, LEFT | RIGHT, key.text, ruled=False)

    def explained(self, picture: Picture) -> str:
        """What the notes mean. Those that need explaining are shown only in roomy cells."""
        return picture.notes_show if self.side >= NUMBERED_CELL else ""

    def _rules(self) -> Iterator[tuple[Point, Sprite]]:
        """The thick lines between boxes of cells."""
        shape, wall = self.shape, self.theme.colours(State.WALL).paper
        for row in range(shape.box, shape.rows, shape.box) if shape.box else ():
            x, y = self._corner((row, 0))
            yield (x, y - 1), Sprite(self._inner[0], FRAME, wall)
        for col in range(shape.box, shape.cols, shape.box) if shape.box else ():
            x, y = self._corner((0, col))
            yield (x - 1, y), Sprite(FRAME, self._inner[1], wall)

    def _tiles(self, picture: Picture) -> Iterator[tuple[Point, Sprite]]:
        theme, side, cols = self.theme, self.side, range(self.shape.cols)
        noted, highlights = (
            self.explained(picture) == picture.notes_show,
            by_row(picture.highlights),
        )
        # Most cells are nothing but their state, and a frame may have thousands.
        plain = [tile(theme, side, state) for state in State]
        for row in range(self.shape.rows):
            (left, y), lit = self._corner((row, 0)), highlights.get(row, {})
            states, joins, texts, _ = picture.row(row, cols)
            notes = picture.notes(row, cols) if noted else [()] * len(cols)
            for col, state in enumerate(states):
                text = texts[col] if texts else notes[col][0] if notes[col] else ""
                if text or joins[col] or col in lit:
                    sprite = tile(theme, side, _STATES[state], joins[col], text, lit.get(col))
                else:
                    sprite = plain[state]
                yield (left + col * side, y), sprite

    def _mosaic(self, picture: Picture) -> Mosaic:
        inside = {at: state for at, state in picture.highlights.items() if self.shape.holds(at)}
        highlights, cols = by_row(inside, self.scale), range(self.shape.cols)
        rows = [
            overlaid(picture.blocks(row, self.scale), highlights.get(row, {}), cols)
            for row in range(ceil(self.shape.rows / self.scale))
        ]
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
        return left + along(position[1], self.shape.cols), top + along(position[0], self.shape.rows)

    def _labelled(self, cells: int, room: float) -> range:
        """Every row or column if there is room, or else every 2nd, 5th, 10th, 20th…"""
        room *= 1 if self.tiled else 2
        gaps = (first * 10**power for power in count() for first in (1, 2, 5))
        return range(0, cells, next(gap for gap in gaps if gap * self.side / self.scale >= room))


def _fit(shape: pictures.Shape, room: tuple[int, int]) -> float:
    """The pixels that a cell could have."""
    return min(room[0] / shape.cols, room[1] / shape.rows)
