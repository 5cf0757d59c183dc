"""Which part of a maze is in view, and how large."""

from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from mazeviz.problems.maze.maze import Maze, Position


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

    def tiles(self, maze: Maze) -> tuple[int, int]:
        rows, cols = self.covers
        return -(-maze.rows // rows), -(-maze.cols // cols)


GLYPH_ZOOMS = [
    Zoom(*size)
    for size in [(15, 7), (11, 5), (9, 4), (7, 3), (5, 2), (4, 2), (3, 1), (2, 1), (1, 1)]
]
SQUARE = Zoom(2, 1)  # the smallest at which a cell keeps its shape
ZOOMS = GLYPH_ZOOMS + [Zoom(1, 1, 2**power) for power in range(13)]  # from close to far


def margins(maze: Maze, size: Size) -> tuple[int, int, int]:
    """Left, top, and right and bottom: for labels, and for tries just outside the maze."""
    return (
        (len(str(maze.rows - 1)) + 2, 1, 1) if size.width >= 12 and size.height >= 4 else (0, 0, 0)
    )


def room(maze: Maze, size: Size) -> Size:
    left, top, rim = margins(maze, size)
    return Size(max(1, size.width - left - rim), max(1, size.height - top - rim))


def fitting(maze: Maze, size: Size) -> Zoom:
    """The closest zoom that shows the whole maze."""
    width, height = room(maze, size)
    for zoom in GLYPH_ZOOMS:
        if maze.cols * zoom.width <= width and maze.rows * zoom.height <= height:
            return zoom
    return Zoom(1, 1, max(-(-maze.cols // width), -(-maze.rows // (2 * height))))


class View(NamedTuple):
    """A camera's picture in one region of the screen. Rows and columns count tiles."""

    region: Region
    zoom: Zoom
    rows: range
    cols: range
    origin: Offset  # of the first tile, on the screen
    labelled: bool

    def position_at(self, point: Offset) -> Position:
        """The cell under a point; it may be outside the maze."""
        x, y = point - self.origin
        rows, cols = self.zoom.covers
        row, col = self.rows.start + y // self.zoom.height, self.cols.start + x // self.zoom.width
        return row * rows, col * cols

    def tile_of(self, position: Position) -> tuple[int, int]:
        rows, cols = self.zoom.covers
        return position[0] // rows, position[1] // cols


class Camera:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.zoom: Zoom | None = None  # None: the whole maze
        self.centre = maze.start
        self.follows = True

    def moved_to(self, maze: Maze) -> "Camera":
        """A camera on another maze, with the same picture if it is the same size."""
        camera = Camera(maze)
        if maze.size == self.maze.size:
            camera.zoom, camera.centre, camera.follows = self.zoom, self.centre, self.follows
        return camera

    def view(self, region: Region) -> View:
        fit = fitting(self.maze, region.size)
        zoom = self.zoom if self.zoom and self.zoom.size > fit.size else fit
        width, height = room(self.maze, region.size)
        if zoom.width > width or zoom.height > height:
            zoom = fit
        room_for = height // zoom.height, width // zoom.width
        rows, cols = map(_window, zoom.tiles(self.maze), room_for, self.centre, zoom.covers)
        left, top, _ = margins(self.maze, region.size)
        spare = Offset(width - len(cols) * zoom.width, height - len(rows) * zoom.height)
        origin = region.offset + Offset(left + spare.x // 2, top + spare.y // 2)
        return View(region, zoom, rows, cols, origin, labelled=bool(left))

    def follow(self, view: View, position: Position) -> None:
        """Jump, rather than creep, once the position nears an edge: most frames then stay still."""
        for at, window in zip(view.tile_of(position), (view.rows, view.cols), strict=True):
            margin = len(window) // 8
            if self.follows and not window.start + margin <= at < window.stop - margin:
                self.centre = position

    def zoom_by(self, view: View, closer: bool) -> None:
        if closer:
            width, height = room(self.maze, view.region.size)
            nearer = [z for z in ZOOMS if z.size > view.zoom.size]
            self.zoom = next(
                (z for z in nearer[::-1] if z.width <= width and z.height <= height), self.zoom
            )
        else:
            self.zoom = next((zoom for zoom in ZOOMS if zoom.size < view.zoom.size), None)

    def pan(self, view: View, down: int, right: int) -> None:
        """Move by whole tiles from what the view shows, and stop following."""
        rows, cols = view.zoom.covers
        row = view.rows.start + len(view.rows) // 2 + down
        col = view.cols.start + len(view.cols) // 2 + right
        self.centre = row * rows, col * cols
        self.follows = view.zoom.tiles(self.maze) == (len(view.rows), len(view.cols))


def _window(tiles: int, room: int, centre: int, cells_a_tile: int) -> range:
    shown = min(tiles, room)
    first = max(0, min(centre // cells_a_tile - shown // 2, tiles - shown))
    return range(first, first + shown)
