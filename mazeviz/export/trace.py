"""A search as a table, with a row for each decision rather than for each step."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from mazeviz import narration
from mazeviz.board import Board
from mazeviz.events import ENQUEUE, KIND_NAMES, RECORD, TRY, Cell, Status
from mazeviz.export.figure import distance
from mazeviz.export.rules import rules
from mazeviz.solver import Family
from mazeviz.timeline import Timeline

MOST_STEPS = 3000  # far more than anyone traces by hand


class Row(NamedTuple):
    entries: tuple[str, ...]
    step: int  # the last that it covers


class Trace(NamedTuple):
    columns: dict[str, int]  # each heading, with its percentage of the width
    guide: str  # what to write in a row
    rows: list[Row]


def trace(timeline: Timeline, most: int) -> Trace:
    """The first rows of the table."""
    boards, opening = _boards(timeline), timeline.seek(0)
    family, rank = timeline.solver.family, timeline.solver.rank
    if not rules(opening):
        columns, rows = {"Event": 46, "Cell": 46}, _events(boards)
        guide = "One row each time that the solver marks or unmarks a cell."
    elif family is Family.FRONTIER:
        added = f"Add, with {rank.name}" if rank else "Add"
        columns, rows = {"Take": 17, added: 59, "Waiting": 16}, _takings(boards)
        guide = "One row for each cell taken: the cells it adds, and how many then wait."
    elif family is Family.STACK:
        columns, rows = {"At": 20, "Blocked": 22, "Enter or undo": 35, "Depth": 15}, _moves(boards)
        guide = (
            "One row a move. Blocked: the tries since the row before. "
            "Depth: the cells on the path afterwards."
        )
    else:
        columns, rows = {"At": 30, "Blocked": 32, "Step to": 30}, _moves(boards)
        guide = "One row a move, with the directions that were blocked before it."
    return Trace(columns, guide, list(islice(rows, most)))


def is_finished(board: Board) -> bool:
    """Whether the search has come to an end of its own."""
    return board.outcome is not None and board.outcome.status is not Status.STEP_LIMIT


def _boards(timeline: Timeline) -> Iterator[tuple[Board, int, Cell]]:
    """Each step's board, with the kind and the cell of its event."""
    for step in range(1, MOST_STEPS):
        board = timeline.seek(step)
        if board.event:
            yield board, *board.event
        if board.outcome:
            return


def _moves(boards: Iterable[tuple[Board, int, Cell]]) -> Iterator[Row]:
    at: Cell | None = None
    tried: list[str] = []
    for board, kind, cell in boards:
        grid, stacks = board.grid, board.solver.family is Family.STACK
        if at and kind == TRY:
            tried.append(str(narration.direction(grid, cell - at))[0].upper())
            if is_finished(board):
                yield Row((narration.name(grid, at), " ".join(tried), "give up"), board.step)
        elif at:
            blocked = " ".join(tried[:-1] if kind == RECORD else tried) or "–"
            move: tuple[str, ...] = (narration.name(grid, cell),)
            if stacks:
                move = f"{'enter' if kind == RECORD else 'undo'} {move[0]}", str(board.size)
            yield Row((narration.name(grid, at), blocked, *move), board.step)
            tried = []
        at = board.here


def _takings(boards: Iterable[tuple[Board, int, Cell]]) -> Iterator[Row]:
    row = None
    added: list[str] = []
    for board, kind, cell in boards:
        if kind == RECORD:
            if row:
                yield row
            added = []
        elif kind == ENQUEUE:
            value = f"\xa0{distance(board, cell)}" if board.solver.rank else ""
            added.append(narration.name(board.grid, cell) + value)
        if board.here:
            taken = narration.name(board.grid, board.here)
            row = Row((taken, ", ".join(added) or "–", str(board.size)), board.step)
        if row and is_finished(board):
            yield row


def _events(boards: Iterable[tuple[Board, int, Cell]]) -> Iterator[Row]:
    for board, kind, cell in boards:
        if kind != TRY:
            yield Row((KIND_NAMES[kind], narration.name(board.grid, cell)), board.step)
