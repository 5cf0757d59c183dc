"""Changing the problem or the solvers without leaving the player."""

from collections.abc import Callable, Sequence
from threading import Event

from mazeviz import catalog
from mazeviz.engine.offer import Offer
from mazeviz.engine.playback import MOST_LANES
from mazeviz.engine.problem import BuiltIn, Problem, SolverSource
from mazeviz.engine.search import Search
from mazeviz.errors import MazevizError
from mazeviz.problems.maze import formats
from mazeviz.problems.maze.problem import MazeProblem, as_maze
from mazeviz.ui import gc_control
from mazeviz.ui.dialogs import files, pickers, save_dialogs
from mazeviz.ui.dialogs.basic import ask, choose, work
from mazeviz.ui.stage import Stage

A_NAME = "a name…"


async def load(stage: Stage, problem: Problem, sources: Sequence[SolverSource]) -> bool:
    """Play something else from its start. If that fails or is cancelled, nothing changes."""

    def prepare(_: object = None, cancel: Event | None = None) -> list[Search]:
        searches = [source.on(problem, stage.session.max_steps, cancel) for source in sources]
        return [] if cancel and cancel.is_set() else searches

    if names := [source.name for source in sources if source.is_file or problem.is_program]:
        searches = await work(stage.app, f"Running {', '.join(names)}", prepare)
    else:
        searches = prepare()
    if searches:
        stage.session.adopt(problem, sources, searches)
        stage.call_after_refresh(gc_control.collect)
    return bool(searches)


# Problems.


async def open_problem(stage: Stage, problem: Problem) -> bool:
    """The solvers stay, if it is of the same kind."""
    sources, problem = stage.session.sources, problem.in_language(stage.session.language)
    if stage.session.problem.solvers != problem.solvers:
        sources = (BuiltIn(problem.usual),)
    if not (await save_dialogs.may_discard(stage) and await load(stage, problem, sources)):
        return False
    await offer_recovery(stage)
    return True


async def open_reading(stage: Stage, readings: dict[str, formats.MazeReading]) -> bool:
    from mazeviz.ui.screens.readings import Readings

    problem = await stage.app.push_screen_wait(Readings(stage.shared, readings))
    return problem is not None and await open_problem(stage, problem)


async def _open(stage: Stage, read: Callable[[], Problem]) -> None:
    try:
        problem = read()
    except formats.AmbiguousMaze as split:
        await open_reading(stage, split.readings)
    else:
        await open_problem(stage, problem)


async def pick_problem(stage: Stage) -> None:
    mazes = {name: formats.load_bundled(name) for name in formats.bundled_names()}
    options = [(pickers.A_FILE, ""), (A_NAME, "with a size or a list, such as queens:6")]
    options += (catalog.PUZZLES | catalog.SHELF).items()
    options += [(name, f"{each.maze.size:<7}{each.maze.title}") for name, each in mazes.items()]
    name = await choose(stage.app, "Problem", options, stage.session.problem.name)
    if name == pickers.A_FILE:
        await open_file(stage)
    elif name == A_NAME:
        if problem := await ask(stage.app, "A name, such as queens:6", _named):
            await open_problem(stage, problem)
    elif name:
        await open_problem(
            stage, MazeProblem(mazes[name]) if name in mazes else catalog.puzzle(name)
        )


def _named(text: str) -> Problem:
    if text.strip() == "-":
        raise MazevizError("Type a name, such as queens:6.")
    return catalog.load(text.strip(), formats.Hints())


async def open_file(stage: Stage) -> None:
    if path := await files.browse(stage.app, "Open a maze or a Sudoku"):
        await _open(stage, lambda: catalog.load(str(path), formats.Hints()))


async def open_pasted(stage: Stage, text: str) -> None:
    path = files.dropped(text)
    await _open(
        stage, lambda: catalog.load(str(path), formats.Hints()) if path else catalog.pasted(text)
    )


async def offer_recovery(stage: Stage) -> None:
    def restore(text: str) -> None:
        stage.session.problem = as_maze(problem).edited(formats.parse(text, problem.name).maze)

    problem = stage.session.problem
    await save_dialogs.offer_recovery(stage, problem, restore)
    if stage.session.problem is not problem:
        await adopt_edits(stage, as_maze(stage.session.problem))


async def adopt_edits(stage: Stage, problem: MazeProblem) -> None:
    """The edits are kept even if a user's file then fails to run on them."""
    sources = stage.session.sources
    if stage.session.files:
        stage.session.adopt(problem, [BuiltIn()])
    await load(stage, problem, sources)


async def seek_all(stage: Stage) -> None:
    problem = stage.session.problem
    await load(stage, problem.seeking_all(not problem.seeks_all), stage.session.sources)


async def translate(stage: Stage) -> None:
    """Run a program of the shelf in the language that is now wanted, and keep the place."""
    session, step, shown = stage.session, stage.session.playback.step, stage.session.timelines
    problem = session.problem.in_language(session.language)
    if await load(stage, problem, [BuiltIn(timeline.search.name) for timeline in shown]):
        session.playback.go_to(step)
        session.notice = session.search.hint(session.snapshots()[0])


# Solvers.


async def pick_solver(stage: Stage) -> None:
    problem, sources = stage.session.problem, stage.session.sources
    if source := await pickers.solver(stage.app, "Solver", problem, sources[0]):
        await load(stage, problem, [source])


async def pick_order(stage: Stage) -> None:
    """In a race, for the solver that joined last."""
    *others, last = stage.session.sources
    if source := await pickers.reordered(stage.app, last):
        await load(stage, stage.session.problem, [*others, source])


async def race(stage: Stage) -> None:
    session, sources = stage.session, stage.session.sources
    if len(sources) == MOST_LANES:
        session.notice = f"A race has at most {MOST_LANES} solvers. Press s to start again."
        return
    heading = f"Race {', '.join(source.name for source in sources)} against"
    reorders = Offer.ORDER in session.offers
    if rival := await pickers.solver(stage.app, heading, session.problem, sources[-1], reorders):
        await load(stage, session.problem, [*sources, rival])
