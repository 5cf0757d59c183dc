"""Random keys, clicks, pastes and resizes. Set MONKEY_ACTIONS and MONKEY_SEED for a longer run."""

import gc
import os
from functools import partial
from pathlib import Path
from random import Random

import pytest
from rich.cells import cell_len
from textual import events

from mazeviz.engine.result import solve
from mazeviz.engine.timeline import Timeline
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.generators import Recipe
from mazeviz.ui.dialogs import files
from mazeviz.ui.screens.code_editor import CodeEditor
from mazeviz.ui.stage import Stage
from tests.ui.driving import running

STARTS = [
    [],
    ["race", "mud", "--solver", "astar", "--solver", "bidirectional", "--solver", "all-paths"],
    ["lesson", "backtracking"],
    ["lesson", "shortest-paths", "--ascii"],
    ["edit", "[b]迷宮.txt", "--solver", "dijkstra"],
    ["split.txt", "--predict", "--solver", "wall-follower"],
    ["rat", "--code", "bug-3"],
    ["queens:6", "--all", "--predict"],
    ["race", "sudoku", "--language", "java"],
    ["permutations:a,迷,[b],a", "--solver", "no-undo"],
    ["subsets:abcde", "--predict"],
    ["race", "subset-sum:3,4,5,10,2=12", "--tree"],
    ["trace", "orders.py"],
]
OPEN_THE_CODE = [at for at, argv in enumerate(STARTS) if {"bug-3", "queens:6", "trace"} & {*argv}]
PROGRAM = """
def arrange(left, done, board):
    if not left:
        print("[/b]\\x1b[2J", *done)
    for at, item in enumerate(left):
        board[len(done)][at] = item
        arrange(left[:at] + left[at + 1 :], [*done, item], board)
        board[len(done)][at] = "."

arrange(["迷", "[b]", "\\n"], [], [["."] * 3 for _ in range(3)])
"""
ACTIONS = int(os.environ.get("MONKEY_ACTIONS", 1000)) // (2 * len(STARTS))
KEYS = [
    *"abcdefghjklmnoprstuvwxzACEEFJKLMNOPRSTUVZ0123+-?[]*/!:",
    *["tab", "tab", "shift+tab", ",", "."] * 3,
    *["right", "left", "up", "down", "space", "enter", "escape", "pagedown"] * 4,
    *["home", "end", "pageup", "backspace", "ctrl+p", "ctrl+s", "shift+left", "shift+down"],
]
PASTES = ["S.G", "S", "000\n010\n000", "[/b]\x1b[2J", "", "#S#\r#~#\r#G#", "[b]迷宮.txt", "\0"]
PASTES += ["queens:30", "subsets:", "." * 81, "sudoku:nothing"]
SIZES = [(80, 24), (80, 24), (120, 35), (200, 50), (1, 1), (2, 40), (90, 2)]


CODE_KEYS = [
    *"019(:#",
    "迷",
    "enter",
    "tab",
    "backspace",
    "delete",
    "up",
    "down",
    "shift+down",
    "end",
]
CODE_KEYS += ["ctrl+r"] * 3 + ["escape", "f1", "f2", *(f"ctrl+{key}" for key in "scxvzyopq")]


async def act(app, random):
    width, height = app.app.size
    point = random.randrange(width), random.randrange(height)
    match random.choices(["key", "mouse", "paste", "resize"], [78, 16, 2, 4])[0]:
        case "key":
            app.post_key(random.choice(CODE_KEYS if isinstance(app.stage, CodeEditor) else KEYS))
        case "mouse":
            wheel = [events.MouseScrollUp, events.MouseScrollDown]
            kinds = random.choice([[events.MouseDown, events.MouseUp]] * 4 + [[events.MouseDown]])
            for kind in random.choice([kinds, kinds, [events.MouseMove], [random.choice(wheel)]]):
                await app.mouse(kind, point, random.choice([1, 1, 3]))
        case "paste":
            await app.paste(random.choice(PASTES))
        case "resize":
            await app.resize(
                *random.choice([*SIZES, (random.randint(1, 99), random.randint(1, 30))])
            )
    if random.random() < 0.8:  # otherwise the next action arrives before this one is handled
        await app.settle()


async def own_files_only(pick, *args):
    """The monkey opens and runs what it picks, so it must not leave its folder."""
    path = await pick(*args)
    return path if path and path.resolve().is_relative_to(Path.cwd()) else None


def check(app):
    for pane in app.stage.shown:
        for line in pane.lines:
            assert cell_len("".join(segment.text for segment in line)) == pane.place.width, pane
    session = app.stage.session
    for timeline, at in zip(session.timelines, session.snapshots(), strict=True):
        if at.step < 3000:
            fresh = Timeline(timeline.search, timeline.limit).seek(at.step)
            assert (at.marks, at.counts, at.here) == (fresh.marks, fresh.counts, fresh.here)
        if 0 < at.step < 3000 and not at.outcome:
            assert at.marks == solve(timeline.search, at.step).end.marks


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("start", range(len(STARTS)))
async def test_nothing_breaks_the_app(start, colour, monkeypatch):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(files, "browse", partial(own_files_only, files.browse))
    Path("[b]迷宮.txt").write_text(formats.dumps(Recipe(45, 90, "prim", 1, 0.1, 0.1).maze()))
    Path("orders.py").write_text(PROGRAM, encoding="utf-8")
    Path("split.txt").write_text("000\n010\n000\n")
    random = Random(f"{os.environ.get('MONKEY_SEED', 0)} {start} {colour}")
    gc.freeze()  # as the real app does, or each collection would scan all of pytest
    done = 0
    while done < ACTIONS:
        limit = [] if {"lesson", "trace"} & {*STARTS[start]} else ["--max-steps", 40_000]
        async with running(*STARTS[start], *limit) as app:
            app.app.exit = lambda: None  # whatever asks to quit, the monkey carries on
            if start in OPEN_THE_CODE:
                await app.press("E")
            for _ in range(min(400, ACTIONS - done)):
                await act(app, random)
                assert app.app.return_code is None and isinstance(app.stage, Stage)
                check(app)
                done += 1
            await app.settle()
            del app.app.exit
