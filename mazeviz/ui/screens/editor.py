"""Drawing a maze, with the solver's answer kept up to date."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Offset, Size

from mazeviz import narration
from mazeviz.draft import Draft, stroke
from mazeviz.look import LOOKS, State, legend, state_of
from mazeviz.problems.maze.maze import MUD, OPEN, WALL, Position, label, parse_size
from mazeviz.solvers import SOLVERS
from mazeviz.sources import BuiltIn
from mazeviz.standings import race_limit
from mazeviz.text import count, printable
from mazeviz.timeline import Timeline
from mazeviz.ui import layout
from mazeviz.ui.canvas import Piece
from mazeviz.ui.ink import Ink, paragraph
from mazeviz.ui.keys import arrows
from mazeviz.ui.panes import banner
from mazeviz.ui.screens import keeping
from mazeviz.ui.screens.dialogs import ask
from mazeviz.ui.screens.stage import ZOOM_BINDINGS, Stage, flow
from mazeviz.ui.setup import Setup

_RIGHT_BUTTON = 3
_FLEETING = State.HERE, State.TRYING, State.REJECTED  # gone by the time a search has ended


class Editor(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [
        *arrows("Move", "move"),
        *arrows("Draw", "draw", "shift+"),
        Binding("space", "toggle_cell", "Paint or erase here"),
        Binding("d", "pen", "Pen down or up"),
        Binding("w", f"brush({WALL})", "Brush: wall"),
        Binding("m,tilde", f"brush({MUD})", "Brush: mud"),
        Binding("x", f"brush({OPEN})", "Brush: eraser"),
        Binding("s", "start", "Move the start here"),
        Binding("g", "goal", "Move the nearest goal here"),
        Binding("a", "toggle_goal", "Add or remove a goal"),
        Binding("r", "resize", "Resize"),
        Binding("c", "clear", "Clear"),
        Binding("u,ctrl+z", "undo", "Undo"),
        Binding("U,ctrl+y", "redo", "Redo"),
        *ZOOM_BINDINGS,
        Binding("ctrl+s", "save(False)", "Save"),
        Binding("S", "save(True)", "Save as"),
        Binding("enter,e,escape", "done", "Play this maze"),
    ]
    MOUSE = (
        "Drag to paint; from a wall, or with the right button, to erase. Drag S or G to move it."
    )

    def __init__(self, setup: Setup) -> None:
        self.draft = Draft(setup.maze)
        # A user's file is too slow to run again at each stroke.
        first = setup.entrants[0]
        self.solver = first.solver if isinstance(first, BuiltIn) else SOLVERS["backtrack"]
        super().__init__(setup, [Timeline(setup.maze, self.solver, race_limit(setup.maze))])
        self.cursor = setup.maze.start
        self.brush = WALL
        self.pen_down = False
        self._drag: Callable[[Position, Position], None] | None = None

    def pieces(self, size: Size, ink: Ink) -> list[Piece]:
        maze = self.draft.maze
        self.setup, notice = self.setup.edited(maze), self.notice
        if maze is not self.lanes[0].timeline.maze:
            self.show([Timeline(maze, self.solver, race_limit(maze))])
            self.notice = notice
        self.cursor = self._inside(self.cursor)
        lane, rows = self.lanes[0], layout.chrome(size, timeline=0)
        board = lane.timeline.seek(self.playback.reachable)
        steps = count(board.step, "step")
        result = f"{narration.sentence(board)} ({steps})" if board.outcome else f"Solving… {steps}"
        brush = {WALL: "wall", MUD: "mud", OPEN: "eraser"}[
            self.brush
        ] + ", pen down" * self.pen_down
        name = f"edit {printable(self.setup.reading.name)} {maze.size}"
        facts = f"{label(self.cursor)} · brush: {brush}"
        hint = (
            printable(self.notice)
            or "Drag with the mouse, or move with the arrows and press space."
        )
        words = paragraph(f"{self.solver.name}: {result}", size.width, 1, ink.strong)
        words += paragraph(hint, size.width, 1, ink.accent if self.notice else ink.quiet)
        keys = [
            ("enter", "play", "done"),
            ("^S", "save", "save(False)"),
            ("s", "start", "start"),
            ("g", "goal", "goal"),
            ("w", "wall", f"brush({WALL})"),
            ("m", "mud", f"brush({MUD})"),
            ("u", "undo", "undo"),
            ("r", "resize", "resize"),
            ("c", "clear", "clear"),
        ]
        cursor = {board.grid.cell(self.cursor): self._under_cursor()}
        title = banner.title(name + " unsaved" * self.setup.unsaved, facts, size.width, ink)
        return [
            (rows.header, [title]),
            self.maze_piece(lane, board, rows.body, None if self._drag else self.cursor, cursor),
            self.legend_piece(
                [State.CHOICE, *(s for s in legend(board) if s not in _FLEETING)], rows.legend
            ),
            (rows.sentence, words),
            self.footer_piece(rows.footer, keys),
        ]

    def _under_cursor(self) -> str:
        maze = self.draft.maze
        ends = dict.fromkeys(maze.goals, State.GOAL) | {maze.start: State.START}
        state = ends.get(self.cursor, state_of(maze[self.cursor], 0))
        return {State.OPEN: "+", State.WALL: "#"}.get(state, LOOKS[state].glyph)

    def _inside(self, position: Position) -> Position:
        maze = self.draft.maze
        return max(0, min(position[0], maze.rows - 1)), max(0, min(position[1], maze.cols - 1))

    @property
    def edit(self) -> Draft:
        """The draft, ready for an edit of its own."""
        self._drag = None
        self.draft.begin()
        return self.draft

    def action_move(self, down: int, right: int) -> None:
        self._drag, self.lanes[0].camera.follows = None, True
        self.cursor = self._inside((self.cursor[0] + down, self.cursor[1] + right))
        if self.pen_down:
            self.draft.paint([self.cursor], self.brush)

    def action_draw(self, down: int, right: int) -> None:
        behind = self.cursor
        self.draft.begin()
        self.action_move(down, right)
        self.draft.paint([behind, self.cursor], self.brush)

    def _paint_for(self, position: Position) -> int:
        return OPEN if self.draft.maze[position] == self.brush else self.brush

    def action_toggle_cell(self) -> None:
        self.edit.paint([self.cursor], self._paint_for(self.cursor))

    def action_pen(self) -> None:
        self.pen_down = not self.pen_down
        self.edit.paint([self.cursor] * self.pen_down, self.brush)

    def action_brush(self, ground: int) -> None:
        self.brush = ground

    def action_start(self) -> None:
        self.edit.move_start(self.cursor)

    def action_goal(self) -> None:
        row, col = self.cursor
        nearest = min(self.draft.maze.goals, key=lambda at: abs(at[0] - row) + abs(at[1] - col))
        self.edit.move_goal(nearest, self.cursor)

    def action_toggle_goal(self) -> None:
        if self.draft.maze.goals == (self.cursor,):
            self.notice = "A maze needs a goal, so the last one stays."
        self.edit.toggle_goal(self.cursor)

    def action_clear(self) -> None:
        self.edit.clear()
        self.notice = "Cleared. Press u to undo."

    def action_undo(self) -> None:
        self.notice = "" if self.edit.undo() else "Nothing to undo."

    def action_redo(self) -> None:
        self.notice = "" if self.edit.redo() else "Nothing to redo."

    @flow
    async def action_resize(self) -> None:
        now = f"{self.draft.maze.rows}x{self.draft.maze.cols}"
        if size := await ask(self.app, "Rows x columns", parse_size, now):
            self.edit.resize(*size)

    @flow
    async def action_save(self, rename: bool) -> None:
        self.setup = self.setup.edited(self.draft.maze)
        await keeping.save(self, rename)

    def action_done(self) -> None:
        self.dismiss(self.setup.edited(self.draft.maze))

    def pressed(self, point: Offset, button: int) -> None:
        draft, found = self.edit, self.lane_at(point)
        if not found or (at := found[1].position_at(point)) not in draft.maze:
            return
        self.cursor = at
        if at == draft.maze.start:
            self._drag = self._carrying(lambda to: draft.move_start(to))
        elif at in draft.maze.goals:
            self._drag = self._carrying(lambda to: draft.move_goal(at, to))
        else:
            ground = OPEN if button == _RIGHT_BUTTON else self._paint_for(at)
            self._drag = lambda begin, end: draft.paint(stroke(begin, end), ground)
            self._drag(at, at)

    def _carrying(self, drop: Callable[[Position], None]) -> Callable[[Position, Position], None]:
        """Each move starts again from the maze as it was, so no wall on the way is opened."""

        def carry(_: Position, end: Position) -> None:
            self.draft.revert()
            drop(end)

        return carry

    def dragged(self, origin: Offset, last: Offset, point: Offset) -> None:
        if self._drag and (view := self.lanes[0].view):
            begin, self.cursor = self._inside(self.cursor), self._inside(view.position_at(point))
            self._drag(begin, self.cursor)
