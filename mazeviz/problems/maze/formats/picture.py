"""Pictures of mazes: dark walls, light corridors, a red start and green goals."""

import io
import warnings
from bisect import bisect
from colorsys import rgb_to_hsv
from operator import itemgetter

from PIL import Image, PngImagePlugin

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import native
from mazeviz.problems.maze.formats.lattice import Axis, Box, find_cells
from mazeviz.problems.maze.formats.page import Page
from mazeviz.problems.maze.formats.sketch import Sketch
from mazeviz.problems.maze.maze import Maze, check_size

MAX_PIXELS = 40_000_000
KINDS = "PNG", "GIF", "JPEG", "BMP", "TIFF", "WEBP", "PPM"
STRIP = 256  # lines of pixels converted at a time, to bound the memory
Colour = tuple[int, ...]
COLOURS: dict[str, Colour] = {
    "#": (0, 0, 0),
    ".": (255, 255, 255),
    "~": (204, 153, 102),
    "S": (255, 0, 0),
    "G": (0, 204, 0),
}
SPELLINGS = {"#": "black", ".": "white", "S": "red", "G": "green"}
OURS = "mazeviz"  # a text chunk in our own PNG files: a pixel a cell, and these settings


def write(maze: Maze) -> bytes:
    cells, unmarked = native.draw(maze, bytes(range(len(COLOURS))))
    image = Image.frombytes("P", (maze.cols, maze.rows), bytes(cells))
    image.putpalette([level for symbol in native.SYMBOLS for level in COLOURS[symbol]])
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt(OURS, "\n".join([*native.header(maze.title, unmarked), maze.size]))
    file = io.BytesIO()
    image.save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def read(data: bytes, wall: str | None) -> Sketch:
    """`wall` is the colour that the user named, if any: it tells a margin from an outer wall."""
    indexed, palette, chunk = _open(data)
    *header, size = chunk.split("\n")
    is_ours = size == f"{indexed.height}×{indexed.width}"  # and it has not been resized since
    symbols, blurred = _classify(indexed, palette, is_ours)
    pixels = indexed.point(list(symbols.encode()))
    present = [marker for marker in "SG" if marker in symbols]
    boxes = {marker: box for marker in present if (box := _mask(pixels, marker).getbbox())}
    walls = "." if (wall or "").lower() in ("white", ".") else "#"
    ys, xs = (
        (range(pixels.height), range(pixels.width))
        if is_ours
        else find_cells(_mask(pixels, walls), list(boxes.values()), blurred)
    )
    check_size(len(ys), len(xs))
    cells = _sample(pixels, ys, xs)
    for symbol, box in boxes.items():
        cells = _with_dot(cells, symbol, box, ys, xs) if walls == "#" else cells
    sketch = Sketch(
        len(ys),
        len(xs),
        cells,
        lambda position: f"pixel x={xs[position[1]]}, y={ys[position[0]]}",
        walls="#",
        spellings=SPELLINGS,
        solid_corners=True,
    )
    if is_ours:
        sketch.settings = Page.of("\n".join([*header, "."])).settings
    else:
        scale = xs[1] - xs[0] if len(xs) > 1 else pixels.width
        sketch.notes = [f"picture as {len(ys)}×{len(xs)} cells" + ", a pixel each" * (scale == 1)]
    return sketch


def _open(data: bytes) -> tuple[Image.Image, list[Colour], str]:
    """The picture as numbers into a list of colours, and our text chunk."""
    too_large = f"the picture is over the limit of {MAX_PIXELS:,} pixels. Scale it down."
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=KINDS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            return *_indexed(image), str(image.info.get(OURS, ""))
    except Image.DecompressionBombError:
        raise MazevizError(too_large) from None
    except Exception as error:  # Pillow's decoders raise many kinds on a damaged file
        raise MazevizError("the picture is damaged or cut short. Save it again as PNG.") from error


def _indexed(image: Image.Image) -> tuple[Image.Image, list[Colour]]:
    if image.mode in ("1", "L") and not image.has_transparency_data:
        return image.convert("L"), [(level,) * 3 for level in range(256)]
    indexed = Image.new("L", image.size)
    for top in range(0, image.height, STRIP):
        strip = image.crop((0, top, image.width, min(top + STRIP, image.height)))
        if strip.has_transparency_data:
            paper = Image.new("RGBA", strip.size, "white")
            strip = Image.alpha_composite(paper, strip.convert("RGBA"))
        web = strip.convert("RGB").convert("P", dither=Image.Dither.NONE)  # 216 fixed colours
        indexed.paste(Image.frombytes("L", web.size, web.tobytes()), (0, top))
    levels = [*(web.getpalette() or []), *[0] * 768]
    return indexed, [tuple(levels[at : at + 3]) for at in range(0, 768, 3)]


def _classify(indexed: Image.Image, palette: list[Colour], is_ours: bool) -> tuple[str, bool]:
    """A symbol for each colour, and whether there are shades between wall and corridor."""
    used = {index: number for index, number in enumerate(indexed.histogram()) if number}
    markers = {index: _marker(palette[index], is_ours) for index in used}
    lightness = {
        index: 0.3 * palette[index][0] + 0.59 * palette[index][1] + 0.11 * palette[index][2]
        for index in used
        if not markers[index]
    }
    darkest, lightest = min(lightness.values(), default=0), max(lightness.values(), default=0)
    has_contrast = lightest - darkest > 64 or 0 == darkest < lightest < 2
    middle = (darkest + lightest) / 2 if has_contrast else 128
    reach = (lightest - darkest) / 4
    greys = sum(used[index] for index, level in lightness.items() if abs(level - middle) < reach)
    if len(used) > 32 and 4 * greys > sum(used.values()):
        raise MazevizError("the picture is not a maze of dark walls and light corridors.")
    symbols = (
        markers.get(index) or ("#" if lightness.get(index, 255) < middle else ".")
        for index in range(256)
    )
    return "".join(symbols), len(lightness) > 2


def _marker(colour: Colour, is_ours: bool) -> str:
    if is_ours and colour == COLOURS["~"]:
        return "~"
    hue, saturation, value = rgb_to_hsv(*(level / 255 for level in colour))
    if saturation > 0.55 and value > 0.5 and not 20 < hue * 360 < 335:
        return "S"
    return "G" if saturation > 0.45 and value > 0.35 and 85 < hue * 360 < 170 else ""


def _mask(pixels: Image.Image, symbol: str) -> Image.Image:
    return pixels.point([255 * (code == ord(symbol)) for code in range(256)], "1")


def _sample(pixels: Image.Image, ys: Axis, xs: Axis) -> str:
    data, width = pixels.tobytes(), pixels.width
    lines = (data[y * width : (y + 1) * width] for y in ys)
    if len(xs) < width:
        pick = itemgetter(*xs, 0)  # the spare one makes it a tuple even for a single column
        lines = (bytes(pick(line)[:-1]) for line in lines)
    return b"".join(lines).decode()


def _with_dot(cells: str, symbol: str, box: Box, ys: Axis, xs: Axis) -> str:
    """A marker about as small as a cell marks the cell at its middle, wherever it was drawn."""
    left, top, right, bottom = box
    if min(len(xs), len(ys)) < 3:
        return cells
    # Read a pixel a cell, a start is many cells wide. It is one blob if it half fills its box.
    area = (right - left) * (bottom - top)
    is_blob = symbol == "S" and xs[2] - xs[0] == 2 and area > 4 and 2 * cells.count(symbol) > area
    if not is_blob and max(right - left, bottom - top) >= 0.9 * (xs[2] - xs[0]):
        return cells
    row, col = _nearest(ys, (top + bottom - 1) / 2), _nearest(xs, (left + right - 1) / 2)
    cells, index = cells.replace(symbol, "."), row * len(xs) + col
    return cells if cells[index] == "#" else cells[:index] + symbol + cells[index + 1 :]


def _nearest(axis: Axis, pixel: float) -> int:
    after = min(bisect(axis, pixel), len(axis) - 1)
    return min(max(after - 1, 0), after, key=lambda index: abs(axis[index] - pixel))
