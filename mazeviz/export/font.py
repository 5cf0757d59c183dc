"""The font that comes inside Pillow, so that pictures are alike on every computer."""

import unicodedata
from functools import cache, lru_cache

from PIL import ImageFont

from mazeviz.drawing.glyphs import to_ascii
from mazeviz.errors import MazevizError

CAP_HEIGHT = 0.7  # of the size
SPACE = 0.27  # likewise; the font's own is too narrow to read from the back row
_GLYPHS = frozenset(map(chr, range(32, 127))) | frozenset("©«°±·»‘’“”…")
_MEASURED_AT = 200  # a size so large that rounding does not matter


@cache
def at_size(size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size)
    if not isinstance(font, ImageFont.FreeTypeFont):
        raise MazevizError("This Pillow cannot draw text, as it lacks FreeType. Reinstall it.")
    return font


def spelled(text: str) -> str:
    """The text in glyphs that the font has: é becomes e, × becomes x, and other scripts ?."""
    return "".join(_stand_in(char) or "?" for char in unicodedata.normalize("NFC", text))


def can_spell(text: str) -> bool:
    return all(map(_stand_in, unicodedata.normalize("NFC", text)))


def _stand_in(char: str) -> str:
    if char in _GLYPHS:
        return char
    parts = to_ascii(unicodedata.normalize("NFKD", char))
    return "".join(part for part in parts if part in _GLYPHS)


def width(text: str, size: float) -> float:
    return sum(map(_advance, text)) * size


@lru_cache(maxsize=1024)
def _advance(char: str) -> float:
    if char == " ":
        return SPACE
    if not can_spell(char):
        return 1  # an SVG shows it in some other font, where it may be a full square
    return at_size(_MEASURED_AT).getlength(spelled(char)) / _MEASURED_AT


def fitted(text: str, size: int, room: float) -> tuple[str, int]:
    """The text and a size at which it fits: made somewhat smaller, and then cut short."""
    text = text[: int(room)]  # no character is narrower than a pixel
    size = max(size * 2 // 3, min(size, int(room / (width(text, 1) or 1))))
    if width(text, size) <= room:
        return text, size
    while text and width(text + "…", size) > room:
        text = text[:-1]
    return text + "…", size
