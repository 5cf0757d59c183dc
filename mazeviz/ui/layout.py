"""Where the panes go. It depends on the window and the picture, never on the step."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region, Size

from mazeviz.drawing.picture import Shape
from mazeviz.ui.camera import SQUARE, Zoom, fitting, needed

NOWHERE = Region()
COMFORTABLE = Zoom(3, 1)
DATA_WIDTH = 23
DATA_HEIGHT = 5  # the least that is worth showing


class Chrome(NamedTuple):
    header: Region
    body: Region
    banner: Region
    legend: Region
    sentence: Region
    timeline: Region
    footer: Region


def chrome(size: Size, banner: int = 0, sentence: int = 2, timeline: int = 1) -> Chrome:
    """The rows around the body. In a short window the least needed ones go first."""
    spare = size.height - min(size.height, 5)
    heights = {"banner": 0, "sentence": 0, "timeline": 0, "header": 0, "footer": 0, "legend": 0}
    wanted = [("banner", banner), ("sentence", min(1, sentence)), ("timeline", timeline)]
    wanted += [("footer", 1), ("header", 1), ("legend", 1), ("sentence", max(0, sentence - 1))]
    for part, height in wanted:
        heights[part] += min(height, spare)
        spare -= min(height, spare)
    heights["body"] = size.height - sum(heights.values())
    regions, y = {}, 0
    for part in "header", "body", "legend", "sentence", "banner", "timeline", "footer":
        regions[part] = Region(0, y, size.width, heights[part])
        y += heights[part]
    return Chrome(**regions)


class Panes(NamedTuple):
    picture: Region
    data: Region = NOWHERE
    code: Region = NOWHERE


@lru_cache(maxsize=16)
def panes(body: Region, shape: Shape, code: Size | None, racing: bool = False) -> Panes:
    """Of the arrangements that fit, the best. `code` is the listing's size.

    In a race or below 80 columns, a side pane stays only if the picture keeps its glyphs.
    """

    def worth(option: Panes) -> tuple[float, int, float]:
        """Once the picture is comfortable, a whole listing matters more than larger cells."""
        size = fitting(shape, option.picture.size).size
        return (
            min(size, COMFORTABLE.size),
            min(option.code.height, code.height if code else 0),
            size,
        )

    alone = fitting(shape, body.size)
    roomy = body.width >= 80 and (not racing or alone.scale)
    for options in _with_code(body, shape, code) if code else [], _with_data(body, shape):
        best = max(options, key=worth, default=None)
        if not best:
            continue
        zoom = fitting(shape, best.picture.size)
        spoils = zoom.scale > 1 >= alone.scale  # each cell could have been seen
        keeps_shape = not zoom.scale and zoom.size >= min(alone.size, SQUARE.size)
        if keeps_shape or (roomy and not spoils):
            return best
    return Panes(body)


def _with_code(body: Region, shape: Shape, code: Size) -> list[Panes]:
    if body.height < 2 * DATA_HEIGHT or body.width < 56:
        return []
    options = []
    # The listing would like its full indentation and can do with half. Its lines even wrap, if
    # that saves the picture from shrinking to an overview.
    widths = [code.width + 12, code.width]
    squeezed = body.width - shape.cols - len(str(shape.rows)) - 3
    widths += [squeezed] if 30 <= squeezed < code.width else []
    for width in widths:
        left, right = body.split_vertical(-max(DATA_WIDTH, min(width, body.width * 3 // 5)))
        height = min(max(code.height, right.height * 2 // 5), right.height * 3 // 4)
        listing, data = right.split_horizontal(height)
        beside = Panes(left, data, listing)
        stacked = _stacked(left, shape)
        under = [stacked._replace(code=right)] if stacked else []
        options += [beside, *under]
    return options


def _with_data(body: Region, shape: Shape) -> list[Panes]:
    options = []
    if body.width >= 2 * DATA_WIDTH and body.height >= 3:
        widths = max(DATA_WIDTH, min(32, body.width // 4)), DATA_WIDTH - 2
        options += [Panes(*body.split_vertical(-width)) for width in widths]
    if stacked := _stacked(body, shape):
        options.append(stacked)
    return options


def _stacked(region: Region, shape: Shape) -> Panes | None:
    """The picture, with all the rows that it does not need given to the data below it."""
    most = Size(region.width, region.height - DATA_HEIGHT)
    if most.height < 4 or most.width < DATA_WIDTH:
        return None
    zoom = fitting(shape, most)
    height = most.height if zoom.scale else min(most.height, needed(shape, zoom).height)
    return Panes(*region.split_horizontal(height))


def lanes(body: Region, shape: Shape, number: int) -> list[Region]:
    """Equal regions for a race: two side by side if they fit, or else for the largest picture."""

    def grid(across: int) -> list[Region]:
        down = ceil(number / across)
        width, height = body.width // across, body.height // down
        places = (divmod(lane, across) for lane in range(number))
        return [Region(body.x + x * width, body.y + y * height, width, height) for y, x in places]

    def worth(regions: list[Region]) -> tuple[bool, bool, float]:
        width, height = regions[0].size
        zoom = fitting(shape, Size(width - 1, height - 1))
        return not zoom.scale, width >= 36, zoom.size

    if number == 2 and worth(grid(2)) >= (True, True, SQUARE.size):
        return grid(2)
    return max((grid(across) for across in (number, 2, 1)), key=worth)


def largest_maze(region: Region, spare_rows: int = 0) -> tuple[int, int]:
    """The odd rows and columns of the largest maze that keeps its glyphs in a region."""
    rows, cols = region.height - 2 - spare_rows, (region.width - 6) // 2
    return max(5, _odd(min(rows, 99))), max(5, _odd(cols))


def _odd(most: int) -> int:
    return most if most % 2 else most - 1
