import re

from tests.ui.driving import running


async def test_two_solvers_run_side_by_side_on_one_clock():
    async with running("race", "--solver", "backtrack", "--solver", "backtrack:DRUL") as app:
        await app.press(*["right"] * 3)
        assert re.search(r"backtrack ↑←↓→.*backtrack ↓→↑←", app.text)
        assert re.search(r"Try left: \(0,-1\).*Record \(1,0\)", app.text)
        assert not any(pane.view.zoom.scale for pane in app.stage.pictures)
        await app.press("end")
        await app.until("shortest")
        assert re.search(r"backtrack +259 ━+ +48 ━+ +28 ━+ +18 ━+ +18 ━+ +yes", app.text)
        assert re.search(r"backtrack:DRUL +49 ", app.text)
        await app.press("left")
        assert "shortest" not in app.text


async def test_a_race_grows_from_inside_the_app():
    async with running("mud", "--solver", "bfs", size=(120, 35)) as app:
        for rival in "dijkstra", "astar":
            await app.press("R")
            await app.pick(rival)
        await app.press("R")
        await app.pick("another order")
        await app.pick("DRUL")
        await app.press("R")
        assert "at most 4" in app.text
        await app.press("end")
        await app.until("astar:DRUL")
        assert app.text.count("by cost") == 3 and app.text.count("by moves") == 1


async def test_four_mazes_keep_their_glyphs_beside_the_table():
    names = [
        word for name in ("bfs", "astar", "backtrack", "greedy") for word in ("--solver", name)
    ]
    async with running("race", *names, "--step", 999) as app:
        await app.until("shortest")
        assert not any(pane.view.zoom.scale for pane in app.stage.pictures)


async def test_programs_race_with_their_trees_side_by_side(tmp_path):
    mine = tmp_path / "mine.py"
    mine.write_text("def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 1)\n")
    async with running("race", "fibonacci:4", "--solver", "memo", "--solver", mine) as app:
        await app.press("end")
        await app.until("returns 8")
        assert re.search(r"tree · 7 nodes.*tree · 15 nodes", app.text)
        assert re.search(r"memo +7 .*returns 3", app.text) and "solutions" not in app.text
        mine.write_text("def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n")
        await app.press("u")
        await app.until("tree · 9 nodes")
