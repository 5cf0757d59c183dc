"""Fonts. Fira is installed with mazeviz, so that pictures are alike on every computer.

A character that Fira lacks is drawn in one of the computer's own fonts.
"""

import os
import unicodedata
from array import array
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import pymupdf_fonts
from fontTools.ttLib import TTFont
from PIL import ImageFont, features

from mazeviz.errors import MazevizError

SANS, BOLD, MONO = "figo", "figbo", "fimo"  # FiraGO and Fira Mono, as their package names them
CAP_HEIGHT = 0.69  # of the size
_SPARES = SANS, "notos", MONO, "symbol2", "symbol1", "math"
_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
    *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
)
_VARIANTS = dict.fromkeys(range(0xFE00, 0xFE10))  # invisible: they only ask for an emoji's style

FontFile = str | Path  # one of the package's fonts, or a file of the computer's


_bundled = cache(pymupdf_fonts.myfont)  # each call would decompress it


def _file(source: FontFile) -> BinaryIO:
    return source.open("rb") if isinstance(source, Path) else BytesIO(_bundled(source))


def _font(file: BinaryIO) -> TTFont:
    """Of a collection, the first. Its glyphs go by number, as their names are slow to read."""
    font = TTFont(file, fontNumber=0, lazy=True)
    font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
    return font


@cache
def _characters(source: FontFile) -> "array[int]":
    """Those that it can draw at any size. A computer may have a thousand fonts, so no set."""
    with suppress(Exception), _file(source) as file:  # a damaged font raises many kinds
        font = _font(file)
        if "CBDT" not in font and "sbix" not in font:  # pictures, of fixed sizes
            return array("I", font.getBestCmap())
    return array("I")


@cache
def _advances(source: FontFile) -> dict[int, float]:
    """The width of each character, as a share of the size."""
    with _file(source) as file:
        font = _font(file)
        widths, units = font["hmtx"].metrics, font["head"].unitsPerEm
        return {code: widths[glyph][0] / units for code, glyph in font.getBestCmap().items()}


@lru_cache(maxsize=64)
def at_size(source: FontFile, size: int) -> ImageFont.FreeTypeFont:
    file = source if isinstance(source, Path) else _file(source)
    return ImageFont.truetype(file, size)


@cache
def installed() -> list[Path]:
    """The computer's fonts. A plain one has a short name."""
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
    files = [file for folder in folders for file in folder.rglob("*.[oOtT][tT][fFcC]")]
    # LastResort claims every character, and has a placeholder for each.
    files = [file for file in files if "LastResort" not in file.name]
    return sorted(files, key=lambda file: len(file.stem.replace("-Regular", "")))


@lru_cache(maxsize=4096)
def _source_of(char: str, face: str) -> FontFile | None:
    def sources() -> Iterator[FontFile]:
        yield from (face, *_SPARES)
        yield from installed()

    return next((each for each in sources() if ord(char) in _characters(each)), None)


def needs_shaping(text: str) -> bool:
    """Whether its letters run from right to left, or change places as those of India do."""
    return not text.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") or unicodedata.category(char) == "Mc"
        for char in text
    )


def runs(text: str, face: str) -> list[tuple[str, FontFile]]:
    """A text in stretches that each have one font. If it cannot be drawn as typed, say so."""
    cure = "or export an .svg, which leaves the drawing to its viewer"
    if needs_shaping(text) and not features.check_feature("raqm"):
        raise MazevizError(f'Cannot draw "{text}" without the FriBiDi library. Install it, {cure}.')
    found: list[tuple[str, FontFile]] = []
    for char in unicodedata.normalize("NFC", text).translate(_VARIANTS):
        source = _source_of(char, face)
        if not source:
            raise MazevizError(f"No font on this computer has {char}. Install one, {cure}.")
        if found and (source == found[-1][1] or char == " "):
            found[-1] = found[-1][0] + char, found[-1][1]
        else:
            found.append((char, source))
    return found


def width(text: str, size: float, face: str = SANS) -> float:
    return sum(_advance(char, face) for char in text) * size


@lru_cache(maxsize=4096)
def _advance(char: str, face: str) -> float:
    if not (source := _source_of(char, face)):
        return 1  # an SVG's viewer may have it, as a full square
    return _advances(source)[ord(char)]


def cut(text: str, size: int, room: float, face: str = SANS) -> str:
    """As much as fits, with an ellipsis if that is not all."""
    text = text[: int(room) + 1]  # no letter is narrower than a pixel
    if width(text, size, face) <= room:
        return text
    used = width("…", size, face)
    for length, char in enumerate(text):
        if (used := used + width(char, size, face)) > room:
            return text[:length] + "…"
    return text


def fitted(text: str, size: int, room: float, face: str = SANS) -> tuple[str, int]:
    """The text and a size at which it fits: made somewhat smaller, and then cut short."""
    size = max(size * 2 // 3, min(size, int(room / (width(text[: int(room)], 1, face) or 1))))
    return cut(text, size, room, face), size


def embedded(face: str, text: str) -> str:
    """A font as a URL that holds it, with only the characters of a text."""
    from fontTools import subset

    font = TTFont(_file(face), lazy=True, recalcBBoxes=False, recalcTimestamp=False)
    characters, saved = "".join(set(text)), BytesIO()
    if not needs_shaping(characters):  # kerning and ligatures would treble the size
        del font["GDEF"], font["GPOS"], font["GSUB"]
    font["OS/2"].version = max(font["OS/2"].version, 4)  # Fira Mono's is too old for its own flags
    subsetter = subset.Subsetter(subset.Options(hinting=False))
    subsetter.populate(text=characters)
    subsetter.subset(font)
    font.save(saved)
    return f"data:font/ttf;base64,{b64encode(saved.getvalue()).decode()}"
