"""The few shapes that every picture is made of. Lengths are pixels, from the top left."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from mazeviz.export.font import SANS

Point = tuple[int, int]  # (x, y)
Anchor = Literal["start", "middle", "end"]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0


class Stroke(NamedTuple):
    """Straight, with round ends."""

    start: tuple[float, float]
    end: tuple[float, float]
    width: float
    colour: str


class Text(NamedTuple):
    """`y` is halfway up a capital letter."""

    x: float
    y: float
    text: str
    size: int
    colour: str
    anchor: Anchor = "start"
    face: str = SANS


Element = Box | Stroke | Text


def square(x: float, y: float, side: float, colour: str, radius: float = 0) -> Box:
    """A square around a centre."""
    return Box(x - side / 2, y - side / 2, side, side, colour, radius)


def disc(x: float, y: float, diameter: float, colour: str) -> Box:
    return square(x, y, diameter, colour, diameter / 2)


@dataclass(frozen=True, eq=False)
class Sprite:
    """An opaque rectangle with shapes on it. It is drawn once, however often it is placed."""

    width: int
    height: int
    paper: str
    shapes: tuple[Element, ...] = ()


class Mosaic(NamedTuple):
    """Plain squares, for cells too small for a glyph. Each byte is an index into `colours`."""

    rows: list[bytes]
    side: int
    colours: list[str]


class Layers(NamedTuple):
    """A picture in three layers. Tiles never overlap, so only those that change need redrawing."""

    backdrop: Sprite
    tiles: dict[Point, Sprite | Mosaic]
    badges: dict[Point, Sprite]
