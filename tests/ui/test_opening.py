from pathlib import Path

import pytest

from tests.ui.driving import running

SOLVER = """\
def solve(grid, start, goal):
    print("hello [/b]")
    return [start, (0, 1), goal]
"""


async def test_pasted_text_opens_and_says_what_was_inferred():
    async with running() as app:
        await app.drag(app.point(2, 4))  # its story must not outlive the maze
        await app.paste("0 1 0\r0 1 0\r0 0 0")
        assert "pasted 3×3" in app.text and "1 is wall" in app.text
        assert app.glyph(0, 1) == "█"
        await app.press("w")
        assert app.glyph(0, 1) != "█" == app.glyph(1, 0)


@pytest.mark.parametrize("spelling", ["{}", "'{}' ", '"{}"', "uri"])
async def test_a_dropped_file_opens(spelling):
    path = Path("my maze.txt").absolute()
    path.write_text("S.G\n")
    async with running() as app:
        await app.paste(path.as_uri() if spelling == "uri" else spelling.format(path))
        assert "my maze.txt 1×3" in app.text


async def test_a_bad_paste_changes_nothing():
    async with running("--step", 41) as app:
        before = app.picture
        await app.paste("S.[/b]\n.S.G")
        assert app.picture == before and "line" in app.complaints[0]


async def test_the_picker_browses_and_takes_a_typed_path():
    Path("week").mkdir()
    Path("week/one.txt").write_text("S..G\n")
    Path("two.txt").write_text("S.G\n")
    async with running() as app:
        await app.press("M")
        await app.pick("week/")
        await app.pick("one.txt")
        await app.until("one.txt 1×4")
        await app.press("M")
        await app.paste("\0\x1b[2J" + "long" * 99)
        await app.press("enter")
        assert "no such file" in app.text and "\x1b" not in app.text
        await app.type("two.txt")
        await app.until("two.txt 1×3")


async def test_split_evidence_shows_both_readings_and_asks():
    Path("dot.txt").write_text("000\n010\n000\n")
    async with running("dot.txt") as app:
        await app.until("Which symbol is the wall?")
        assert "0 is wall" in app.text and "1 is wall" in app.text
        await app.click_text("1 is wall")
        await app.until("step 0 of")
        assert app.glyph(1, 1) == "█"


async def test_a_students_file_plays_with_its_source_and_output_and_reloads():
    Path("maze.txt").write_text("S.G\n")
    Path("mine.py").write_text(SOLVER)
    async with running("maze.txt", "--code", "mine.py", size=(100, 30)) as app:
        await app.press("end")
        assert "def solve(grid" in app.text and app.text.count("hello [/b]") == 2
        assert "Found a path of 2 moves" in app.text
        Path("mine.py").write_text(SOLVER.replace("goal]", "oops]"))
        await app.press("u")
        await app.until("Reloaded")
        await app.press("end")
        assert "NameError" in app.text and "▶ 3" in app.text


async def test_a_long_line_of_code_wraps():
    Path("mine.py").write_text(f"def solve(grid, start, goal):\n\n    return {'1 + ' * 20}oops\n")
    async with running("--code", "mine.py") as app:
        assert app.text.count("+") == 21 and "oops" in app.text and "no steps" in app.text


async def test_a_shipped_bug_can_be_picked():
    async with running("rat") as app:
        await app.press("s")
        await app.pick("your code")
        await app.pick("bug-1")
        await app.until("· bug-1")
        await app.press("right", "right", "right")
        assert "call stack" in app.text and app.step == 3


async def test_the_shelf_is_in_the_picker_and_keeps_its_place_in_the_other_language():
    async with running() as app:
        await app.press("m")
        await app.pick("fibonacci")
        await app.until("def fib")
        await app.press("right", "right", "right", "C")
        await app.until("static long fib")
        await app.until(lambda: app.step == 3)  # once the Java has run that far
        await app.press("C")
        await app.until("def fib")
