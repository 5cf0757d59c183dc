"""One step as an SVG, and scenes as markup for the worksheet."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import BinaryIO

from mazeviz.drawing.picture import runs
from mazeviz.export import font
from mazeviz.export.job import Job
from mazeviz.export.shapes import Box, Line, Mosaic, Scene, Shape, Sprite, Text
from mazeviz.export.slide import Slide
from mazeviz.text import printable

LARGEST = 512  # rows or columns; beyond it, viewers crawl
FAMILY = "mazeviz,Helvetica,Arial,sans-serif"


def write(job: Job, file: BinaryIO) -> None:
    job.refuse_beyond(LARGEST, "an SVG")
    last = job.last()
    scene = Slide(job, last).scene(last.step)
    sentence = printable(job.timeline.search.sentence(last))
    file.write(markup(scene, sentence, style=font_face()).encode())


def font_face() -> str:
    """CSS that carries the font within it."""
    data = b64encode(font.at_size(10).font_bytes).decode()
    return f"@font-face{{font-family:mazeviz;src:url(data:font/ttf;base64,{data})}}"


def markup(scene: Scene, title: str, prefix: str = "s", style: str = "") -> str:
    """An svg element. Those that share a page need different prefixes, to keep their ids apart."""
    ids: dict[Sprite, str] = {}
    placed: list[str] = []
    for (x, y), part in [*scene.tiles.items(), *scene.badges.items()]:
        if isinstance(part, Mosaic):
            placed += f'<g transform="translate({x} {y})">', *_mosaic(part), "</g>"
        else:
            name = ids.setdefault(part, f"{prefix}{len(ids)}")
            placed.append(f'<use xlink:href="#{name}" x="{x}" y="{y}"/>')
    width, height = scene.backdrop.width, scene.backdrop.height
    lines = [
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="{FAMILY}" stroke-linecap="round">',
        f"<title>{escape(title)}</title>",
        f"<defs><style>{style}</style>",
        *(f'<g id="{name}">{_sprite(sprite)}</g>' for sprite, name in ids.items()),
        "</defs>",
        _sprite(scene.backdrop),
        *placed,
        "</svg>\n",
    ]
    return "\n".join(lines)


def _sprite(sprite: Sprite) -> str:
    paper = Box(0, 0, sprite.width, sprite.height, sprite.paper)
    return "".join(map(_shape, (paper, *sprite.shapes)))


def _shape(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, colour, radius):
            # Soft edges would leave seams between tiles when the picture is scaled.
            # A hairline needs them, though, or it can vanish.
            soft = radius or min(width, height) <= 2
            edges = f'rx="{radius:g}"' if soft else 'shape-rendering="crispEdges"'
            size = f'width="{width:g}" height="{height:g}"'
            return f'<rect x="{x:g}" y="{y:g}" {size} fill="{colour}" {edges}/>'
        case Line((x1, y1), (x2, y2), width, colour):
            stroke = f'stroke="{colour}" stroke-width="{width:g}"'
            return f'<path d="M{x1:g} {y1:g}L{x2:g} {y2:g}" {stroke}/>'
        case Text(x, y, text, size, colour, anchor, bold):
            style = f'font-size="{size}" fill="{colour}" text-anchor="{anchor}"'
            style += ' font-weight="bold"' if bold else ""
            if " " in text and font.can_spell(text):  # keep the layout if another font is used
                style += f' textLength="{font.width(text, size):g}" lengthAdjust="spacingAndGlyphs"'
            baseline = y + size * font.CAP_HEIGHT / 2
            return f'<text x="{x:g}" y="{baseline:g}" {style}>{escape(text)}</text>'
    raise TypeError(shape)


def _mosaic(mosaic: Mosaic) -> Iterator[str]:
    """A path for each colour, with a stroke for each run of it along a row."""
    strokes: dict[int, list[str]] = {}
    for y, row in enumerate(mosaic.rows):
        for begin, end in runs(row):
            strokes.setdefault(row[begin], []).append(f"M{begin} {y}.5h{end - begin}")
    style = f'transform="scale({mosaic.side})" stroke-linecap="butt" shape-rendering="crispEdges"'
    for index, moves in strokes.items():
        yield f'<path {style} stroke="{mosaic.colours[index]}" d="{"".join(moves)}"/>'
