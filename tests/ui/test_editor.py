from pathlib import Path
from unittest import mock

from mazeviz.problems.maze import formats
from mazeviz.problems.maze.maze import MUD, OPEN, WALL
from tests.ui.driving import running


async def test_drawing_with_the_mouse_updates_the_result():
    async with running("edit") as app:
        await app.until("Found a path")
        await app.drag(app.point(0, 5), app.point(6, 7))  # a quick drag leaves no gap
        await app.until("No path")
        await app.press("u")
        await app.until("Found a path")
        await app.press("U")
        await app.until("No path")
        await app.drag(app.point(0, 5))
        await app.until("Found a path")


async def test_dragging_an_endpoint_opens_no_wall_on_its_way():
    async with running("edit", "classic") as app:
        await app.until("brush")
        before = app.stage.session.problem.maze
        await app.drag(app.point(0, 0), app.point(1, 1), app.point(1, 2))
        await app.drag(app.point(6, 12), app.point(5, 12), app.point(3, 12))
        maze = app.stage.session.problem.maze
        assert (maze.start, maze.goals, maze.terrain) == ((1, 2), ((3, 12),), before.terrain)


async def test_editing_with_the_keyboard_and_playing_it():
    async with running() as app:
        await app.press("e", "c", "right", "space", "right", "m", "shift+right", "down", "a")
        await app.press("down", "s", "r")
        await app.type("3x5")
        await app.press("enter")
        maze = app.stage.session.problem.maze
        assert maze.row(0) == bytes([OPEN, WALL, MUD, MUD, OPEN])
        assert (maze.start, maze.goals) == ((2, 3), ((1, 3), (2, 4)))
        assert "3×5 unsaved" in app.text and "step 0 of" in app.text


async def test_saving_our_own_file_needs_no_question():
    Path("mine.txt").write_text("title: Mine\nS..G\n")
    async with running("edit", "mine.txt") as app:
        await app.until("brush")
        await app.press("right", "space", "ctrl+s")
        await app.until("Saved")
        assert Path("mine.txt").read_text() == "title: Mine\nS#.G\n"
        await app.press("q")
        assert app.app.return_code == 0


async def test_no_other_file_is_replaced_unasked():
    Path("grid.csv").write_text("0,0\n0,0\n")
    async with running("edit", "grid.csv", "--wall", 1) as app:
        await app.until("brush")
        await app.press("right", "space", "ctrl+s")
        await app.until("grid.txt")
        await app.type("grid.csv")
        await app.until("That file exists")
        await app.press("enter")  # the default is to choose again
        await app.type("new.txt")
        await app.until("Saved")
        assert Path("grid.csv").read_text() == "0,0\n0,0\n"
        assert formats.load("new.txt").maze[0, 1] == WALL


async def test_a_file_that_changed_meanwhile_is_not_replaced_unasked():
    Path("mine.txt").write_text("S..G\n")
    async with running("edit", "mine.txt") as app:
        await app.until("brush")
        Path("mine.txt").write_text("S....G\n")
        await app.press("right", "space", "ctrl+s")
        await app.until("Save as")
        assert Path("mine.txt").read_text() == "S....G\n"


async def test_a_failed_save_keeps_the_file_and_the_edits():
    Path("mine.txt").write_text("S..G\n")
    async with running("edit", "mine.txt") as app:
        await app.until("brush")
        with mock.patch("os.fsync", side_effect=OSError(28, "No space left on device")):
            await app.press("right", "space", "ctrl+s")
            await app.until(lambda: app.complaints)
        assert "No space left" in app.complaints[0] and "unsaved" in app.text
        assert [path.read_text() for path in Path().iterdir()] == ["S..G\n"]


async def test_leaving_or_loading_with_unsaved_edits_asks():
    async with running() as app:
        await app.press("e", "right", "space", "enter")
        for leave in "q", "ctrl+c", "a":
            await app.press(leave)
            await app.until("unsaved edits")
            await app.press("escape")
        await app.paste("S.G")
        await app.pick("Cancel")
        assert "classic 7×13 unsaved" in app.text
        await app.paste("S.G")
        await app.pick("Save")
        await app.press("enter")
        await app.until("pasted 1×3")
        assert formats.load("my-classic.txt").maze[0, 1] == WALL


async def test_closing_a_dialog_twice_does_not_close_the_editor():
    async with running("edit") as app:
        await app.until("brush")
        for key in "ctrl+p", "r", "?":
            await app.press(key)
            dialog = app.app.screen
            dialog.dismiss(None)
            dialog.dismiss(None)
            await app.until(lambda: app.app.screen is app.stage)
            assert "brush" in app.text
