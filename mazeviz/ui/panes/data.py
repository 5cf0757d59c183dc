"""The solver's memory: its call stack, queue or heap."""

from rich.segment import Segment
from textual.geometry import Region

from mazeviz.board import Board
from mazeviz.events import Cell
from mazeviz.marks import FROM_GOAL
from mazeviz.narration import arrows, name, structure
from mazeviz.solver import Family
from mazeviz.text import count
from mazeviz.ui.ink import Ink, Line
from mazeviz.ui.panes.code import ruled

Rows = tuple[list[str], list[tuple[str, str]], int]  # headings; each cell's name and facts; total


def lines(board: Board, area: Region, ink: Ink, hide_order: bool = False) -> list[Line]:
    """`hide_order` keeps a frontier from giving away which cell is next."""
    width, height = area.size
    commentary = board.solver.commentary
    if commentary and (calls := commentary.calls(board.step, height)):
        found: Rows = (
            [f"call stack · {calls[1]:,} deep"],
            [(call, "") for call in calls[0]],
            calls[1],
        )
    elif board.solver.family is Family.FRONTIER:
        found = _frontier(board, width, height, hide_order)
    elif board.solver.family is Family.STACK:
        found = _stack(board, width, height)
    else:
        found = _trail(board, height)
    headings, rows, total = found
    room = max(0, height - len(headings))
    if total > room:
        rows = rows[: max(0, room - 1)]
    column = max((len(label) for label, facts in rows if facts), default=0) + 1
    pane = [[Segment(text, ink.quiet if at else ink.accent)] for at, text in enumerate(headings)]
    for at, (label, facts) in enumerate(rows):
        style = ink.text if at or hide_order else ink.strong
        pane.append([Segment(label.ljust(column), style), Segment(facts, ink.keyword)])
    if total > len(rows):
        pane.append([Segment(f"+{total - len(rows):,} more", ink.quiet)])
    pane += [[]] * (height - len(pane))
    return [ruled(line, width, ink, rule=area.x > 0) for line in pane]


def _stack(board: Board, width: int, height: int) -> Rows:
    grid, known = board.grid, not board.solver.commentary
    call = "explore" if known and width >= 28 else ""
    hint = " · ways to try" if known and width >= 40 else ""
    headings = [
        f"call stack · {board.size:,} deep" + hint
        if width >= 26
        else f"stack · {board.size:,} deep"
    ]
    if board.solver.counts_routes:
        shortest = "" if board.shortest_route is None else f", shortest {board.shortest_route:,}"
        headings.append(count(board.routes, "route") + shortest)
    rows = [
        (call + name(grid, cell), " ".join(arrows(grid, left).rjust(4, "·")) if known else "")
        for cell, left in board.stack(height)
    ]
    return headings, rows, board.size


def _frontier(board: Board, width: int, height: int, hide_order: bool) -> Rows:
    cells = board.queue(board.size if hide_order and board.size < 500 else height)
    order = "oldest first" if board.solver.commentary else "next first"
    heading = f"{structure(board)} · {board.size:,}"
    if hide_order:
        heading = (
            f"{heading} · order hidden" if width >= 28 else f"{structure(board)}, order hidden"
        )
    elif width >= 38:
        heading += f" waiting · {order}"
    if hide_order:
        cells = sorted(cells) if len(cells) == board.size else []
    rows = [(name(board.grid, cell), _distances(board, cell, width)) for cell in cells[:height]]
    return [heading], rows, board.size


def _distances(board: Board, cell: Cell, width: int) -> str:
    found, rank = board.distances(cell), board.solver.rank
    assert found
    if not rank:
        return f"g {found.g}" + (" from goal" if board.marks[cell] & FROM_GOAL else "")
    if rank.name != "f":
        return f"{rank.name} {rank.key(*found)[0]}"
    return (
        f"f {found.f} = g {found.g} + h {found.h}"
        if width >= 32
        else f"f {found.f}={found.g}+{found.h}"
    )


def _trail(board: Board, height: int) -> Rows:
    """A walker remembers no choices. All it has is the way back, without the loops it made."""
    rows: list[tuple[str, str]] = []
    cell = board.here
    while cell and len(rows) < height - 1:
        came_from = board.came_from(cell)
        step = arrows(board.grid, (cell - came_from,)) if came_from else "start"
        rows.append((name(board.grid, cell), step))
        cell = came_from
    return ["the way back"], rows, len(rows)
