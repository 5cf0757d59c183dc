"""What a worksheet asks of a student, and the answers."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mazeviz.engine.snapshot import Snapshot
from mazeviz.engine.timeline import Timeline

TABLE_ROWS = 24
BY_HAND = 100  # the most rows' worth that a student is asked to carry on with, on the picture alone
MOST_STEPS = 3000  # far more than anyone traces by hand


class Exercise(NamedTuple):
    rows: list[Sequence[str]]  # of the table
    task: str  # what to do besides the table
    step: int  # where the student then stands
    answers: dict[str, str]  # by question


def exercise(timeline: Timeline) -> Exercise:
    sheet, rows = timeline.search.sheet(), trace(timeline, BY_HAND + 1)
    table = rows[:TABLE_ROWS]
    if len(rows) <= BY_HAND and timeline.seek(MOST_STEPS).finished:
        task, step = "" if table == rows else "After the table, carry on to the end.", len(timeline)
    else:
        task, step = (
            "The search goes on, but stop where the table ends.",
            table[-1][1] if table else 0,
        )
    answers = timeline.search.results(timeline.seek(step))
    return Exercise([entries for entries, _ in table], f"{task} {sheet.marking}.", step, answers)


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
