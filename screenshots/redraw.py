"""Redraw every picture here from the real app: python -m screenshots.redraw

It needs the `test` and `screenshots` extras, and the font DejaVu Sans Mono.
"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

import resvg_py

from mazeviz import cli
from tests.ui.driving import running

FOLDER = Path(__file__).parent.absolute()
SMALL, LARGE = (80, 24), (120, 35)
SHOTS = {  # the command line, the window, and keys to press
    "player": ("--step 152", SMALL, ""),
    "light": ("field --solver astar --step 128 --theme light", LARGE, ""),
    "presenter": ("--step 152", SMALL, "v"),
    "heat": ("no-exit --solver backtrack-unmark --step 1400", SMALL, "h"),
    "race": ("race trap --solver greedy --solver astar --step 999", SMALL, ""),
    "large": ("large.txt --solver bidirectional --step 4000", LARGE, ""),
    "predict": ("fork --predict --step 33", SMALL, ""),
    "lesson": ("lesson shortest-paths --stop 6", SMALL, ""),
    "editor": ("edit mud --solver dijkstra", SMALL, "up up right right m space"),
    "homework": ("rat --code bug-2 --step 40", LARGE, ""),
    "help": ("", SMALL, "?"),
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
    cli.main("generate --size 53x65 --algorithm wilson --loops 0.05 --seed 1 -o large.txt".split())
    for name, shot in SHOTS.items():
        asyncio.run(shoot(name, *shot))
    cli.main(["export", "classic", "--theme", "dark", "--force", "-o", str(FOLDER / "classic.gif")])
    os.chdir(FOLDER)
