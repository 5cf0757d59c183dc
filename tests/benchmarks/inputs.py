"""Mazes for the benchmarks. The seed is new each run, unless BENCH_SEED gives one."""

import os
from functools import cache
from pathlib import Path

import mazeviz
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.generators import Recipe, new_seed
from tests.helpers import CASES

SEED = int(os.environ.get("BENCH_SEED", new_seed()))
MOVING_AI = CASES / "files" / "movingai-512.map"


@cache
def maze(name):
    """ "perfect 1001", "field 101" (a quarter obstacles), "Moving AI" or a bundled name."""
    if name == "Moving AI":
        return mazeviz.load(MOVING_AI, start=(48, 373), goals=[(236, 235)])
    kind, _, side = name.partition(" ")
    if not side:
        return mazeviz.load(name)
    algorithm = {"perfect": "kruskal", "winding": "backtracker", "field": "scatter"}[kind]
    return Recipe(int(side), int(side), algorithm, SEED).maze()


@cache
def file(name):
    path = Path(f"{name.replace(' ', '-')}.txt").absolute()
    path.write_text(formats.dumps(maze(name)))
    return path


def names(*sides):
    generated = [f"{kind} {side}" for side in sides for kind in ("perfect", "field")]
    return generated + ["Moving AI"] * MOVING_AI.exists()
