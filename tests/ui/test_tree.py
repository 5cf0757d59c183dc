from pathlib import Path

import pytest

from mazeviz.problems.maze import formats
from mazeviz.problems.maze.generators import Recipe
from tests.ui.driving import running


async def test_a_puzzle_opens_with_its_board_and_its_whole_tree_and_no_key_for_mazes():
    async with running("queens:4", "--step", 99) as app:
        assert "tree · 8 nodes" in app.text and "folded" not in app.text and "2✓" in app.text
        assert app.glyph(0, 1) == "Q"
        await app.click_text("1,2×")
        assert (
            "Record: place a queen at (1,2)" in app.text
            and "2@" in app.text
            and "×" not in app.text.split("\n")[8][20:]
        )
        await app.press("e")
        assert "e does nothing here" in app.text
        await app.press("?")
        assert "Search tree" in app.text and "Edit it" not in app.text


async def test_a_fold_opens_with_a_click_or_a_key_until_the_step_changes():
    async with running("queens:8", "--step", 9999) as app:
        ended = app.text
        await app.click_text("(38)")
        assert "(38)" not in app.text and "(14)" in app.text and "step 1094 of" in app.text
        await app.press("left", "right")
        assert app.text == ended
        await app.press("U")
        assert "(38)" not in app.text and "(14)" in app.text


async def test_the_tree_and_the_code_take_turns_where_both_do_not_fit():
    async with running("--step", 150) as app:
        assert "def " in app.text and "nodes" not in app.text
        await app.press("T")
        assert "def " not in app.text and "32 nodes" in app.text and app.glyph(6, 12) == "G"
        await app.press("O")
        assert "32 nodes in all" in app.text
        await app.press("down")
        assert "def " in app.text and not app.stage.session.timelines[0].tree


@pytest.mark.parametrize("keys", [[], ["down"], ["down", "C"], ["R", "enter"]])
async def test_no_pane_costs_a_sudoku_any_of_its_squares(keys):
    async with running("sudoku") as app:
        await app.press(*keys)
        assert all(len(p.view.rows) == len(p.view.cols) == 9 for p in app.stage.pictures)


async def test_the_picture_follows_the_answer_back_up_the_stack():
    async with running("rat", "--step", 99) as app:
        await app.press(*["down"] * 4)
        assert "@" in (app.glyph(3, 2), app.glyph(3, 1))


@pytest.mark.parametrize("size", [(80, 24), (120, 35)])
async def test_a_puzzles_stack_is_not_clipped_and_ends_empty(size):
    async with running("permutations:aab", "--step", 9, size=size) as app:
        for keys in [], ["down"]:
            await app.press(*keys)
            assert "arrange(0) try a" in app.text and "…" not in app.text
        await app.press("end")
        assert "0 deep" in app.text and "arrange(0)" not in app.text


async def test_a_maze_shows_its_tree_in_room_to_spare():
    async with running(size=(140, 40)) as app:
        assert "def " in app.text and "0 nodes" in app.text
        await app.press("T")
        assert "nodes" not in app.text


async def test_a_tree_opened_late_catches_up():
    Path("big.txt").write_text(formats.dumps(Recipe(201, 201, "scatter", 1).maze()))
    async with running("big.txt", "--solver", "bfs", "--step", 100_000) as app:
        await app.until("step 100000 of")
        await app.press("T")
        await app.until("@")
        await app.until(" nodes")


async def test_solutions_are_listed_and_shown_one_by_one():
    async with running("square", "--solver", "all-paths") as app:
        await app.press("F")
        assert "No solution has been found" in app.text
        await app.press("]", "]", "]", "[")
        assert "Route 2 reaches" in app.text
        await app.press("end", "F")
        assert "Found so far: 12" in app.text and "4 moves: ↓↓→→" in app.text
        await app.pick("12")
        await app.press("[")
        assert "Route 11 reaches" in app.text


async def test_a_race_shows_a_pruned_tree_beside_a_brute_force_one():
    async with running("race", "queens:4", "--step", 9999) as app:
        await app.press("*")
        await app.press("O", "end")
        assert "16 nodes in all" in app.text and "340 nodes in all" in app.text


@pytest.mark.parametrize("size", [(80, 24), (100, 30)])
async def test_a_program_with_no_picture_shows_its_tree_its_code_and_its_stack(size):
    remarks = "# a remark that makes this file both long and wide, as students' files are\n" * 25
    Path("f.py").write_text(f"{remarks}def f(n):\n    return n and f(n - 1) + 1\nf(3)\n")
    async with running("trace", "f.py", "--step", 4, size=size) as app:
        await app.until("f(n=3)")
        assert "f(3)" in app.text and "nodes" in app.text and "def f(n)" in app.text


async def test_an_outline_has_one_form_of_label_below_its_first(tmp_path):
    (file := tmp_path / "tiles.py").write_text(
        "def tilingProblem(n):\n"
        "    return 1 if n < 2 else tilingProblem(n - 1) + tilingProblem(n - 2)\n"
        "tilingProblem(4)\n"
    )
    async with running("trace", str(file)) as app:
        await app.until(lambda: not app.stage.session.busy)
        await app.press("end")
        await app.until(lambda: "tilingProblem(4) = 5" in app.text)
        assert "├ 3→3" in app.text and "└ 2→2 again" in app.text
