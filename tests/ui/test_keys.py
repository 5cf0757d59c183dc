from pathlib import Path

import pytest

from mazeviz.problems.maze import formats
from mazeviz.problems.maze.generators import Recipe
from tests.ui.driving import running


@pytest.mark.parametrize(("key", "hint"), [("Q", "Caps Lock"), ("й", "Latin keyboard layout")])
async def test_a_key_that_is_not_bound_gets_a_hint(key, hint):
    async with running() as app:
        await app.press(key)
        assert f"{key} does nothing here" in app.text and hint in app.text
        await app.press("right")
        assert "does nothing" not in app.text


async def test_plain_arrows_can_pan():
    Path("big.txt").write_text(formats.dumps(Recipe(201, 201, "prim", 1).maze()))
    async with running("big.txt") as app:
        await app.press(*"zzzzz", "P", "right", "down")
        view = app.stage.pictures[0].view
        assert view.cols.start > 0 < view.rows.start and app.step == 0
        await app.press("escape", "right")
        assert app.step == 1


@pytest.mark.parametrize("works", [True, False])
async def test_suspending_is_offered_only_where_it_works(works, monkeypatch):
    monkeypatch.setattr("mazeviz.ui.app._has_job_control", lambda: works)
    async with running() as app:
        assert ("ctrl+z" in app.stage.active_bindings) == works
        await app.press("?", "?")
        assert ("To the shell" in app.text) == works


async def test_an_empty_no_color_means_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "")
    async with running() as app:
        assert any(not segment.style.color.is_default for segment in app.picture[0])


@pytest.mark.parametrize(
    ("typed", "opened"),
    [("two", "two.txt 1×3"), ("WO.T", "two.txt 1×3"), ("week/3.txt", "3.txt 1×4"), ("z", None)],
)
async def test_typing_in_the_file_dialog_filters_or_names_a_path(typed, opened):
    Path("week").mkdir()
    for name, maze in ("one.txt", "SG"), ("two.txt", "S.G"), ("week/3.txt", "S..G"):
        Path(name).write_text(maze)
    async with running() as app:
        await app.press("M")
        await app.until("one.txt")
        await app.press(*typed)
        assert "one.txt" not in app.text
        await app.press("enter")
        await app.until(opened or "no such file")


@pytest.mark.parametrize(
    "argv", [[], ["queens"], ["fibonacci:4"], ["lesson", "backtracking"], ["edit"]]
)
async def test_the_help_fits_at_80x24(argv):
    async with running(*argv) as app:
        await app.until("q quit")
        for topic in ["Anywhere"] if argv == ["edit"] else ["Start here", "Anywhere"]:
            await app.press("?")
            box = app.app.screen.query_one(".box")
            assert topic in app.text and box.max_scroll_y == box.max_scroll_x == 0
            assert ("Start here" in app.text) != ("Anywhere" in app.text)
        await app.press("?")
        assert app.app.screen is app.stage


async def test_the_keypad_works_under_the_kitty_protocol_and_the_palette_without_ctrl():
    async with running("queens:4") as app:
        session = app.stage.session
        await app.press("add", "add", "subtract")
        assert session.playback.speed == 8
        before = session.search.caption
        await app.press("multiply")
        await app.until(lambda: session.search.caption != before)
        await app.press("colon")
        await app.until("Search for commands")
