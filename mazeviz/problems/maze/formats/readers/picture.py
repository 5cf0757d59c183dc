"""Pictures of mazes: dark walls, light corridors, a red start and green goals."""

import io
import warnings
from colorsys import rgb_to_hsv
from typing import cast

from PIL import Image, ImageOps, PngImagePlugin

from mazeviz.errors import MazevizError
from mazeviz.problems.maze.formats import native
from mazeviz.problems.maze.formats.readers import text_sections
from mazeviz.problems.maze.formats.readers.pixel_grid import Axis, Bounds, find_cells
from mazeviz.problems.maze.formats.reading import NO_HINTS, Hints
from mazeviz.problems.maze.formats.symbol_grid import SymbolGrid
from mazeviz.problems.maze.maze import Maze, check_size, label

MAX_PIXELS, MOST_GOALS = 40_000_000, 8
KINDS = "PNG", "GIF", "JPEG", "BMP", "TIFF", "WEBP", "PPM"
Colour = tuple[int, ...]
ColourSymbols = dict[int, str]
PALETTE = (0, 0, 0), (255, 255, 255), (204, 153, 102), (255, 0, 0), (0, 204, 0)  # for # . ~ S G
SPELLINGS = {"#": "black", ".": "white", "S": "red", "G": "green"}
OURS = "mazeviz"  # a text chunk in our own PNG files: a pixel a cell, and these settings


def write(maze: Maze) -> bytes:
    rows, unmarked = native.draw(maze, "\0\1\2\3\4")  # places in the palette
    image = Image.frombytes("P", (maze.cols, maze.rows), "".join(rows).encode())
    image.putpalette([level for colour in PALETTE for level in colour])
    chunks, file = PngImagePlugin.PngInfo(), io.BytesIO()
    chunks.add_itxt(OURS, "\n".join([*native.header(maze.title, unmarked), maze.size]))
    image.save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def read(data: bytes, hints: Hints) -> SymbolGrid:
    indexed, palette, chunk = _open(data)
    *header, size = chunk.split("\n")
    is_ours = size == f"{indexed.height}×{indexed.width}"  # and it has not been resized since
    named = [wall.lower() for wall in hints.walls]
    symbols = _classify(indexed, palette, is_ours, named)
    pixels = indexed.point([ord(symbols.get(index, ".")) for index in range(256)])
    if is_ours:
        grid = _sampled(pixels, range(pixels.height), range(pixels.width))
        grid.settings = text_sections.split("\n".join([*header, "."]))[1]
        return grid
    wall = "." if {"white", "."} & set(named) else "#"
    boxes = {marker: box for marker in "SG" if (box := _mask(pixels, marker).getbbox())}
    shades = sorted(n for at, n in enumerate(indexed.histogram()) if symbols.get(at) in ("#", "."))
    ys, xs = find_cells(_mask(pixels, wall), list(boxes.values()), blurred=len(shades) > 2)
    grid = _sampled(pixels, ys, xs)
    for symbol, box in boxes.items():
        grid.cells = _with_dot(grid.cells, symbol, box, ys, xs, wall)
    by_pixel = len(xs) > 1 and xs[1] - xs[0] == 1
    grid.notes = [f"picture as {len(ys)}×{len(xs)} cells{', a pixel each' if by_pixel else ''}"]
    if doubt := _doubt(grid, hints, wall, by_pixel, shaded=100 * sum(shades[:-2]) > sum(shades)):
        raise MazevizError(f"as {len(ys)}×{len(xs)} cells, {doubt}")
    return grid


def _doubt(grid: SymbolGrid, hints: Hints, wall: str, by_pixel: bool, shaded: bool) -> str:
    """Why this reading of the picture may be wrong, if it may."""
    if wall not in grid.cells:
        return "no walls can be seen. Draw them dark on light, or use --wall white."
    if not hints.walls and grid.cells.count("#") > max(400, 0.7 * len(grid.cells)):
        return "most of it is dark. Choose between --wall white and --wall black."
    if cell := next(grid.find("?"), None):
        return f"cell {label(cell)} is coloured. Use --wall black, with --wall coloured if need be."
    if grid.cells.count("G") > MOST_GOALS and not hints.goals:
        return "too much of it is green to be a goal. Give one with --goal ROW,COL."
    # The ring round all the open ground has walls in it, unless it lies outside the maze.
    cells = Image.frombytes("L", (grid.cols, grid.rows), grid.cells.encode())
    left, top, right, bottom = _mask(cells, "." if wall == "#" else "#").getbbox() or (0, 0, 0, 0)
    ring = [grid[row, col] for row in range(top, bottom) for col in (left, right - 1)]
    ring += [grid[row, col] for row in (top, bottom - 1) for col in range(left, right)]
    is_rim, share = (right - left, bottom - top) == cells.size, 0.5 if len(ring) > 400 else 0.125
    is_told = {"S", "G"} <= set(ring if by_pixel else grid.symbols) or (hints.start and hints.goals)
    if len(ring) > 30 and ring.count(wall) <= (share * len(ring) if is_rim else 0) and not is_told:
        start, goal = (SPELLINGS[it] if it in grid.symbols else "ROW,COL" for it in "SG")
        cure = f"Give --start {start} --goal {goal}; or, if the walls are white, --wall white."
        return f"a path could go round the outside. {cure}"
    is_smooth = by_pixel and shaded and hints == NO_HINTS
    return "no grid can be seen. --wall black reads it a pixel a cell." if is_smooth else ""


def _open(data: bytes) -> tuple[Image.Image, list[Colour], str]:
    """The picture as numbers into a list of colours, and our text chunk."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=KINDS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return *_indexed(image), str(image.info.get(OURS, ""))
    except Image.DecompressionBombError:
        raise MazevizError(f"it is over the limit of {MAX_PIXELS:,} pixels. Shrink it.") from None
    except Exception as error:  # Pillow's decoders raise many kinds on a damaged file
        raise MazevizError("the picture is damaged or cut short. Save it again as PNG.") from error


def _indexed(image: Image.Image) -> tuple[Image.Image, list[Colour]]:
    if image.mode[0] in "IF":  # deep grey, which `convert` would clip
        scale = 255 / max(1, cast(float, image.convert("F").getextrema()[1]))
        image = image.convert("F").point(lambda level: level * scale).convert("L")
    if image.mode in ("1", "L") and not image.has_transparency_data:
        return image.convert("L"), [(level,) * 3 for level in range(256)]
    indexed = Image.new("L", image.size)
    for top in range(0, image.height, 256):  # a strip at a time, to bound the memory
        strip = image.crop((0, top, image.width, min(top + 256, image.height))).convert("RGBA")
        strip = Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip)
        web = strip.convert("RGB").convert("P", dither=Image.Dither.NONE)  # 216 fixed colours
        indexed.paste(Image.frombytes("L", web.size, web.tobytes()), (0, top))
    levels = [*(web.getpalette() or []), *[0] * 768]
    return indexed, [tuple(levels[at : at + 3]) for at in range(0, 768, 3)]


def _classify(
    image: Image.Image, palette: list[Colour], ours: bool, walls: list[str]
) -> ColourSymbols:
    """A symbol for each colour that is used."""
    area = image.histogram()
    used = [index for index in range(256) if area[index]]
    level = [0.3 * red + 0.59 * green + 0.11 * blue for red, green, blue in palette]
    marks = {it: "~" if ours and palette[it] == PALETTE[2] else _marker(palette[it]) for it in used}
    dark = sum(area[it] for it in used if not marks[it] and level[it] < 128)
    light = sum(area[it] for it in used if not marks[it] and level[it] >= 128)
    for marker in "" if ours else "SG":  # spread wide, in place of dark or light, it is ground
        shades = [it for it in used if marks[it] == marker]
        if sum(area[it] for it in shades) > max(min(dark, light), sum(area) / 50):
            box = image.point([it in shades for it in range(256)]).getbbox() or (0, 0, 0, 0)
            if 2 * (box[2] - box[0]) > image.width and 2 * (box[3] - box[1]) > image.height:
                marks |= dict.fromkeys(shades, "")
    ground = [it for it in used if not marks[it]]
    levels = [level[it] for it in ground] or [0]
    darkest, lightest = min(levels), max(levels)
    has_contrast = lightest - darkest > 24 or 0 == darkest < lightest < 2
    middle, reach = (darkest + lightest) / 2 if has_contrast else 128, (lightest - darkest) / 4
    greys = sum(area[it] for it in ground if abs(level[it] - middle) < reach)
    if len(used) > 32 and 4 * greys > sum(area):
        raise MazevizError("the picture is not a maze of dark walls and light corridors.")
    marks |= {it: "#" if level[it] < middle else "." for it in ground}
    # Among black walls, a dark colour may be a marker, a solution or more wall.
    ink = {it: max(palette[it]) - min(palette[it]) for it in ground if marks[it] == "#"}
    coloured, black = [it for it in ink if ink[it] > 100], [it for it in ink if ink[it] == 0]
    if "coloured" not in walls and sum(area[i] for i in coloured) < 4 * sum(area[i] for i in black):
        marks |= dict.fromkeys(coloured, "." if walls else "?")
    return marks


def _marker(colour: Colour) -> str:
    hue, saturation, value = rgb_to_hsv(*(level / 255 for level in colour))
    if saturation > 0.55 and value > 0.5 and not 20 < hue * 360 < 335:
        return "S"
    return "G" if saturation > 0.45 and value > 0.35 and 85 < hue * 360 < 170 else ""


def _mask(pixels: Image.Image, symbol: str) -> Image.Image:
    return pixels.point([255 if code == ord(symbol) else 0 for code in range(256)], "1")


def _sampled(pixels: Image.Image, ys: Axis, xs: Axis) -> SymbolGrid:
    check_size(len(ys), len(xs))
    data, width = pixels.tobytes(), pixels.width
    lines = (data[y * width : (y + 1) * width] for y in ys)
    if len(xs) < width:
        lines = (bytes([line[x] for x in xs]) for line in lines)
    cells = b"".join(lines).decode()
    grid = SymbolGrid(len(ys), len(xs), cells, lambda at: f"pixel x={xs[at[1]]}, y={ys[at[0]]}")
    grid.walls, grid.floors, grid.spellings = "#", ".", SPELLINGS
    return grid


def _with_dot(cells: str, symbol: str, box: Bounds, ys: Axis, xs: Axis, wall: str) -> str:
    """A marker that is one dot marks the cell at its middle, wherever it was drawn."""
    left, top, right, bottom = box
    pitch, area = xs[2] - xs[0] if min(len(xs), len(ys)) > 2 else 0, (right - left) * (bottom - top)
    is_blob = pitch == 2 and 2 * cells.count(symbol) > area > 4  # when read a pixel a cell
    if not is_blob and max(right - left, bottom - top) >= 0.9 * pitch:
        return cells
    row = min(range(len(ys)), key=lambda at: abs(ys[at] - (top + bottom - 1) / 2))
    col = min(range(len(xs)), key=lambda at: abs(xs[at] - (left + right - 1) / 2))
    cells, index = cells.replace(symbol, "." if wall == "#" else "#"), row * len(xs) + col
    return cells if cells[index] == wall else cells[:index] + symbol + cells[index + 1 :]
