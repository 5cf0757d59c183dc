"""The controls that move through a search."""

from collections.abc import Generator
from math import inf
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Offset

from mazeviz import landmarks
from mazeviz.errors import MazevizError
from mazeviz.events import Cell
from mazeviz.story import story
from mazeviz.timeline import Timeline
from mazeviz.ui.keys import arrows, group
from mazeviz.ui.screens.dialogs import ask
from mazeviz.ui.screens.scene import Keys, Scene
from mazeviz.ui.screens.stage import ZOOM_BINDINGS, flow


def _jumps(key: str, landmark: str) -> list[Binding]:
    return group(
        f"Next, previous {landmark}",
        (key, f"jump('{landmark}', True)", f"Next {landmark}"),
        (key.upper(), f"jump('{landmark}', False)", f"Previous {landmark}"),
    )


class Transport(Scene):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "play", "Play or pause"),
        Binding("b", "reverse", "Play backwards"),
        *group(
            "Step forward, back",
            ("right,pagedown", "forward", "Step forward"),
            ("left,pageup", "back", "Step back"),
        ),
        *group("Faster, slower", ("plus", "speed(1)", "Faster"), ("minus", "speed(-1)", "Slower")),
        Binding("equals_sign", "speed(1)", ""),
        Binding("underscore", "speed(-1)", ""),
        *group(
            "Go to the start, end",
            ("home", "start", "Go to the start"),
            ("end", "end", "Go to the end"),
        ),
        Binding("r", "restart", "Restart"),
        Binding("g", "go_to", "Go to a step"),
        *_jumps("n", "dead end"),
        *_jumps("j", "junction"),
        Binding("o", "over", "Step over a branch"),
        Binding("escape", "pause", "Pause or interrupt"),
        Binding("v", "presenter", "Presenter view"),
        Binding("h", "heat", "Heat map of visits"),
        *ZOOM_BINDINGS,
        *arrows("Pan", "pan", "shift+"),
        Binding("up", "pan(-1, 0)", ""),
        Binding("down", "pan(1, 0)", ""),
        Binding("f", "follow", "Follow the search"),
    ]
    MOUSE = (
        "Click a cell for its story. Drag the timeline to scrub and the maze to pan; the wheel "
        "zooms. Paste a maze or drop a file to open it."
    )

    def footer_keys(self) -> Keys:
        moving = self.playback.direction or self.playback.errand
        return [
            ("space", "pause" if moving else "play ", "play"),
            ("←→", "step", "forward"),
            ("+-", "speed", "speed(1)"),
            ("n", "dead end", "jump('dead end', True)"),
        ]

    def opening_hint(self) -> str:
        if self.playback.total:
            return "Press space to play, or → for one step."
        traced = self.lanes[0].timeline.solver.commentary
        return "There are no steps: it never read a cell as grid[row][col]." if traced else ""

    @property
    def leading(self) -> Timeline:
        """The timeline that jumps are measured on: the first that is still running."""
        timelines, step = self.playback.timelines, self.playback.step
        running = (line for line in timelines if not line.outcome or step < len(line))
        return next(running, max(timelines, key=len))

    def action_play(self) -> None:
        if self.playback.direction or self.playback.errand:
            self.playback.pause()
        else:
            self.playback.play()

    def action_pause(self) -> None:
        self.playback.pause()

    def action_reverse(self) -> None:
        if self.playback.direction < 0:
            self.playback.pause()
        else:
            self.playback.play(-1)

    def action_forward(self) -> None:
        self.playback.go_to(self.playback.step + 1)

    def action_back(self) -> None:
        self.playback.go_to(self.playback.step - 1)

    def action_speed(self, notches: int) -> None:
        self.playback.change_speed(notches)

    def action_start(self) -> None:
        self.playback.go_to(0)

    def action_end(self) -> None:
        self.playback.go_to(inf)

    def action_restart(self) -> None:
        """Unlike Home, it plays on if it was playing."""
        self.playback.go_to(0, then_play=self.playback.direction > 0)

    @flow
    async def action_go_to(self) -> None:
        def number(text: str) -> int:
            digits = text.strip().replace(",", "").replace("_", "")
            if not digits.isdecimal():
                raise MazevizError("Type the number of a step.")
            return int(digits[:18])

        if (step := await ask(self.app, "Go to step", number)) is not None:
            self.playback.go_to(step)

    def action_jump(self, name: str, forwards: bool) -> None:
        def errand() -> landmarks.Errand:
            step, landmark = self.playback.step, landmarks.LANDMARKS[name]
            found = yield from landmarks.find(self.leading, landmark, step, forwards)
            if found is None:
                self.notice = f"There is no {name} {'after' if forwards else 'before'} this step."
            return found

        self.run_errand(errand())

    def action_over(self) -> None:
        self.run_errand(landmarks.over(self.leading, self.playback.step))

    def run_errand(self, errand: landmarks.Errand) -> None:
        """Most errands end at once, and should before the next key arrives."""
        self.playback.run(errand)
        tries = iter(range(3, -1, -1))
        self.playback.advance(0, lambda: next(tries, 0) > 0)

    def action_presenter(self) -> None:
        self.presenting = not self.presenting

    def action_heat(self) -> None:
        self.heated = not self.heated

    def action_pan(self, down: int, right: int) -> None:
        self.pan(4 * down, 8 * right)

    def action_follow(self) -> None:
        follows = not self.lanes[0].camera.follows
        for lane in self.lanes:
            lane.camera.follows = follows
        self.notice = "The camera follows the search." if follows else "The camera stays still."

    def pressed(self, point: Offset, button: int) -> None:
        if self.track.contains(*point):
            self._scrub(point)

    def dragged(self, origin: Offset, last: Offset, point: Offset) -> None:
        if self.track.contains(*origin):
            self._scrub(point)
        elif found := self.lane_at(origin):
            width, height, _ = found[1].zoom
            down, right = last.y // height - point.y // height, last.x // width - point.x // width
            self.pan(down * height, right * width)

    def clicked(self, point: Offset) -> None:
        if found := self.lane_at(point):
            lane, view = found
            if (position := view.position_at(point)) in lane.timeline.maze:
                self.clicked_cell(lane.timeline, lane.timeline.grid.cell(position))

    def clicked_cell(self, timeline: Timeline, cell: Cell) -> None:
        def errand() -> Generator[None, None, int | None]:
            self.notice, step = yield from story(timeline, cell)
            return step

        self.run_errand(errand())

    def _scrub(self, point: Offset) -> None:
        share = (point.x - self.track.x) / max(1, self.track.width - 1)
        self.playback.go_to(min(self.playback.reachable, -(-share * self.playback.total // 1)))
