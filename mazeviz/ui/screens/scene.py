"""Drawing a search, or a race of them, with everything around it."""

from collections.abc import Callable, Mapping
from itertools import chain

from rich.segment import Segment
from textual.geometry import Region, Size

from mazeviz import narration
from mazeviz.board import Board
from mazeviz.events import Cell, Status
from mazeviz.look import legend
from mazeviz.result import Result
from mazeviz.solver import Family
from mazeviz.standings import Referee, table
from mazeviz.text import count, printable
from mazeviz.timeline import Timeline
from mazeviz.ui import layout
from mazeviz.ui.camera import fitting
from mazeviz.ui.canvas import Piece
from mazeviz.ui.ink import Ink, Line, paragraph, spread
from mazeviz.ui.panes import banner, bars, code, data
from mazeviz.ui.screens.stage import Lane, Stage
from mazeviz.ui.setup import Setup

Keys = list[tuple[str, str, str]]  # key, label and action, for the footer


class Scene(Stage):
    def __init__(self, setup: Setup, timelines: list[Timeline]) -> None:
        super().__init__(setup, timelines)
        self.presenting = False
        self.track = layout.NOWHERE  # of the timeline
        self.banner_top = 0
        self._referee: Referee | None = None
        self._table: tuple[int, list[str]] | None = None

    # What a subclass adds to the picture.

    def banner(self, width: int, ink: Ink) -> list[Line]:
        return []

    def choices(self) -> Mapping[Cell, str]:
        """Cells that a question offers."""
        return {}

    @property
    def secretive(self) -> bool:
        """Whether to hide all that would give away what happens next."""
        return False

    @property
    def hides_order(self) -> bool:
        """Whether the frontier is listed by place, rather than in the order it is served."""
        return self.secretive

    @property
    def shows_title(self) -> bool:
        return bool(self.setup.maze.title)

    def footer_keys(self) -> Keys:
        return []

    def opening_hint(self) -> str:
        return ""

    # A race ends with a table, for which the best possible path has to be found too.

    def show(self, timelines: list[Timeline]) -> None:
        super().show(timelines)
        self._referee = self._table = None

    @property
    def racing(self) -> bool:
        return len(self.lanes) > 1

    @property
    def referee(self) -> Referee:
        self._referee = self._referee or Referee(self.setup.maze)
        return self._referee

    @property
    def busy(self) -> bool:
        return super().busy or (self.racing and not self.referee.ready)

    def advance(self, seconds: float, has_time: Callable[[], bool]) -> None:
        super().advance(seconds, has_time)
        while self.racing and self.playback.complete and not self.referee.ready:
            self.referee.work()
            if not has_time():
                break

    def _standings(self, boards: list[Board], width: int, ink: Ink) -> list[Line]:
        if not (self.racing and self.playback.at_end and self.referee.ready):
            return []
        if not self._table or self._table[0] != width:
            markers = (lane.timeline.marker for lane in self.lanes)
            standings = list(map(self.referee.standing, map(Result.of, boards, markers)))
            self._table = width, table(standings, width - 1)
        return banner.table(self._table[1], width, ink)

    # The picture.

    def pieces(self, size: Size, ink: Ink) -> list[Piece]:
        words, choices = self.banner(size.width, ink), self.choices()
        boards = self.playback.boards()
        standings = self._standings(boards, size.width, ink)
        if self.racing:
            sentence = 1 if self.notice else 0
        else:
            sentence = 1 if words and not self.notice and size.height < 30 else 2
        rows = layout.chrome(size, len(standings) + len(words), sentence)
        self.banner_top = rows.banner.y + len(standings)
        if self.racing:
            regions = layout.lanes(rows.body, self.setup.maze, len(boards))
            lanes = map(self._race_lane, self.lanes, boards, regions)
            pieces = [piece for lane in lanes for piece in lane]
            pieces.append((rows.sentence, paragraph(self.notice, *rows.sentence.size, ink.accent)))
        else:
            pieces = self._panes(self.lanes[0], boards[0], rows.body, choices, not self.presenting)
            pieces.append(
                self._sentence(boards[0], rows.sentence, self.notice, self.opening_hint())
            )
        line, track = bars.timeline_line(self.playback, size.width, ink, self.secretive)
        self.track = Region(track.start, rows.timeline.y, len(track), rows.timeline.height)
        return [
            *pieces,
            (rows.header, [self._header(boards, size.width, ink)]),
            self.legend_piece(chain(*map(legend, boards)), rows.legend),
            (rows.banner, standings + words),
            (rows.timeline, [line]),
            self.footer_piece(rows.footer, self.footer_keys()),
        ]

    def _panes(
        self, lane: Lane, board: Board, body: Region, choices: Mapping[Cell, str], shows_code: bool
    ) -> list[Piece]:
        ink, maze = self.app.ink, lane.timeline.maze
        if board.solver.family is Family.CARVING:
            panes = layout.Panes(body)
        else:
            panes = layout.panes(body, maze, code.size(board) if shows_code else None, self.racing)
        cell = board.here or (board.event[1] if board.event else board.grid.start)
        pieces = [self.maze_piece(lane, board, panes.maze, board.grid.position(cell), choices)]
        if panes.data:
            pieces.append((panes.data, data.lines(board, panes.data, ink, self.hides_order)))
        if panes.code:
            pieces.append((panes.code, code.lines(board, panes.code.size, ink)))
        return pieces

    def _race_lane(self, lane: Lane, board: Board, region: Region) -> list[Piece]:
        if region.height < 3 or region.width < 4:
            return [self.maze_piece(lane, board, region, None, {})]
        ink, maze = self.app.ink, lane.timeline.maze
        title, body = region.shrink((0, 1, 0, 0)).split_horizontal(1)
        # The sentence gets its lines unless they would cost the maze its glyphs.
        glyphs = not fitting(maze, body.size).scale
        heights = (h for h in (2, 1) if body.height > 4 + h)
        rooms = (h for h in heights if not (glyphs and fitting(maze, body.size - (0, h)).scale))
        body, sentence = body.split_horizontal(body.height - next(rooms, 0))
        done = f"{'✓ ' * _solved(board)}{count(board.step, 'step')}" if board.outcome else ""
        progress = done or f"records {board.counts.records}"
        return [
            (
                title,
                [
                    banner.title(
                        _solver_label(board), progress * (title.width >= 36), title.width, ink
                    )
                ],
            ),
            *self._panes(lane, board, body, {}, shows_code=False),
            self._sentence(board, sentence, "", ""),
        ]

    def _sentence(self, board: Board, region: Region, notice: str, hint: str) -> Piece:
        ink, (width, height) = self.app.ink, region.size
        if notice:
            return region, paragraph(printable(notice), width, height, ink.accent)
        style = ink.strong if not board.outcome else ink.good if _solved(board) else ink.bad
        lines = paragraph(narration.sentence(board), width, height, style)
        if board.step == 0 and hint:
            aside = paragraph(printable(hint), width, height, ink.accent)
            # What was inferred about a file matters more than the opening sentence.
            fits = len(lines) + len(aside) <= height or board.outcome or height < 2
            lines = lines + aside if fits else aside
        return region, lines

    def _header(self, boards: list[Board], width: int, ink: Ink) -> Line:
        setup = self.setup
        name = printable(setup.reading.name)
        name = name if len(name) <= width // 4 else f"{name[: width // 4]}…"
        facts = [f" {setup.maze.size}" + " unsaved" * setup.unsaved]
        facts += ["race" if self.racing else _solver_label(boards[0])]
        facts += [printable(setup.maze.title)] if self.shows_title and width >= 100 else []
        left = [Segment(f" {name}", ink.bar_strong), Segment(" · ".join(facts), ink.bar)]
        tallies = {} if self.racing else narration.tallies(boards[0])
        right = " " + "".join(f" {name} {number} " for name, number in tallies.items())
        return spread(left, [Segment(right, ink.bar)], width, ink.bar)


def _solved(board: Board) -> bool:
    return board.outcome is not None and board.outcome.status in (Status.SOLVED, Status.BUILT)


def _solver_label(board: Board) -> str:
    solver = board.solver
    if solver.commentary or solver.family is Family.CARVING:
        return printable(solver.name)
    return f"{solver.name} {narration.arrows(board.grid, board.grid.moves)}"
