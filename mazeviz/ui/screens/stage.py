"""What every full screen shares: a canvas, a frame loop, cameras and the mouse."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from time import perf_counter
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Offset, Region, Size

from mazeviz.board import Board
from mazeviz.errors import MazevizError
from mazeviz.events import Cell
from mazeviz.heat import Heat
from mazeviz.look import State
from mazeviz.playback import Playback
from mazeviz.problems.maze.maze import Position
from mazeviz.text import printable
from mazeviz.timeline import Timeline
from mazeviz.ui import keys, memory
from mazeviz.ui.camera import Camera, View
from mazeviz.ui.canvas import Canvas, Piece
from mazeviz.ui.ink import Ink
from mazeviz.ui.panes import bars
from mazeviz.ui.panes.maze import MazePane
from mazeviz.ui.screens.dialogs import ClosesOnce
from mazeviz.ui.setup import Setup

if TYPE_CHECKING:
    from mazeviz.ui.app import MazevizApp

FRAME = 1 / 60
LEAST_WORK, MOST_WORK = 0.001, 0.007  # seconds of computing in a frame
HEAT_EFFORT = 20_000  # cells of the heat map to update in a frame

ZOOM_BINDINGS = [
    *keys.group("Zoom in, out", ("z", "zoom(True)", "Zoom in"), ("Z", "zoom(False)", "Zoom out")),
    Binding("0", "fit", "Fit the whole maze"),
]

S = TypeVar("S", bound="Stage")
P = ParamSpec("P")


@dataclass
class Lane:
    """One timeline's place on the stage."""

    timeline: Timeline
    camera: Camera
    pane: MazePane = field(default_factory=MazePane)
    view: View | None = None
    heat: Heat | None = None


def flow(method: Callable[Concatenate[S, P], Awaitable[None]]) -> Callable[Concatenate[S, P], None]:
    """Make an action of a coroutine that waits for dialogs. If it fails, the user is told why."""

    @wraps(method)
    def start(stage: S, /, *args: P.args, **kwargs: P.kwargs) -> None:
        async def run() -> None:
            try:
                await method(stage, *args, **kwargs)
            except MazevizError as error:
                stage.complain(error)
            finally:
                stage.in_flow = False
                stage.wake()

        if not stage.in_flow:
            stage.in_flow = True
            stage.playback.pause()
            stage.run_worker(run())

    return start


class Stage(ClosesOnce, inherit_bindings=False):
    app: "MazevizApp"

    MOUSE = ""  # what the mouse does, for the help

    def __init__(self, setup: Setup, timelines: list[Timeline]) -> None:
        super().__init__()
        self.setup = setup
        self.playback = Playback(timelines)
        self.lanes = [Lane(timeline, Camera(timeline.maze)) for timeline in timelines]
        self.notice = ""  # takes the sentence's place until the next action
        self.heated = False
        self.in_flow = False
        self.targets: list[tuple[Region, str]] = []  # clicking there runs the action
        self._canvas = Canvas(self.app.ascii_only)
        self._animating = False

    # What a subclass supplies.

    def pieces(self, size: Size, ink: Ink) -> list[Piece]:
        raise NotImplementedError

    def pressed(self, point: Offset, button: int) -> None:
        """A mouse button went down."""

    def dragged(self, origin: Offset, last: Offset, point: Offset) -> None:
        """The mouse moved with a button held."""

    def clicked(self, point: Offset) -> None:
        """The button came up where it went down."""

    @property
    def busy(self) -> bool:
        warming = self.heated and any(lane.heat and lane.heat.behind for lane in self.lanes)
        return self.playback.busy or warming

    def advance(self, seconds: float, has_time: Callable[[], bool]) -> None:
        self.playback.advance(seconds, has_time)

    # Frames.

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_resize(self) -> None:
        self.wake()

    def on_screen_resume(self) -> None:
        if all(len(lane.timeline) < 100_000 or lane.timeline.outcome for lane in self.lanes):
            self.call_after_refresh(memory.collect)  # the dialog that has just closed
        self.wake()

    def show(self, timelines: list[Timeline]) -> None:
        """Change searches. The speed stays, and so does the camera on a maze of the same size."""
        camera, self.notice = self.lanes[0].camera, ""
        self.playback = Playback(timelines, self.playback.speed)
        self.lanes = [Lane(line, camera.moved_to(line.maze)) for line in timelines]

    def wake(self) -> None:
        """Repaint, and keep frames coming for as long as there is anything to do."""
        frame_is_due = self._animating and self.playback.direction and self.is_active
        if self.is_attached and not frame_is_due:
            self.paint()
            if self.busy:
                self._want_frame()

    def _want_frame(self) -> None:
        """Have at least one more frame."""
        if not self._animating:
            self._animating = True
            self.run_worker(self._frames())

    def paint(self) -> None:
        size, ink = self.app.size, self.app.ink
        self.targets = []
        self._canvas.show(self.pieces(size, ink), *size, ink.text)

    async def _frames(self) -> None:
        due, seconds, work = perf_counter(), 0.0, MOST_WORK
        while self.is_active:
            now = perf_counter()
            self.advance(min(seconds, 0.25), partial(_before, now + work))
            self.paint()
            if not self.busy:
                break
            # Compute less when frames run late, and more again when they are on time.
            work += -0.001 if now > due + 0.004 else 0.0002
            work = max(LEAST_WORK, min(MOST_WORK, work))
            seconds = max(FRAME, now - due)
            due += seconds
            await asyncio.sleep(max(0.001, due - perf_counter()))
        self._animating = False

    # Pieces that every stage has.

    def maze_piece(
        self,
        lane: Lane,
        board: Board,
        region: Region,
        focus: Position | None,
        choices: Mapping[Cell, str],
    ) -> Piece:
        if not region:
            lane.view = lane.heat = None
            return region, []
        if focus:
            lane.camera.follow(lane.camera.view(region), focus)
        lane.view = lane.camera.view(region)
        heat = None
        if self.heated:
            lane.heat = lane.heat or Heat(lane.timeline)
            heat = lane.heat.seek(board.step, HEAT_EFFORT / len(self.lanes))
        return region, lane.pane.lines(board, lane.view, self.app.ink, heat, choices)

    def legend_piece(self, states: Iterable[State], region: Region) -> Piece:
        dots = any(lane.view and lane.view.zoom.scale for lane in self.lanes)
        return region, [bars.legend_line(states, region.width, self.app.ink, self.heated, dots)]

    def footer_piece(self, region: Region, shown: Sequence[tuple[str, str, str]]) -> Piece:
        always = ("?", "help", "app.help"), ("q", "quit", "app.quit")
        line, actions = bars.footer_line([*shown, *always], region.width, self.app.ink)
        for span, action in actions.items():
            self.targets.append((Region(span.start, region.y, len(span), region.height), action))
        return region, [line]

    def complain(self, error: MazevizError) -> None:
        self.app.clear_notifications()
        self.app.notify(printable(str(error)), severity="error", timeout=12, markup=False)

    # The camera and the mouse.

    def action_zoom(self, closer: bool) -> None:
        for lane in self.lanes:
            if lane.view:
                lane.camera.zoom_by(lane.camera.view(lane.view.region), closer)

    def action_fit(self) -> None:
        for lane in self.lanes:
            lane.camera.zoom, lane.camera.follows = None, True

    def pan(self, down: int, right: int) -> None:
        """By rows and columns of the screen."""
        for lane in self.lanes:
            if lane.view:
                view = lane.camera.view(lane.view.region)
                tiles = round(down / view.zoom.height), round(right / view.zoom.width)
                lane.camera.pan(view, tiles[0] or _sign(down), tiles[1] or _sign(right))

    def lane_at(self, point: Offset) -> tuple[Lane, View] | None:
        views = ((lane, lane.view) for lane in self.lanes if lane.view)
        return next((found for found in views if found[1].region.contains(*point)), None)

    def on_canvas_pressed(self, press: Canvas.Pressed) -> None:
        self.notice = ""
        self.pressed(press.point, press.button)
        self.wake()

    def on_canvas_dragged(self, drag: Canvas.Dragged) -> None:
        self.dragged(drag.origin, drag.last, drag.point)
        self._want_frame()  # moves can come faster than frames

    async def on_canvas_clicked(self, click: Canvas.Clicked) -> None:
        actions = (action for area, action in self.targets if area.contains(*click.point))
        if action := next(actions, None):
            await self.app.run_action(action, self)
        else:
            self.clicked(click.point)
            self.wake()

    def on_mouse_scroll_up(self) -> None:
        self.action_zoom(True)
        self.wake()

    def on_mouse_scroll_down(self) -> None:
        self.action_zoom(False)
        self.wake()


def _before(deadline: float) -> bool:
    return perf_counter() < deadline


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
