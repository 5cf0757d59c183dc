"""Menus for a maze, a solver, an order or a generator. None means cancelled."""

from collections.abc import Callable
from dataclasses import replace
from itertools import permutations
from typing import Any

from textual.app import App

from mazeviz import sources
from mazeviz.generators import ALGORITHMS, Recipe
from mazeviz.grid import DIRECTIONS
from mazeviz.narration import ARROWS, DIRECTION_NAMES
from mazeviz.problems.maze import formats
from mazeviz.solvers import SOLVERS
from mazeviz.sources import BuiltIn, Entrant, Program
from mazeviz.ui.screens import files
from mazeviz.ui.screens.dialogs import choose

A_FILE, YOUR_CODE, ANOTHER_ORDER = "a file…", "your code…", "another order…"


async def maze(app: App[Any], current: str) -> Callable[[], formats.Reading] | None:
    """A function that reads the chosen maze."""
    mazes = {name: formats.load_bundled(name).maze for name in formats.bundled_names()}
    options = [(name, f"{maze.size:<7}{maze.title}") for name, maze in mazes.items()]
    name = await choose(app, "Maze", [(A_FILE, ""), *options], current)
    if name == A_FILE:
        return await maze_file(app)
    return (lambda: formats.load_bundled(name)) if name else None


async def maze_file(app: App[Any]) -> Callable[[], formats.Reading] | None:
    path = await files.browse(app, "Open a maze")
    return (lambda: formats.load(path)) if path else None


async def solver(
    app: App[Any], heading: str, beside: Entrant, rival: bool = False
) -> Entrant | None:
    """A rival may be the solver that it runs beside, in another order."""
    options = [(name, solver.summary) for name, solver in SOLVERS.items()]
    if rival and isinstance(beside, BuiltIn):
        options.append((ANOTHER_ORDER, f"{beside.solver.name} again, trying other ways first"))
    options.append((YOUR_CODE, "a Python file, or a solver with a bug to spot"))
    name = await choose(app, heading, options, beside.name.partition(":")[0])
    if name == ANOTHER_ORDER and isinstance(beside, BuiltIn):
        return reordered(beside, picked) if (picked := await order(app, beside)) else None
    if name == YOUR_CODE:
        return await _program(app)
    return BuiltIn(SOLVERS[name]) if name else None


async def _program(app: App[Any]) -> Program | None:
    from mazeviz.homework import bugs, is_generator

    options = [(A_FILE, "it runs with the same trust as `python FILE`")]
    name = await choose(app, "Your code", options + [(bug, "spot the bug") for bug in bugs()])
    if name != A_FILE:
        return sources.homework(name) if name else None
    path = await files.browse(app, "Run a solver", ".py")
    return Program(path, is_generator(path)) if path else None


async def order(app: App[Any], entrant: BuiltIn) -> str | None:
    options = []
    for sides in permutations(range(4)):
        arrows, words = ([names[side] for side in sides] for names in (ARROWS, DIRECTION_NAMES))
        letters = "".join(DIRECTIONS[side] for side in sides)
        options.append((letters, f"{' '.join(arrows)}   {', '.join(words)}"))
    return await choose(app, "Try directions in this order", options, entrant.solver.order)


def reordered(entrant: Entrant, order: str) -> Entrant:
    return (
        BuiltIn(replace(entrant.solver, order=order)) if isinstance(entrant, BuiltIn) else entrant
    )


async def recipe(app: App[Any], like: Recipe) -> Recipe | None:
    algorithms = [(name, algorithm.summary) for name, algorithm in ALGORITHMS.items()]
    if not (name := await choose(app, "Make mazes with", algorithms, like.algorithm)):
        return None
    extras = {"plain": (0, 0), "loops": (0.1, 0), "loops and mud": (0.2, 0.15)}
    if not (extra := await choose(app, "Loops or mud?", [(extra, "") for extra in extras])):
        return None
    loops, mud = extras[extra]
    return replace(like, algorithm=name, loops=loops, mud=mud)
