from pathlib import Path

import pytest

from mazeviz.problems.maze.maze import OPEN, WALL
from mazeviz.ui import recovery
from tests.ui.driving import running


def copies():
    return list(recovery._folder().glob("*.txt"))


async def edit_and_vanish(*argv):
    async with running("edit", *argv) as app:
        await app.until("brush")
        await app.press("right", "space")
        await app.until(copies)


@pytest.mark.parametrize("argv", [[], ["classic"], ["mine.txt"]])
async def test_edits_that_were_cut_short_are_offered_and_enter_restores_them(argv):
    Path("mine.txt").write_text("S..G\n")
    await edit_and_vanish(*argv)
    async with running("rat") as app:
        assert "Unsaved" not in app.text
    async with running(*(argv or ["edit"])) as app:
        await app.until("Unsaved edits")
        await app.press("enter")
        await app.until(" unsaved")
        assert app.stage.session.problem.maze[0, 1] == WALL and len(copies()) == 1
    assert Path("mine.txt").read_text() == "S..G\n"


async def test_the_copy_stays_until_it_is_restored_or_discarded():
    await edit_and_vanish("classic")
    async with running() as app:
        await app.until("Unsaved edits")
        await app.press("escape")
        assert copies() and app.stage.session.problem.maze[0, 1] == OPEN
        await app.press("m")
        await app.pick("classic")
        await app.pick("Discard")
        assert not copies()


@pytest.mark.parametrize("keys", [["ctrl+s"], ["u"], ["q", "down", "enter"]])
async def test_saving_undoing_or_discarding_removes_the_copy(keys):
    Path("mine.txt").write_text("S..G\n")
    async with running("edit", "mine.txt") as app:
        await app.until("brush")
        await app.press("right", "space")
        await app.until(copies)
        await app.press(*keys)
    assert not copies()
