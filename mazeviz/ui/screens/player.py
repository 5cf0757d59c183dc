"""The player: a search and its controls, and changing what is played without leaving."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from mazeviz.generators import Recipe, new_seed
from mazeviz.playback import DEFAULT_SPEED, MOST_LANES
from mazeviz.problems.maze import formats
from mazeviz.solver import Family, Solver
from mazeviz.solvers import SOLVERS
from mazeviz.sources import BuiltIn, Entrant
from mazeviz.timeline import Timeline
from mazeviz.ui import layout, memory
from mazeviz.ui.panes import code
from mazeviz.ui.screens import dialogs, files, keeping, pickers
from mazeviz.ui.screens.predicting import Predicting
from mazeviz.ui.screens.scene import Keys
from mazeviz.ui.screens.stage import flow
from mazeviz.ui.setup import Setup


@dataclass(frozen=True)
class Opening:
    """How the player starts."""

    step: int = 0
    speed: float = DEFAULT_SPEED
    play: bool = False
    predict: bool = False
    edit: bool = False
    readings: dict[str, formats.Reading] | None = None  # to choose between first


class Player(Predicting):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "pick_maze", "Pick a maze"),
        Binding("M", "open_file", "Open a maze file"),
        Binding("ctrl+o", "open_file", ""),
        Binding("w", "swap", "Swap walls and floor"),
        Binding("a", "generate(False)", "Another random maze"),
        Binding("A", "generate(True)", "Pick a generator"),
        Binding("c", "carve", "Watch it carved"),
        Binding("e", "edit", "Edit the maze"),
        Binding("S", "save", "Save the maze"),
        Binding("ctrl+s", "save", ""),
        Binding("s", "pick_solver", "Pick a solver"),
        Binding("d", "pick_order", "Pick an order"),
        Binding("R", "race", "Race another solver"),
        Binding("u", "reload", "Reload your code"),
        Binding("x", "export", "Export"),
        Binding("L", "pick_lesson", "Give a lesson"),
    ]

    def __init__(self, setup: Setup, solvers: list[Solver], opening: Opening | None = None) -> None:
        super().__init__(setup, setup.timelines(solvers))
        self.solvers = solvers
        self.opening = opening or Opening()

    def on_mount(self) -> None:
        self.playback.speed = self.opening.speed
        if self.opening.predict:
            self.action_predict()
        if self.opening.readings or self.opening.edit:
            self._open_with_dialogs()
        else:
            self.take_position()

    @flow
    async def _open_with_dialogs(self) -> None:
        if self.opening.readings:
            if not (reading := await self._chosen_reading(self.opening.readings)):
                return self.app.exit()
            await self.load(self.setup.with_maze(reading))
        self.take_position()
        if self.opening.edit:
            await self._edit()

    def take_position(self) -> None:
        self.playback.go_to(self.opening.step, then_play=self.opening.play)

    def footer_keys(self) -> Keys:
        keys = super().footer_keys()
        if self.question:
            return keys
        if self.carving:
            return [*keys[:3], ("c", "solve it", "carve"), ("a", "another", "generate(False)")]
        if self.setup.programs:
            keys.insert(3, ("u", "reload", "reload"))
        return [
            *keys,
            ("m", "maze", "pick_maze"),
            ("s", "solver", "pick_solver"),
            ("e", "edit", "edit"),
            ("a", "new maze", "generate(False)"),
            ("p", "predict", "predict"),
            ("R", "race", "race"),
            ("v", "presenter", "presenter"),
            ("x", "export", "export"),
        ]

    def opening_hint(self) -> str:
        if self.carving:
            return super().opening_hint()
        if recipe := self.setup.recipe:
            return f"Made by {recipe}. Press c to watch it carved."
        note = self.setup.reading.note
        return f"{note}. Space plays; w swaps the walls." if note else super().opening_hint()

    @property
    def carving(self) -> bool:
        return self.lanes[0].timeline.solver.family is Family.CARVING

    async def load(self, setup: Setup) -> bool:
        """Play another setup from its start. If that fails or is cancelled, nothing changes."""

        def prepare(_: object = None, cancel: Event | None = None) -> list[Solver]:
            return [entrant.on(setup.maze, setup.max_steps, cancel) for entrant in setup.entrants]

        if programs := setup.programs:
            solvers = await dialogs.work(self.app, f"Running {', '.join(programs)}", prepare)
        else:
            solvers = prepare()
        if solvers:
            self.adopt(setup, solvers)
        return bool(solvers)

    def adopt(self, setup: Setup, solvers: list[Solver]) -> None:
        self.setup, self.solvers = setup, solvers
        self.show(setup.timelines(solvers))
        self.call_after_refresh(memory.collect)

    # Mazes.

    async def _open(self, read: Callable[[], formats.Reading] | None) -> None:
        try:
            reading = read() if read else None
        except formats.AmbiguousMaze as split:
            reading = await self._chosen_reading(split.readings)
        if reading and await keeping.may_discard(self):
            await self.load(self.setup.with_maze(reading))

    async def _chosen_reading(self, readings: dict[str, formats.Reading]) -> formats.Reading | None:
        from mazeviz.ui.screens.readings import Readings

        chosen: formats.Reading | None = await self.app.push_screen_wait(
            Readings(self.setup, readings)
        )
        return chosen

    @flow
    async def action_pick_maze(self) -> None:
        await self._open(await pickers.maze(self.app, self.setup.reading.name))

    @flow
    async def action_open_file(self) -> None:
        await self._open(await pickers.maze_file(self.app))

    def on_paste(self, event: events.Paste) -> None:
        self._open_pasted(event.text)

    @flow
    async def _open_pasted(self, text: str) -> None:
        path = files.dropped(text)
        await self._open(lambda: formats.load(path) if path else formats.parse(text, "pasted"))

    @flow
    async def action_swap(self) -> None:
        swapped = replace(self.setup, reading=self.setup.reading.swapped(), recipe=None)
        await self.load(swapped if self.setup.unsaved else replace(swapped, original=None))

    @flow
    async def action_generate(self, pick: bool) -> None:
        rows, cols = self._largest_maze()
        like = self.setup.recipe or Recipe(rows, cols, "backtracker", 0)
        recipe: Recipe | None = replace(like, rows=rows, cols=cols, seed=new_seed())
        if recipe and pick:
            recipe = await pickers.recipe(self.app, recipe)
        if recipe and await keeping.may_discard(self):
            carving, reading = self.carving, formats.Reading(recipe.maze(), f"seed {recipe.seed}")
            if await self.load(self.setup.with_maze(reading, recipe)) and carving:
                self.action_carve()

    def _largest_maze(self) -> tuple[int, int]:
        """The odd size that fills the maze's part of the window, with a glyph for every cell."""
        body = layout.chrome(
            self.app.size, len(self.banner(self.app.size.width, self.app.ink))
        ).body
        if len(self.solvers) > 1:
            return layout.largest_maze(layout.lanes(body, self.setup.maze, len(self.solvers))[0], 3)
        board = Timeline(self.setup.maze, self.solvers[0], 1).seek(0)
        side = layout.DATA_WIDTH if self.presenting else code.size(board).width
        return layout.largest_maze(body.shrink((0, side if body.width >= 80 else 0, 0, 0)))

    def action_carve(self) -> None:
        recipe = self.setup.recipe
        if self.carving:
            self.adopt(self.setup, self.solvers)
            self.playback.speed = self.opening.speed
        elif recipe:
            self.heated = False
            self.show([Timeline(recipe.blank(), recipe.carver())])
            self.playback.speed = max(8, recipe.rows * recipe.cols // 25)  # about twelve seconds
            self.playback.play()
        else:
            self.notice = "Only a maze made here has a carving to watch. Press a for one."

    @flow
    async def action_edit(self) -> None:
        await self._edit()

    async def _edit(self) -> None:
        from mazeviz.ui.screens.editor import Editor

        setup = await self.app.push_screen_wait(Editor(self.setup))
        if setup.maze == self.setup.maze:
            self.setup = setup
            return
        # The edits are kept even if a user's file then fails to run on them.
        fallback = BuiltIn(SOLVERS["backtrack"])
        if setup.programs:
            self.adopt(replace(setup, entrants=(fallback,)), [fallback.solver])
        await self.load(setup)

    @flow
    async def action_save(self) -> None:
        await keeping.save(self, rename=not self.setup.unsaved)

    # Solvers.

    async def _enter(self, *entrants: Entrant) -> None:
        await self.load(replace(self.setup, entrants=entrants))

    @flow
    async def action_pick_solver(self) -> None:
        if entrant := await pickers.solver(self.app, "Solver", self.setup.entrants[0]):
            await self._enter(entrant)

    @flow
    async def action_pick_order(self) -> None:
        """In a race, for the solver that joined last."""
        *others, last = self.setup.entrants
        if not isinstance(last, BuiltIn):
            self.notice = f"{last.name} has its own order: change it in the file, and press u."
        elif order := await pickers.order(self.app, last):
            await self._enter(*others, pickers.reordered(last, order))

    @flow
    async def action_race(self) -> None:
        entrants = self.setup.entrants
        heading = f"Race {', '.join(entrant.name for entrant in entrants)} against"
        if len(entrants) == MOST_LANES:
            self.notice = f"A race has at most {MOST_LANES} solvers. Press s to start again."
        elif rival := await pickers.solver(self.app, heading, entrants[-1], rival=True):
            await self._enter(*entrants, rival)

    @flow
    async def action_reload(self) -> None:
        step = self.playback.step
        if not self.setup.programs:
            self.notice = "There is no file to reload. Press s and pick your code."
        elif await self.load(self.setup):
            self.playback.go_to(step)
            self.notice = "Reloaded."

    # Beyond the player.

    @flow
    async def action_export(self) -> None:
        from mazeviz.ui.screens.exporting import export_from

        await export_from(self)

    @flow
    async def action_pick_lesson(self) -> None:
        from mazeviz.ui.screens.lesson import pick_and_give

        await pick_and_give(self)
