"""What a worksheet asks of a student, and the answers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mazeviz.drawing.lettering import Lettering
from mazeviz.engine.snapshot import Snapshot
from mazeviz.engine.timeline import Timeline
from mazeviz.engine.tree import Form, TreeView

TABLE_ROWS = 24
BY_HAND = 100  # the most rows' worth that a student is asked to carry on with, on the picture alone
MOST_STEPS = 3000  # far more than anyone traces by hand
TREE_ROOM = 130, 60  # the columns and lines of a tree that can be read on one page


class Exercise(NamedTuple):
    rows: list[Sequence[str]]  # of the table
    task: str  # what to do besides the table
    step: int  # where the student then stands
    answers: dict[str, str]  # by question
    table_end: int  # the last step that the table covers


def exercise(timeline: Timeline) -> Exercise:
    sheet, rows = timeline.search.sheet(), trace(timeline, BY_HAND + 1)
    table = rows[:TABLE_ROWS]
    table_end = table[-1][1] if table else 0
    if len(rows) <= BY_HAND and timeline.seek(MOST_STEPS).finished:
        task, step = "" if table == rows else "After the table, carry on to the end.", len(timeline)
    else:
        task, step = "The search goes on, but stop where the table ends.", table_end
    answers = timeline.search.results(timeline.seek(step))
    task = f"{task} {sheet.marking}.".strip()
    return Exercise([entries for entries, _ in table], task, step, answers, table_end)


def tree_exercise(timeline: Timeline, work: Exercise) -> tuple[str, Lettering]:
    """What to draw, and the answer: the whole search if a page can show it with nothing folded."""
    tree = timeline.grown_tree(work.step)

    def drawn(step: int, form: Form) -> Lettering:
        return tree.draw(timeline.seek(step), *TREE_ROOM, TreeView(form=form))

    def is_whole(drawing: Lettering) -> bool:
        return not any(target.fold for target in drawing.targets)

    if timeline.seek(work.step).finished and is_whole(drawing := drawn(work.step, Form.IN_BRIEF)):
        return "Draw the tree of the whole search", drawing
    if not is_whole(drawing := drawn(work.table_end, Form.IN_BRIEF)):
        drawing = drawn(work.table_end, Form.OUTLINE)
    return "Draw the tree as far as the table goes", drawing


def trace(timeline: Timeline, most: int) -> list[tuple[Sequence[str], int]]:
    """The first rows of the table, each with the last step that it covers."""
    return list(islice(timeline.search.sheet().rows(_snapshots(timeline)), most))


def _snapshots(timeline: Timeline) -> Iterator[Snapshot]:
    for step in range(1, MOST_STEPS):
        at = timeline.seek(step)
        if at.event:
            yield at
        if at.outcome:
            return
