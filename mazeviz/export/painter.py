"""Scenes as pixels, drawn with Pillow."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageColor, ImageDraw

from mazeviz.export import font
from mazeviz.export.palette import SHADES
from mazeviz.export.shapes import Box, Layers, Mosaic, Point, Sprite, Stroke, Text, disc

FINE = 4  # Pillow's edges are jagged, so curves are drawn this much larger and then reduced
# Fewer shades at the edges of letters make a GIF far smaller.
_FEW_SHADES = [round(level / 255 * (SHADES - 1)) * 255 // (SHADES - 1) for level in range(256)]
_SHIFTS = {"start": 0, "middle": 0.5, "end": 1}


class Painter:
    """Paints the scenes of one slide, redrawing only the tiles that differ from the last."""

    def __init__(self, zoom: int = 1, palette: Image.Image | None = None) -> None:
        self.zoom = zoom
        self.palette = palette
        self._image_of = lru_cache(maxsize=128)(self._sprite)
        self._canvas: Image.Image | None = None
        self._backdrop: Sprite | None = None
        self._tiles: dict[Point, Sprite | Mosaic] = {}

    def paint(self, scene: Layers) -> Image.Image:
        gone = self._tiles.keys() - scene.tiles.keys()
        if self._canvas is None or gone or scene.backdrop is not self._backdrop:
            self._canvas, self._backdrop = self._sprite(scene.backdrop), scene.backdrop
            self._tiles = {}
        for point, tile in scene.tiles.items():
            if self._tiles.get(point) is not tile:
                self._place(self._canvas, point, tile)
        self._tiles = scene.tiles
        image = self._canvas.copy()
        for point, badge in scene.badges.items():
            self._place(image, point, badge)
        return image

    def _place(self, image: Image.Image, point: Point, part: Sprite | Mosaic) -> None:
        drawn = self._mosaic(part) if isinstance(part, Mosaic) else self._image_of(part)
        image.paste(drawn, (point[0] * self.zoom, point[1] * self.zoom))

    def _mosaic(self, mosaic: Mosaic) -> Image.Image:
        cols, rows, side = len(mosaic.rows[0]), len(mosaic.rows), mosaic.side * self.zoom
        image = Image.frombytes("P", (cols, rows), b"".join(mosaic.rows))
        image.putpalette(
            [level for colour in mosaic.colours for level in ImageColor.getrgb(colour)]
        )
        image = self._finish(image.convert("RGB"))
        return image.resize((cols * side, rows * side), Image.Resampling.NEAREST)

    def _sprite(self, sprite: Sprite) -> Image.Image:
        """Text goes over the other shapes."""
        zoom = self.zoom
        fine = FINE if sprite.width <= 300 else 1  # large sprites hold text and plain boxes
        scale = zoom * fine
        image = Image.new("RGB", (sprite.width * scale, sprite.height * scale), sprite.paper)
        draw = ImageDraw.Draw(image)
        for shape in sprite.shapes:
            if isinstance(shape, Box):
                _box(draw, shape, scale)
            elif isinstance(shape, Stroke):
                _line(draw, shape, scale)
        image = image.reduce(fine) if fine > 1 else image
        for shape in sprite.shapes:
            if isinstance(shape, Text):
                _text(image, shape, zoom, self.palette is not None)
        return self._finish(image)

    def _finish(self, image: Image.Image) -> Image.Image:
        if not self.palette:
            return image
        return image.quantize(palette=self.palette, dither=Image.Dither.NONE)


def _box(draw: ImageDraw.ImageDraw, box: Box, scale: int) -> None:
    edges = box.x, box.y, box.x + box.width, box.y + box.height
    left, top, right, bottom = (round(edge * scale) for edge in edges)
    if right > left and bottom > top:
        corners = left, top, right - 1, bottom - 1
        if 2 * box.radius >= box.width:
            draw.ellipse(corners, box.colour)
        else:
            draw.rounded_rectangle(corners, round(box.radius * scale), box.colour)


def _line(draw: ImageDraw.ImageDraw, line: Stroke, scale: int) -> None:
    ends = [value * scale - 0.5 for value in (*line.start, *line.end)]
    draw.line(ends, line.colour, round(line.width * scale))
    for end in line.start, line.end:
        _box(draw, disc(*end, line.width, line.colour), scale)


def _text(image: Image.Image, text: Text, zoom: int, few_shades: bool) -> None:
    """Word by word, since sentences differ from frame to frame but their words recur."""
    size = text.size * zoom
    x = text.x * zoom - _SHIFTS[text.anchor] * font.width(text.text, size, text.face)
    baseline = round(text.y * zoom + size * font.CAP_HEIGHT / 2)
    for word in [text.text] if font.needs_shaping(text.text) else text.text.split(" "):
        stencil = _stencil(word, size, text.face, few_shades)
        image.paste(text.colour, (round(x) - size // 2, baseline - size * 3 // 2), stencil)
        x += font.width(word + " ", size, text.face)


@lru_cache(maxsize=512)
def _stencil(word: str, size: int, face: str, few_shades: bool) -> Image.Image:
    """A word, with half its size to spare on the left, above and below."""
    stencil = Image.new("L", (ceil(font.width(word, size, face)) + 2 * size, 2 * size))
    draw, x = ImageDraw.Draw(stencil), float(size // 2)
    runs = font.runs(word, face)
    for run, source in runs:
        typeface = font.at_size(source, size)
        draw.text((x, size * 3 // 2), run, 255, typeface, "ls")
        x += typeface.getlength(run) if len(runs) > 1 else 0
    return stencil.point(_FEW_SHADES) if few_shades else stencil
