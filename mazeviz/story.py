"""What happened to one cell."""

from collections.abc import Generator
from typing import NamedTuple

from mazeviz.events import RECORD, Cell
from mazeviz.marks import came_from
from mazeviz.narration import name
from mazeviz.run import BATCH
from mazeviz.solver import Family
from mazeviz.text import count
from mazeviz.timeline import Timeline


class Story(NamedTuple):
    text: str
    step: int | None  # when it was first reached


def story(timeline: Timeline, cell: Cell) -> Generator[None, None, Story]:
    """Read the steps computed so far, yielding now and then, as an errand does."""
    grid, changes = timeline.grid, timeline.history.changes
    at = name(grid, cell)
    first, visits = None, 0
    for begin in range(0, len(changes), 4 * BATCH):
        cells = changes.cells[begin : begin + 4 * BATCH]
        if cell in cells:
            found = [begin + offset for offset, other in enumerate(cells) if other == cell]
            first = found[0] if first is None else first
            visits += sum(changes.kinds[index] == RECORD for index in found)
        yield None
    so_far = "" if timeline.outcome else " so far"
    carving = timeline.solver.family is Family.CARVING
    if first is None:
        wall = not grid.cost[cell] and not carving
        return Story(f"{at} is a wall" if wall else f"{at} is never reached{so_far}", None)
    step = timeline.step_of_change(first)
    if carving:
        return Story(f"{at} is first changed at step {step:,}", step)
    parent = came_from(grid, cell, timeline.history.new_marks[first])
    origin = f" from {name(grid, parent)}" if parent else ""
    often = {0: "never entered", 1: "entered once"}.get(visits, f"entered {count(visits, 'time')}")
    return Story(f"{at} is first reached at step {step:,}{origin}, and {often}{so_far}", step)
