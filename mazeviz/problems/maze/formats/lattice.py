"""Finding the cells in a picture of a maze, whatever their size in pixels."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import gcd
from statistics import fmean

from PIL import Image, ImageChops

Axis = Sequence[int]  # the pixel at the middle of each cell, along one side
Box = tuple[int, int, int, int]  # left, top, right, bottom


def find_cells(walls: Image.Image, markers: list[Box], blurred: bool) -> tuple[Axis, Axis]:
    """The middles of the rows and of the columns, given a 1-bit picture of the walls."""
    box = _without_margin(walls, markers)
    inside = walls.crop(box)
    across = inside.transpose(Image.Transpose.TRANSPOSE)
    changes = [_changes(inside), _changes(across)]
    sharp = [_edges(each, 0) for each in changes]
    found = _tiles(inside) or _tiles(ImageChops.invert(inside)) or _bands(inside, sharp, markers)
    if not found and blurred:
        found = _bands(inside, [_edges(each, 2) for each in changes], markers)
    if any(_side(marker) == 1 for marker in markers):  # then the cells are no bigger
        found = None
    ys, xs = found or _squares(sharp, markers)
    return [box[1] + y for y in ys], [box[0] + x for x in xs]


def _without_margin(walls: Image.Image, markers: list[Box]) -> Box:
    """Blank space around an outer wall is a margin. Around anything else it is open ground."""
    whole = 0, 0, walls.width, walls.height
    left, top, right, bottom = box = walls.getbbox() or whole
    outside = [x0 < left or y0 < top or x1 > right or y1 > bottom for x0, y0, x1, y1 in markers]
    is_a_cell = [gcd(*marker, *box, *whole) == _side(marker) for marker in markers]
    if min(right - left, bottom - top) < 3 or (any(outside) and any(is_a_cell)):
        return whole
    depth = 1 + min(right - left, bottom - top) // 200  # the outermost pixels may be ragged
    sides = (
        (walls.crop((left, top, right, top + depth)), 0),
        (walls.crop((left, bottom - depth, right, bottom)), 0),
        (walls.crop((left, top, left + depth, bottom)), 1),
        (walls.crop((right - depth, top, right, bottom)), 1),
    )
    shadows = [side.getprojection()[axis] for side, axis in sides]
    doors = sum(not is_wall for shadow in shadows for is_wall, _ in groupby(shadow[2:-2]))
    is_outer_wall = doors <= 4 and min(map(fmean, shadows)) >= 0.5
    all_round = min(left, top, walls.width - right, walls.height - bottom) > 0
    return box if all_round and is_outer_wall else whole


def _changes(walls: Image.Image) -> list[int]:
    """For each line of pixels, how many differ from the line above."""
    data, stride = walls.tobytes(), (walls.width + 7) // 8
    lines = (int.from_bytes(data[at : at + stride]) for at in range(0, len(data), stride))
    return [0, *((above ^ below).bit_count() for above, below in pairwise(lines))]


def _edges(changes: list[int], blur: int) -> list[int]:
    """Where walls begin or end, and both ends. Of changes within `blur`, the strongest counts."""
    faint = max(changes) // 20 if blur else 0
    edges = [
        at
        for at, change in enumerate(changes)
        if change > faint
        and blur < at < len(changes) - blur
        and all(change > other for other in changes[at - blur : at])
        and change == max(changes[at : at + blur + 1])
    ]
    return [0, *edges, len(changes)]


def _widths(edges: list[int]) -> list[int]:
    return [stop - start for start, stop in pairwise(edges)]


def _alike(widths: Sequence[int]) -> bool:
    return max(widths) - min(widths) <= max(1, min(widths) // 5)


def _spread(start: int, stop: int, cells: int) -> list[int]:
    return [start + int((cell + 0.5) * (stop - start) / cells) for cell in range(cells)]


def _tiles(lines: Image.Image) -> list[Axis] | None:
    """Equal tiles with thin grid lines between them, as CS50 draws a maze."""
    axes = []
    for shadow in reversed(ImageChops.invert(lines).getprojection()):
        runs = [(is_tile, len(list(run))) for is_tile, run in groupby(shadow)]
        tiles = [width for is_tile, width in runs if is_tile]
        gaps = [width for is_tile, width in runs[1:-1] if not is_tile]
        if not tiles or min(tiles) < 4 or not _alike(tiles):
            return None
        axes.append((len(shadow), tiles, [gap for gap in gaps if 2 * gap < min(tiles)]))
    thin = [gap for _, _, gaps in axes for gap in gaps]
    if not thin or not all(gaps or _alike(axes[0][1] + axes[1][1]) for _, _, gaps in axes):
        return None
    return [
        _spread(0, size, max(1, round(size / (fmean(tiles) + fmean(thin)))))
        for size, tiles, _ in axes
    ]


def _bands(walls: Image.Image, edges: list[list[int]], markers: list[Box]) -> list[Axis] | None:
    """Thin walls that alternate with wide corridors, or cells that are about equal."""
    found = _thin_walled(edges, markers)
    if found and not walls.getpixel((found[1][1], found[0][1])):  # or they are only ragged edges
        return found
    ys, xs = map(_even, edges)
    return [ys, xs] if ys and xs else None


def _narrowest(widths: list[int]) -> list[int]:
    least = min(widths, default=0)
    return [width for width in widths if _alike([width, least])]


def _even(edges: list[int]) -> Axis | None:
    widths = _widths(edges)
    if len(widths) < 5 or (least := min(widths[1:-1])) < 2:
        return None
    single = [width for width in widths if _alike([width, least])]
    size = fmean(single)
    misfit = max(abs(width - size * round(width / size)) for width in widths[1:-1])
    if 5 * len(single) < 3 * len(widths) or misfit > max(1, size / 5):
        return None
    return [
        middle
        for start, stop in pairwise(edges)
        for middle in _spread(start, stop, round((stop - start) / size))
    ]


def _thin_walled(edges: list[list[int]], markers: list[Box]) -> list[Axis] | None:
    widths = _widths(edges[0]) + _widths(edges[1])
    thin = _narrowest(widths)
    thickest = max(thin)
    wide = _narrowest([width for width in widths if width > thickest])
    if not wide or min(wide) < 3 or any(_side(marker) <= thickest for marker in markers):
        return None
    wall, corridor = fmean(thin), fmean(wide)
    axes: list[Axis] = []
    for axis in edges:
        cells = round((axis[-1] - wall) / (wall + corridor))
        if cells < (2 if corridor >= 6 else 3):
            return None
        pitch = (axis[-1] - wall) / cells
        slack = min(1.5, pitch / 10)
        offsets = (edge - pitch * round((edge - wall / 2) / pitch) for edge in axis)
        if any(min(abs(offset), abs(offset - wall)) > slack for offset in offsets):
            return None  # an edge is not at either face of a wall
        axes.append([int((wall + block * pitch) / 2) for block in range(2 * cells + 1)])
    return axes


def _side(marker: Box) -> int:
    return max(marker[2] - marker[0], marker[3] - marker[1])


def _squares(edges: list[list[int]], markers: list[Box]) -> list[Axis]:
    """The largest squares that fit exactly: at worst, a pixel a cell."""
    size = gcd(*edges[0], *edges[1])
    for marker in markers:
        if gcd(size, *marker) == _side(marker):
            size = _side(marker)
    return [range(size // 2, axis[-1], size) for axis in edges]
