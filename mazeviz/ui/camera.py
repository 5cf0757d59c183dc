"""Which part of a picture is in view, and how large."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Size

from mazeviz.drawing.picture import Position, Shape


class Zoom(NamedTuple):
    """A tile of characters that shows one cell or, with a scale, two blocks of scale² cells."""

    width: int
    height: int
    scale: int = 0

    @property
    def covers(self) -> tuple[int, int]:
        """The rows and columns of cells in a tile."""
        return (2 * self.scale, self.scale) if self.scale else (1, 1)

    @property
    def size(self) -> float:
        return 0.5 / self.scale if self.scale else self.width * self.height

    def tiles(self, shape: Shape) -> tuple[int, int]:
        rows, cols = self.covers
        return ceil(shape.rows / rows), ceil(shape.cols / cols)


GLYPH_ZOOMS = [
    Zoom(*size)
    for size in [(15, 7), (11, 5), (9, 4), (7, 3), (5, 2), (4, 2), (3, 1), (2, 1), (1, 1)]
]
ROW_ZOOMS = [Zoom(7, 3), Zoom(5, 1), Zoom(4, 1), Zoom(3, 1), Zoom(2, 1)]  # text stays centred
SQUARE = Zoom(2, 1)  # the smallest at which a cell keeps its shape
DOT_ZOOMS = [Zoom(1, 1, 2**power) for power in range(13)]


def zooms(shape: Shape) -> list[Zoom]:
    """From close to far. A picture with text in its cells never shrinks to dots."""
    if not shape.text_width:
        return GLYPH_ZOOMS + DOT_ZOOMS
    sizes = ROW_ZOOMS if shape.row_names else GLYPH_ZOOMS[3:]
    roomy = [zoom for zoom in sizes if zoom.width > shape.text_width]
    return [*roomy, Zoom(shape.text_width, 1)]


def margins(shape: Shape, size: Size) -> tuple[int, int, int]:
    """Left, top, and right and bottom: for labels, and for tries just outside the picture."""
    if size.width < 12 or size.height < 4:
        return 0, 0, 0
    names = shape.row_names or [str(shape.rows - 1)]
    return min(max(map(cell_len, names)) + 2, size.width // 2), 1, 1


def rules(shape: Shape) -> tuple[int, int]:
    """The rows and the columns of the screen that the lines between boxes take."""
    return ((shape.rows - 1) // shape.box, shape.box - 1) if shape.box else (0, 0)


def room(shape: Shape, size: Size) -> Size:
    """What is left for the cells."""
    (left, top, rim), (across, down) = margins(shape, size), rules(shape)
    return Size(max(1, size.width - left - rim - down), max(1, size.height - top - rim - across))


@lru_cache(maxsize=256)
def fitting(shape: Shape, size: Size) -> Zoom:
    """The closest zoom that shows the whole picture, or else the farthest there is."""
    width, height = room(shape, size)
    for zoom in zooms(shape):
        if (
            not zoom.scale
            and shape.cols * zoom.width <= width
            and shape.rows * zoom.height <= height
        ):
            return zoom
    if shape.text_width:
        return Zoom(min(width, shape.text_width), 1)
    return Zoom(1, 1, max(ceil(shape.cols / width), ceil(shape.rows / (2 * height))))


def needed(shape: Shape, zoom: Zoom) -> Size:
    """The size that shows the whole picture at a zoom."""
    (left, top, rim), (across, down) = margins(shape, Size(999, 999)), rules(shape)
    rows, cols = zoom.tiles(shape)
    width, height = left + cols * zoom.width + down + rim, top + rows * zoom.height + across + rim
    return Size(max(12, width), max(4, height))


def clarity(shape: Shape, size: Size) -> float:
    """How well a picture shows: the size of its zoom, or under 1 if any of it is lost."""
    zoom, (width, height) = fitting(shape, size), room(shape, size)
    if not shape.text_width:
        return zoom.size
    across, down = width / (shape.cols * shape.text_width), height / shape.rows
    return max(zoom.size, 3) if min(across, down) >= 1 else min(1, across) ** 2 * min(1, down)


class Viewport(NamedTuple):
    """A camera's picture in a pane. Rows and columns count tiles."""

    size: Size
    zoom: Zoom
    rows: range
    cols: range
    origin: Offset  # of the first tile
    labelled: bool
    box: int
    box_cols: int

    def corner(self, row: int, col: int) -> Offset:
        """Where a tile begins."""

        def along(tile: int, first: int, length: int, box: int) -> int:
            lines = tile // box - first // box if box else 0
            return (tile - first) * length + lines

        x = along(col, self.cols.start, self.zoom.width, self.box_cols)
        return self.origin + Offset(x, along(row, self.rows.start, self.zoom.height, self.box))

    def position_at(self, point: Offset) -> Position:
        """The cell under a point; it may be outside the picture."""
        x, y = point - self.origin
        row, col = self.rows.start + y // self.zoom.height, self.cols.start + x // self.zoom.width
        while self.corner(row, col).y > point.y:  # the rules between boxes push tiles on
            row -= 1
        while self.corner(row, col).x > point.x:
            col -= 1
        rows, cols = self.zoom.covers
        return row * rows, col * cols

    def tile_of(self, position: Position) -> tuple[int, int]:
        rows, cols = self.zoom.covers
        return position[0] // rows, position[1] // cols


class Camera:
    def __init__(self, shape: Shape, centre: Position = (0, 0)) -> None:
        self.shape = shape
        self.zoom: Zoom | None = None  # None: the whole picture
        self.centre = centre
        self.follows = True

    def view(self, size: Size) -> Viewport:
        shape, fit = self.shape, fitting(self.shape, size)
        zoom = self.zoom if self.zoom and self.zoom.size > fit.size else fit
        width, height = room(shape, size)
        if zoom.width > width or zoom.height > height:
            zoom = fit
        room_for = height // zoom.height, width // zoom.width
        rows, cols = map(_window, zoom.tiles(shape), room_for, self.centre, zoom.covers)
        left, top, _ = margins(shape, size)
        spare = Offset(width - len(cols) * zoom.width, height - len(rows) * zoom.height)
        origin = Offset(left + spare.x // 2, top + spare.y // 2)
        box = (0, 0) if zoom.scale else (shape.box, shape.box_cols)
        return Viewport(size, zoom, rows, cols, origin, bool(left), *box)

    def follow(self, view: Viewport, position: Position) -> None:
        """Jump, rather than creep, once the position nears an edge: most frames then stay still."""
        for at, window in zip(view.tile_of(position), (view.rows, view.cols), strict=True):
            margin = len(window) // 8
            if self.follows and not window.start + margin <= at < window.stop - margin:
                self.centre = position

    def zoom_by(self, view: Viewport, closer: bool) -> None:
        if closer:
            width, height = room(self.shape, view.size)
            nearer = [z for z in zooms(self.shape) if z.size > view.zoom.size]
            self.zoom = next(
                (z for z in nearer[::-1] if z.width <= width and z.height <= height), self.zoom
            )
        else:
            self.zoom = next((z for z in zooms(self.shape) if z.size < view.zoom.size), None)

    def pan(self, view: Viewport, down: int, right: int) -> None:
        """Move by whole tiles from what the view shows, and stop following."""
        rows, cols = view.zoom.covers
        row = view.rows.start + len(view.rows) // 2 + down
        col = view.cols.start + len(view.cols) // 2 + right
        self.centre = row * rows, col * cols
        self.follows = view.zoom.tiles(self.shape) == (len(view.rows), len(view.cols))


def _window(tiles: int, room: int, centre: int, cells_a_tile: int) -> range:
    shown = min(tiles, room)
    first = max(0, min(centre // cells_a_tile - shown // 2, tiles - shown))
    return range(first, first + shown)
