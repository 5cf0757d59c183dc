"""Making and changing a maze from the player. The editor and generators are imported on use."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual.app import App

from mazeviz.drawing.picture import Shape
from mazeviz.engine.playback import DEFAULT_SPEED
from mazeviz.engine.problem import BuiltIn
from mazeviz.problems.maze.formats import MazeReading
from mazeviz.problems.maze.problem import MazeProblem, as_maze
from mazeviz.teaching.session import Session
from mazeviz.ui import layout
from mazeviz.ui.dialogs import save_dialogs
from mazeviz.ui.dialogs.basic import choose
from mazeviz.ui.screens import opening
from mazeviz.ui.stage import Stage
from mazeviz.ui.widgets import code

if TYPE_CHECKING:
    from mazeviz.problems.maze.generators import Recipe


async def edit(stage: Stage) -> None:
    from mazeviz.ui.screens.editor import Editor

    before, first = as_maze(stage.session.problem), stage.session.sources[0]
    solver = BuiltIn() if first.is_file else BuiltIn(first.name)  # a file is too slow for strokes
    problem = await stage.app.push_screen_wait(Editor(stage.shared, before, solver))
    stage.session.problem = problem
    if problem.maze != before.maze:
        await opening.adopt_edits(stage, problem)


async def swap(stage: Stage) -> None:
    await opening.load(stage, as_maze(stage.session.problem).swapped(), stage.session.sources)


async def generate(stage: Stage, pick: bool) -> None:
    from mazeviz.problems.maze.generators import Recipe, new_seed

    session, (rows, cols) = stage.session, _largest_maze(stage)
    like = as_maze(session.problem).recipe or Recipe(rows, cols, "backtracker", 0)
    like = replace(like, rows=rows, cols=cols, seed=new_seed())
    recipe = await _pick_recipe(stage.app, like) if pick else like
    if recipe and await save_dialogs.may_discard(stage):
        was_carving = session.aside and not session.shows_copy
        problem = MazeProblem(MazeReading(recipe.maze(), f"seed {recipe.seed}"), recipe)
        if await opening.load(stage, problem, session.sources) and was_carving:
            carve(session)


def _largest_maze(stage: Stage) -> tuple[int, int]:
    """The odd size that fills the picture's part of the window, with a glyph for every cell."""
    session, body = stage.session, layout.chrome(stage.app.size).body
    if len(session.searches) > 1:
        maze = as_maze(session.problem).maze
        lane = layout.lanes(body, Shape(maze.rows, maze.cols), len(session.searches))[0]
        return layout.largest_maze(lane, 3)
    listing = None if session.presenting else session.searches[0].listing(session.snapshots()[0])
    side = code.size(listing, False).width if listing else layout.DATA_WIDTH
    return layout.largest_maze(body.shrink((0, side if body.width >= 80 else 0, 0, 0)))


async def _pick_recipe(app: App[Any], like: "Recipe") -> "Recipe | None":
    from mazeviz.problems.maze.generators import ALGORITHMS

    algorithms = [(name, algorithm.summary) for name, algorithm in ALGORITHMS.items()]
    if not (name := await choose(app, "Make mazes with", algorithms, like.algorithm)):
        return None
    extras = {"plain": (0, 0), "loops": (0.1, 0), "loops and mud": (0.2, 0.15)}
    if not (extra := await choose(app, "Loops or mud?", [(extra, "") for extra in extras])):
        return None
    loops, mud = extras[extra]
    return replace(like, algorithm=name, loops=loops, mud=mud)


def carve(session: Session) -> None:
    """Watch the maze being made, or go back to solving it."""
    from mazeviz.problems.maze.carving import Carving

    recipe = as_maze(session.problem).recipe
    if session.aside or not recipe:
        session.show(session.searches)
        session.playback.speed = DEFAULT_SPEED
    else:
        session.show([Carving(recipe)])
        session.playback.speed = max(8, recipe.rows * recipe.cols // 25)  # about twelve seconds
        session.playback.play()
