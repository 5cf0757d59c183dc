"""Menus and prompts that pick one thing. None means cancelled."""

from bisect import bisect_right
from itertools import permutations
from pathlib import Path
from typing import Any

from textual.app import App

from mazeviz.engine.offer import Offer
from mazeviz.engine.problem import BuiltIn, Problem, SolverSource
from mazeviz.errors import MazevizError
from mazeviz.problems.maze.grid import ARROWS, DIRECTION_NAMES, DIRECTIONS
from mazeviz.teaching import lesson as lessons
from mazeviz.teaching.session import NOTHING_TICKED, only_computes
from mazeviz.ui.dialogs import files
from mazeviz.ui.dialogs.basic import ask, choose
from mazeviz.ui.stage import Stage

A_FILE, YOUR_CODE, ANOTHER_ORDER = "a file…", "your code…", "another order…"
MOST_SOLUTIONS = 1000  # in the list


async def solver(
    app: App[Any],
    heading: str,
    problem: Problem,
    beside: SolverSource,
    reorders: bool | None = None,
) -> SolverSource | None:
    """`reorders` is given for a rival: whether it may be the same solver in another order."""
    current = beside.name.partition(":")[0]
    options = [*problem.solvers.items(), *problem.mistakes.items()]
    if reorders:
        options.append((ANOTHER_ORDER, f"{current} again, trying other ways first"))
    if Offer.CODE in problem.offers:
        options.append((YOUR_CODE, "a Python file, or a solver with a bug to spot"))
    others = (name for name in [*problem.rivals(), *problem.solvers] if name != current)
    name = await choose(app, heading, options, current if reorders is None else next(others, ""))
    if name == ANOTHER_ORDER:
        return await reordered(app, beside)
    if name == YOUR_CODE:
        return await _own_solver(app)
    return BuiltIn(name) if name else None


async def _own_solver(app: App[Any]) -> SolverSource | None:
    from mazeviz.marking import bugs
    from mazeviz.tracing.maze.solver_file import SolverFile

    options = [(A_FILE, "it runs with the same trust as `python FILE`")]
    name = await choose(app, "Your code", options + [(bug, "spot the bug") for bug in bugs()])
    if name != A_FILE:
        return SolverFile.at(bugs()[name]) if name else None
    path: Path | None = await files.browse(app, "Run a solver", (".py",))
    return SolverFile.at(path) if path else None


async def reordered(app: App[Any], source: SolverSource) -> BuiltIn | None:
    options = []
    for sides in permutations(range(4)):
        arrows, words = ([names[side] for side in sides] for names in (ARROWS, DIRECTION_NAMES))
        letters = "".join(DIRECTIONS[side] for side in sides)
        options.append((letters, f"{' '.join(arrows)}   {', '.join(words)}"))
    name, _, current = source.name.partition(":")
    order = await choose(app, "Try directions in this order", options, current.upper())
    return BuiltIn(f"{name}:{order}") if order else None


async def lesson(app: App[Any]) -> lessons.Lesson | None:
    bundled = {name: lessons.load(name) for name in lessons.bundled()}
    name = await choose(app, "Lesson", [(name, lesson.title) for name, lesson in bundled.items()])
    return bundled[name] if name else None


async def go_to(stage: Stage) -> None:
    def number(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not digits.isdecimal():
            raise MazevizError("Type the number of a step.")
        return int(digits[:18])

    if (step := await ask(stage.app, "Go to step", number)) is not None:
        stage.session.playback.go_to(step)


async def search(app: App[Any], last: str) -> str | None:
    return await ask(app, "Search: fib(3), row=2, = False, or any output", str.strip, last)


async def solutions(stage: Stage) -> None:
    """List those found by this step, and go to the one that is picked."""
    session = stage.session
    timeline = session.timelines[0]
    history = timeline.history
    found = bisect_right(history.solutions, session.playback.step)
    if not found:
        later = history.solutions or not history.outcome
        advice = " Press ] to go to the first." if later else " The search finds none."
        session.notice = f"No solution has been found by this step.{advice}"
        session.notice = NOTHING_TICKED if only_computes(timeline) else session.notice
        return
    steps = history.solutions[: min(found, MOST_SOLUTIONS)]
    options = [(str(n), timeline.search.solution(history, step)) for n, step in enumerate(steps, 1)]
    heading = f"Found so far: {found:,}" + (
        f", the first {len(steps):,}" if found > len(steps) else ""
    )
    if picked := await choose(stage.app, heading, options):
        session.playback.go_to(steps[int(picked) - 1])
        session.notice = f"Solution {picked} of {found:,}. ] and [ show the next and the previous."
