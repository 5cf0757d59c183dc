"""The code pane, and stepping through it a line at a time."""

import re

import pytest
from textual.geometry import Region

from mazeviz.drawing.highlight import highlighted
from mazeviz.drawing.theme import THEMES
from mazeviz.engine.listing import Line
from mazeviz.engine.program import FOLDER, TextbookProgram, program
from mazeviz.ui.styles import Styles
from mazeviz.ui.widgets.code import CodePane
from tests.ui.driving import running


def active(app):
    return re.search(r"▶ +(.*?) *$", app.text, re.MULTILINE)[1]


@pytest.mark.parametrize("language", ["python", "java"])
async def test_backtrack_fits_whole_beside_classic(language):
    async with running("--language", language, "--step", 7) as app:
        for line in program("maze_backtrack", language).listing.source.splitlines():
            assert re.search(rf"[│▶] +{re.escape(line.strip())} *$", app.text, re.MULTILINE)
        assert " 10 11 12" in app.text and "row=1 col=0 r=1 c=-1" in app.text


async def test_c_changes_the_language_and_the_names_on_the_stack():
    async with running("--step", 1) as app:
        for call, code in [
            ("findPath(0,0)", "return true;"),
            ("explore(0,0)", "yield RECORD"),
            ("find_path(0,0)", "return True"),
        ]:
            await app.press("C")
            assert call in app.text and code in app.text and app.step == 1


async def test_down_goes_into_a_call_and_up_comes_back():
    async with running("--step", 4) as app:
        before = app.text
        await app.press("down")
        assert active(app) == "if find_path(r, c):  # explore"
        assert "Explore: call find_path(1,0)" in app.text and "1 deep" in app.text
        await app.press("down")
        assert active(app) == "def find_path(row, col):"
        assert "2 deep" in app.text and "row=1 col=0" in app.text and app.step == 4
        await app.press("up", "up")
        assert app.text == before
        await app.press("down", "right")
        assert app.step == 5


async def test_after_the_last_step_true_goes_up_the_stack():
    async with running("--step", 259) as app:
        await app.press("down", "down", "down")
        assert active(app) == "return True  # base case"
        assert "find_path(6,12) = True" in app.text
        await app.press("down", "down")
        assert active(app) == "return True"
        assert "find_path(6,11) = True" in app.text and "find_path(6,12)" not in app.text
        assert "17 deep" in app.text and app.step == 259


async def test_the_code_is_coloured_once_it_has_been_painted():
    async with running() as app:
        pane = app.stage.query_one(CodePane)
        await app.until(lambda: any(part.text == "def" for line in pane.lines for part in line))


@pytest.mark.parametrize("place", [Region(0, 0, 30, 4), Region(0, 0, 37, 12)])
def test_the_active_line_is_never_clipped(place):
    pane, styles = CodePane(), Styles(THEMES["dark"], colour=True, ascii_only=False)
    for file in [*FOLDER.glob("*.py"), *FOLDER.glob("*.java")]:
        listing = TextbookProgram(file).listing
        for number, code in enumerate(listing.source.splitlines(), 1):
            pane.draw(place, listing, Line(number), styles)
            lit = [part.text for row in pane.lines for part in row if part.style == styles.active]
            assert "".join(lit).replace(" ", "") == "▶" + code.replace(" ", "")


def test_a_java_variable_is_not_coloured_as_a_keyword():
    (pieces,) = highlighted("char from, char to", "java")
    assert [text for text, tone in pieces if tone == "keyword"] == ["char", "char"]


async def test_the_names_of_pegs_are_whole_words(tmp_path):
    (file := tmp_path / "towers.py").write_text(
        "def move(n, src, dest, aux):\n"
        "    if n:\n"
        "        move(n - 1, src, aux, dest)\n"
        "        dest.append(src.pop())\n"
        "        move(n - 1, aux, dest, src)\n"
        "move(3, [3, 2, 1], [], [])\n"
    )
    async with running("trace", str(file), "--step", "3", size=(160, 40)) as app:
        await app.until(lambda: "src dest aux" in " ".join(app.text.split()))
