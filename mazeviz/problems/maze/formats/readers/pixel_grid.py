"""Finding the cells in a picture of a maze, whatever their size in pixels."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import gcd
from statistics import fmean

from PIL import Image, ImageChops

Axis = Sequence[int]  # the pixel at the middle of each cell, along one side
Bounds = tuple[int, int, int, int]  # left, top, right, bottom


def find_cells(walls: Image.Image, markers: list[Bounds], blurred: bool) -> tuple[Axis, Axis]:
    """The middles of the rows and of the columns, given a 1-bit picture of the walls."""
    box = _without_margin(walls, markers)
    inside = walls.crop(box)
    changes = [_changes(inside), _changes(inside.transpose(Image.Transpose.TRANSPOSE))]
    sharp = [_edges(each, 0) for each in changes]
    found = _tiles(inside) or _tiles(ImageChops.invert(inside)) or _bands(inside, sharp, markers)
    if not found and (blurred or min(inside.size) > 150):
        found = _bands(inside, [_edges(each, 2) for each in changes], markers)
    size = gcd(*sharp[0], *sharp[1])  # the largest squares that fit exactly: at worst, pixels
    size = min([size, *(_side(it) for it in markers if gcd(size, *it) == _side(it))])
    squares = [range(size // 2, axis[-1], size) for axis in sharp]
    ys, xs = found if found and 1 not in map(_side, markers) else squares
    return [box[1] + y for y in ys], [box[0] + x for x in xs]


def _without_margin(walls: Image.Image, markers: list[Bounds]) -> Bounds:
    """What lies round an outer wall is a margin or a caption. Round anything else it is ground."""
    whole = 0, 0, walls.width, walls.height
    for box in walls.getbbox() or whole, _largest_block(walls):
        left, top, right, bottom = box
        outside = [x0 < left or y0 < top or x1 > right or y1 > bottom for x0, y0, x1, y1 in markers]
        is_a_cell = [gcd(*marker, *box, *whole) == _side(marker) for marker in markers]
        is_large = 4 * (right - left) * (bottom - top) > walls.width * walls.height
        is_all = box == walls.getbbox() and min(left, top, whole[2] - right, whole[3] - bottom) > 0
        is_ground = any(outside) and any(is_a_cell)
        if (is_large or is_all) and not is_ground and _is_outer_wall(walls.crop(box)):
            return box
    return whole


def _largest_block(walls: Image.Image) -> Bounds:
    """The tallest band between blank lines of pixels, cut down to its widest part."""
    box = [0, 0, walls.width, walls.height]
    for axis in 1, 0, 1:
        shadow = bytes(walls.crop((box[0], box[1], box[2], box[3])).getprojection()[axis])
        if run := max(re.finditer(b"\1+", shadow), key=lambda it: len(it[0]), default=None):
            box[axis], box[axis + 2] = box[axis] + run.start(), box[axis] + run.end()
    return box[0], box[1], box[2], box[3]


def _is_outer_wall(walls: Image.Image) -> bool:
    depth = 1 + min(walls.size) // 200  # the outermost pixels may be ragged
    turns = (walls.rotate(angle, expand=True) for angle in (0, 90, 180, 270))
    shadows = [side.crop((0, 0, side.width, depth)).getprojection()[0] for side in turns]
    doors = sum(not is_wall for shadow in shadows for is_wall, _ in groupby(shadow[2:-2]))
    return min(walls.size) > 2 and doors <= 4 and min(map(fmean, shadows)) >= 0.5


def _changes(walls: Image.Image) -> list[int]:
    """For each line of pixels, how many differ from the line above."""
    data, stride = walls.tobytes(), (walls.width + 7) // 8
    lines = (int.from_bytes(data[at : at + stride]) for at in range(0, len(data), stride))
    return [0, *((above ^ below).bit_count() for above, below in pairwise(lines))]


def _edges(changes: list[int], blur: int) -> list[int]:
    """Where walls begin or end, and both ends. Of changes within `blur`, the strongest counts."""
    faint = max(changes) // 20 if blur else 0
    strong = [at for at in range(blur + 1, len(changes) - blur) if changes[at] > faint]
    windows = {at: changes[at - blur : at + blur + 1] for at in strong}
    edges = [at for at, near in windows.items() if near.index(max(near)) == blur]
    return [0, *edges, len(changes)]


def _widths(edges: list[int]) -> list[int]:
    return [stop - start for start, stop in pairwise(edges)]


def _alike(widths: Sequence[int]) -> bool:
    return max(widths) - min(widths) <= max(1, min(widths) // 5)


def _spread(start: int, stop: int, size: float, fewest: int = 0) -> list[int]:
    """The middles of cells of about this size."""
    cells = max(fewest, round((stop - start) / size))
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
    return [_spread(0, size, fmean(tiles) + fmean(thin), 1) for size, tiles, _ in axes]


def _bands(walls: Image.Image, edges: list[list[int]], markers: list[Bounds]) -> list[Axis] | None:
    """Thin walls that alternate with wide corridors, or cells that are about equal."""
    found = _thin_walled(edges, markers)
    if found and not walls.getpixel((found[1][1], found[0][1])):  # or they are only ragged edges
        return found
    ys, xs = map(_even, edges)
    seen = [walls.getpixel((x, y)) != 0 for y in ys[:60] for x in xs[:60]]
    share = 1 - walls.histogram()[0] / (walls.width * walls.height)
    return [ys, xs] if seen and 2 * fmean(seen) > share else None  # or it missed thin walls


def _narrowest(widths: list[int]) -> list[int]:
    least = min(widths, default=0)
    return [width for width in widths if _alike([width, least])]


def _even(edges: list[int]) -> Axis:
    if len(widths := _widths(edges)) < 5 or (least := min(widths[1:-1])) < 2:
        return []
    single = [width for width in widths if _alike([width, least])]
    size = fmean(single)
    misfit = max(abs(width - size * round(width / size)) for width in widths[1:-1])
    if 5 * len(single) < 3 * len(widths) or misfit > max(1, size / 5):
        return []
    return [middle for start, stop in pairwise(edges) for middle in _spread(start, stop, size)]


def _thin_walled(edges: list[list[int]], markers: list[Bounds]) -> list[Axis] | None:
    """An outer wall may be thicker than the others, or cut by the edge of the picture."""
    widths = _widths(edges[0])[1:-1] + _widths(edges[1])[1:-1]
    thin = _narrowest(widths)
    wide = _narrowest([width for width in widths if width > max(thin)])
    if not wide or min(wide) < 3 or any(_side(marker) <= max(thin) for marker in markers):
        return None
    wall, corridor = fmean(thin), fmean(wide)
    axes: list[Axis] = []
    for _, *inner, size in edges:
        start = inner[0] - wall if inner and inner[0] < corridor else -wall / 2
        stop = inner[-1] if inner and size - inner[-1] < corridor else size - wall / 2
        cells = round((stop - start) / (wall + corridor))
        pitch = (stop - start) / max(cells, 1)
        offsets = ((edge - start) % pitch for edge in inner)
        misfit = max((min(it, abs(it - wall), pitch - it) for it in offsets), default=0)
        if cells < (2 if corridor >= 6 else 3) or misfit > min(1.5, pitch / 7):
            return None  # an edge is not at either face of a wall
        middles = (int(start + (wall + block * pitch) / 2) for block in range(2 * cells + 1))
        axes.append([min(max(middle, 0), size - 1) for middle in middles])
    return axes


def _side(marker: Bounds) -> int:
    return max(marker[2] - marker[0], marker[3] - marker[1])
