"""The maze, with its row and column labels."""

from collections.abc import Callable, Hashable, Mapping
from itertools import count

from rich.segment import Segment

from mazeviz import raster
from mazeviz.board import Board
from mazeviz.events import Cell
from mazeviz.heat import Heat
from mazeviz.look import LOOKS, State, highlights, joins_along
from mazeviz.problems.maze.maze import MUD
from mazeviz.ui.camera import View
from mazeviz.ui.ink import Ink, Line
from mazeviz.ui.panes import dots
from mazeviz.ui.panes.tiles import MUDDY, tile

_IF_MUD = bytes(MUDDY if ground == MUD else 0 for ground in range(256))
_ON_MUD = bytes([0] + [len(State)] * 255)  # added to a state, for Ink.cells

Marked = dict[int, dict[int, State]]  # highlights, by row and then column


class MazePane:
    """Draws one timeline's boards, keeping the last frame's rows for as long as they hold."""

    def __init__(self) -> None:
        self._overview = raster.Overview(1)
        self._drawn: dict[Hashable, list[Line]] = {}
        self._previous: dict[Hashable, list[Line]] = {}

    def lines(
        self, board: Board, view: View, ink: Ink, heat: Heat | None, choices: Mapping[Cell, str]
    ) -> list[Line]:
        """`choices` are cells to pick out, each with the character to show there."""
        self._previous, self._drawn = self._drawn, {}
        marked: Marked = {}
        scale = view.zoom.scale or 1
        for cell, state in (highlights(board) | dict.fromkeys(choices, State.CHOICE)).items():
            row, col = board.grid.position(cell)
            outside = (row, col) not in board.grid.maze
            if not (outside and view.zoom.scale):
                marked.setdefault(row // scale, {})[col // scale] = state
        rows = []
        for row in view.rows:
            if view.zoom.scale:
                rows.append(self._dots(board, view, ink, heat, marked, row))
            else:
                rows.append(self._glyphs(board, view, ink, heat, marked, choices, row))
        return _framed(rows, view, ink, board, marked)

    def _cached(self, key: Hashable, draw: Callable[[], list[Line]]) -> list[Line]:
        self._drawn[key] = self._previous.get(key) or draw()
        return self._drawn[key]

    def _dots(
        self, board: Board, view: View, ink: Ink, heat: Heat | None, marked: Marked, row: int
    ) -> list[Line]:
        if self._overview.scale != view.zoom.scale:
            self._overview = raster.Overview(view.zoom.scale)
        halves = []
        for half in 2 * row, 2 * row + 1:
            if half * view.zoom.scale < board.grid.maze.rows:
                states = self._overview.blocks(board, half, heat)[view.cols.start : view.cols.stop]
                halves.append(_overlaid(states, marked.get(half, {}), view.cols))
            else:
                halves.append(bytes([State.OPEN]) * len(view.cols))
        return self._cached((ink, *halves), lambda: [dots.line(halves[0], halves[1], ink)])

    def _glyphs(
        self,
        board: Board,
        view: View,
        ink: Ink,
        heat: Heat | None,
        marked: Marked,
        choices: Mapping[Cell, str],
        row: int,
    ) -> list[Line]:
        cols, (width, height, _) = view.cols, view.zoom
        cells = range(board.grid.cell((row, cols.start)), board.grid.cell((row, cols.stop)))
        plain = raster.cells(board, row, cols.start, cols.stop, heat)
        states = _overlaid(plain, marked.get(row, {}), cols)
        path = bytes(len(cols)) if heat else joins_along(board, cells.start, len(cols))
        mud = board.ground[cells.start : cells.stop].translate(_IF_MUD)
        sides = (int.from_bytes(path) | int.from_bytes(mud)).to_bytes(len(cols))
        chosen = {cell - cells.start: (text,) for cell, text in choices.items() if cell in cells}
        visits = tuple(heat.visits[cells.start : cells.stop]) if heat else ()

        def draw() -> list[Line]:
            notes: list[tuple[str, ...]] = [()] * len(cols)
            if heat:
                notes = [(_short(number, width),) if number else () for number in visits]
            elif board.frontier and width > 2:
                notes = [_distances(board, cell) for cell in cells]
            tiles = [
                tile(state, joined, width, height, chosen.get(at, note))
                for at, state, joined, note in zip(count(), states, sides, notes)
            ]
            looks = (int.from_bytes(states) + int.from_bytes(mud.translate(_ON_MUD))).to_bytes(
                len(cols)
            )
            runs = [(begin, end, ink.cells[looks[begin]]) for begin, end in raster.runs(looks)]
            return [
                [Segment("".join(texts[begin:end]), style) for begin, end, style in runs]
                for texts in zip(*tiles, strict=True)
            ]

        marks = bytes(board.marks[cells.start : cells.stop])  # distances follow from these
        return self._cached(
            (ink, view.zoom, cells, states, sides, marks, visits, *chosen.items()), draw
        )


def _overlaid(states: bytearray, marked: dict[int, State], cols: range) -> bytes:
    for col, state in marked.items():
        if col in cols:
            states[col - cols.start] = state
    return bytes(states)


def _distances(board: Board, cell: Cell) -> tuple[str, ...]:
    """The number that the solver ranks by and, for A*, its two parts."""
    if not (found := board.distances(cell)):
        return ()
    rank = board.solver.rank
    if rank and rank.name == "f":
        return str(found.f), f"{found.g}+{found.h}"
    return (str(rank.key(*found)[0] if rank else found.g),)


def _short(number: int, width: int) -> str:
    """A count in fewer characters than a cell is wide, so that neighbours stay apart."""
    for text in str(number), f"{number // 1000}k", f"{number // 1_000_000}M":
        if len(text) < width and not text.startswith("0"):
            return text
    return ""


def _framed(
    rows: list[list[Line]], view: View, ink: Ink, board: Board, marked: Marked
) -> list[Line]:
    """Add labels and margins. A try just outside the maze is drawn in them."""
    zoom, maze = view.zoom, board.grid.maze
    left, top = view.origin - view.region.offset
    right = view.region.width - left - len(view.cols) * zoom.width
    every = 5 if zoom.scale else 1
    lines: list[Line] = []
    for row, parts in zip(view.rows, rows, strict=True):
        for part, line in enumerate(parts):
            before, after = [Segment(" " * left, ink.quiet)], [Segment(" " * right, ink.quiet)]
            if view.labelled and part == (zoom.height - 1) // 2:
                label = str(row * zoom.covers[0]) if row % every == 0 else ""
                before = [Segment(f"{label} ".rjust(left), ink.quiet)]
                outside = {} if zoom.scale else marked.get(row, {})
                if -1 in outside and 0 in view.cols:
                    before = _stamped(before[0].text, left - 1, outside[-1], ink)
                if maze.cols in outside and maze.cols == view.cols.stop:
                    after = _stamped(after[0].text, 0, outside[maze.cols], ink)
            lines.append([*before, *line, *after])
    blank = [Segment(" " * view.region.width, ink.text)]
    if not view.labelled:
        return [blank] * top + lines
    rims = []
    for row, text in (-1, _column_labels(view, left)), (maze.rows, blank[0].text):
        rim = [Segment(text, ink.quiet)]
        adjoins = not zoom.scale and row in (view.rows.start - 1, view.rows.stop)
        for col, state in marked.get(row, {}).items() if adjoins else ():
            if col in view.cols:
                at = left + (col - view.cols.start) * zoom.width + (zoom.width - 1) // 2
                rim = _stamped(text, at, state, ink)
        rims.append(rim)
    return [*[blank] * (top - 1), rims[0], *lines, rims[1]]


def _stamped(text: str, at: int, state: State, ink: Ink) -> Line:
    stamp = Segment(LOOKS[state].glyph, ink.cells[state])
    return [Segment(text[:at], ink.quiet), stamp, Segment(text[at + 1 :], ink.quiet)]


def _column_labels(view: View, left: int) -> str:
    """Each column's number where that fits, or else those at round intervals."""
    zoom, text = view.zoom, ""
    for col in view.cols:
        label = str(col * zoom.covers[1])
        widest = len(str(view.cols[-1] * zoom.covers[1])) + 2 if zoom.width == 1 else len(label) + 1
        at = left + (col - view.cols.start) * zoom.width + max(0, (zoom.width - len(label)) // 2)
        fits = len(text) < at and at + len(label) <= view.region.width
        if fits and col % _round_step(widest / zoom.width) == 0:
            text = text.ljust(at) + label
    return text.ljust(view.region.width)


def _round_step(least: float) -> int:
    return 1 if least <= 1 else 2 if least <= 2 else 5 if least <= 4 else 10
