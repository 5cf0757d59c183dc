"""What a worksheet asks of a student, and the answers."""

from typing import NamedTuple

from mazeviz import narration
from mazeviz.board import Board
from mazeviz.export.trace import MOST_STEPS, Trace, is_finished, trace
from mazeviz.solver import Family
from mazeviz.text import printable
from mazeviz.timeline import Timeline

TABLE_ROWS = 24
BY_HAND = 100  # the most rows' worth that a student is asked to carry on with, on the maze alone


class Exercise(NamedTuple):
    table: Trace
    task: str  # what to do besides the table
    step: int  # where the student then stands
    answers: dict[str, str]  # by question


def exercise(timeline: Timeline) -> Exercise:
    long = trace(timeline, BY_HAND + 1)
    table = long._replace(rows=long.rows[:TABLE_ROWS])
    if len(long.rows) <= BY_HAND and is_finished(timeline.seek(MOST_STEPS)):
        how = "Mark the search" if table == long else "After the table, carry on to the end"
        task, step = f"{how} on the maze, and draw the path if there is one.", len(timeline)
    else:
        task = "The search goes on, but stop where the table ends. Mark the maze as it is then."
        step = table.rows[-1].step if table.rows else 0
    return Exercise(table, task, step, _answers(timeline.seek(step)))


def _answers(board: Board) -> dict[str, str]:
    family, counts = board.solver.family, board.counts
    answers = {}
    if is_finished(board):
        answers["Outcome"] = printable(narration.sentence(board))
    elif family is Family.FRONTIER and board.solver.rank and board.size:
        answers["Next cell to take"] = narration.name(board.grid, board.queue(1)[0])
    elif family is not Family.FRONTIER and board.here:
        answers["The cell you are in"] = narration.name(board.grid, board.here)
    if not counts.records:
        return answers
    if family is Family.FRONTIER:
        return answers | {"Cells taken": str(counts.records), "Still waiting": str(board.size)}
    answers["Entries, S included"] = str(counts.records)
    return answers | ({"Undos": str(counts.undos)} if family is Family.STACK else {})
