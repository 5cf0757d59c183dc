"""Redraw every picture here from the real app: python -m screenshots.redraw

It needs the `test` and `screenshots` extras, a JDK, and the font DejaVu Sans Mono.
"""

import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

import resvg_py

from mazeviz import cli
from tests.ui.driving import running

FOLDER = Path(__file__).parent.absolute()
SMALL, LARGE = (80, 24), (120, 35)
SHOTS = {  # the command line, the window, and keys to press
    "player": ("--step 152", SMALL, ""),
    "tree": ("queens:4 --step 34", SMALL, ""),
    "trace": ("trace RatInAMaze.java --step 58", SMALL, ""),
    "sudoku": ("sudoku --step 300 --theme light --language java", LARGE, ""),
    "pruning": ("race queens:4 --all --step 9999", SMALL, "O"),
    "race": ("race trap --solver greedy --solver astar --step 999", SMALL, ""),
    "predict": ("fork --predict --step 33", SMALL, ""),
    "lesson": ("lesson choose-explore-unchoose --stop 2", SMALL, "pagedown"),
    "editor": ("edit mud --solver dijkstra", SMALL, "up up right right m space"),
}


async def shoot(name, line, size, keys):
    async with running(*line.split(), size=size) as app:
        await app.until(lambda: not app.stage.session.busy)
        await app.press(*keys.split())
        await app.until(lambda: not app.stage.session.busy)
        svg = app.app.export_screenshot(title=f"mazeviz {line}", simplify=True)
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code", "DejaVu Sans Mono").replace("arial", "DejaVu Sans")
    (FOLDER / f"{name}.png").write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg)))


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    os.environ["XDG_STATE_HOME"] = scratch
    shutil.copy(FOLDER / "RatInAMaze.java", scratch)
    for name, shot in SHOTS.items():
        asyncio.run(shoot(name, *shot))
    cli.main(["export", "classic", "--theme", "dark", "--force", "-o", str(FOLDER / "classic.gif")])
    os.chdir(FOLDER)
