"""Text is drawn as it was typed, or the export says why it cannot be."""

import re
import unicodedata
from base64 import b64decode
from dataclasses import replace
from io import BytesIO

import pymupdf_fonts
import pytest
from fontTools.ttLib import TTFont

from mazeviz.errors import MazevizError
from mazeviz.export import font
from mazeviz.export.painter import Painter
from mazeviz.export.shapes import Layers, Sprite, Text
from tests.helpers import drawn

FACES = font.SANS, font.BOLD, font.MONO


@pytest.fixture
def own_fonts(tmp_path, monkeypatch):
    """The only folder of fonts on this computer."""
    monkeypatch.setattr(font, "_FOLDERS", [str(tmp_path / "fonts")])
    (tmp_path / "fonts").mkdir()
    font.installed.cache_clear()
    font._source_of.cache_clear()
    yield tmp_path / "fonts"
    font.installed.cache_clear()
    font._source_of.cache_clear()


def pixels(text, face=font.SANS):
    sprite = Sprite(300, 60, "#ffffff", (Text(10, 30, text, 30, "#000000", face=face),))
    return Painter().paint(Layers(sprite, {}, {})).tobytes()


def titled(title):
    return replace(drawn("S.G"), title=title)


@pytest.mark.parametrize("face", FACES)
def test_each_letter_has_a_look_of_its_own_on_any_computer(own_fonts, face):
    letters = [*"nñszßłşeệλώжїґ×→✓♛?", " "]
    assert len({pixels(letter, face) for letter in letters}) == len(letters)
    assert pixels(unicodedata.normalize("NFD", "año"), face) == pixels("año", face)


def test_a_character_that_fira_lacks_comes_from_the_computers_fonts(own_fonts):
    (own_fonts / "broken.ttf").write_text("not a font")
    (own_fonts / "Music.TTF").write_bytes(pymupdf_fonts.myfont("music"))
    assert font.runs("a𝄞", font.SANS) == [("a", font.SANS), ("𝄞", own_fonts / "Music.TTF")]
    assert pixels("𝄞") != pixels("𝄢")


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_a_character_that_no_font_has_is_named(own_fonts, exported, tmp_path, suffix):
    with pytest.raises(MazevizError, match=r"No font on this computer has 迷.*\.svg"):
        exported(suffix, titled("迷宫"))
    assert list(tmp_path.iterdir()) == [own_fonts]
    assert ">迷宫<" in exported(".svg", titled("迷宫")).read_text(encoding="utf-8")


def test_hebrew_is_never_drawn_backwards(exported, monkeypatch):
    monkeypatch.setattr(font.features, "check_feature", lambda name: True)
    assert font.runs("מבוך קטן", font.MONO) == [("מבוך קטן", font.SANS)]
    monkeypatch.setattr(font.features, "check_feature", lambda name: False)
    with pytest.raises(MazevizError, match="FriBiDi"):
        exported(".png", titled("מבוך"))


@pytest.mark.parametrize("suffix", [".svg", ".html"])
def test_a_file_carries_just_the_letters_that_it_needs(exported, suffix):
    page = exported(suffix, titled("Straße Ж")).read_text(encoding="utf-8")
    carried = [b64decode(data) for data in re.findall(r"base64,([^)]+)", page)]
    assert len(carried) == 2 and len(page) < 50_000
    for data in carried:
        characters = TTFont(BytesIO(data)).getBestCmap()
        assert ord("ß") in characters and ord("Ж") in characters and ord("ñ") not in characters


@pytest.mark.parametrize("face", [font.SANS, font.MONO])
def test_a_font_is_embedded_without_a_warning(face, caplog):
    font.embedded(face, "def")
    assert [each.message for each in caplog.records if each.levelname == "WARNING"] == []


def test_long_text_is_made_to_fit():
    text, size = font.fitted("word " * 10_000, 30, 500)
    assert text.endswith("…") and 450 < font.width(text, size) <= 500
    assert font.fitted("short", 30, 500) == ("short", 30)
