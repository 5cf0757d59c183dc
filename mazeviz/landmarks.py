"""Steps worth jumping to.

The next one may be millions of steps away, so each search for one is an Errand: a generator that
yields after each small piece of work, and can be dropped half-way.
"""

from collections.abc import Callable, Generator, Iterator

from mazeviz.events import ENQUEUE, RECORD, TRY, UNDO, Cell
from mazeviz.grid import Grid
from mazeviz.run import BATCH
from mazeviz.solver import Family
from mazeviz.timeline import Timeline

Errand = Generator[
    int | None, None, int | None
]  # yields a step to show meanwhile; returns its find
Landmark = Callable[[Timeline, int], bool]  # is it at this step?


def exits(grid: Grid, cell: Cell) -> int:
    """The ways on from a cell, not counting the way in."""
    if not grid.cost[cell]:
        return 0
    return sum(bool(grid.cost[cell + move]) for move in grid.compass) - (cell != grid.start)


def _event(timeline: Timeline, step: int) -> tuple[int, Cell]:
    return timeline.log.kinds[step - 1], timeline.log.cells[step - 1]


def junction(timeline: Timeline, step: int) -> bool:
    kind, cell = _event(timeline, step)
    return kind == RECORD and exits(timeline.grid, cell) >= 2


def dead_end(timeline: Timeline, step: int) -> bool:
    """The first undo of a retreat or, for a solver that never undoes, the end of a blind alley."""
    kind, cell = _event(timeline, step)
    if cell in timeline.grid.goals:
        return False
    if timeline.solver.family is not Family.STACK:
        return kind == RECORD and not exits(timeline.grid, cell)
    if kind != UNDO:
        return False
    kinds, recently = timeline.log.kinds, max(0, step - BATCH)
    return kinds.rfind(RECORD, recently, step) > kinds.rfind(UNDO, recently, step - 1)


def goal(timeline: Timeline, step: int) -> bool:
    kind, cell = _event(timeline, step)
    return kind == RECORD and cell in timeline.grid.goals


def _of_kind(kind: int) -> Landmark:
    return lambda timeline, step: timeline.log.kinds[step - 1] == kind


LANDMARKS: dict[str, Landmark] = {
    "try": _of_kind(TRY),
    "record": _of_kind(RECORD),
    "undo": _of_kind(UNDO),
    "enqueue": _of_kind(ENQUEUE),
    "dead end": dead_end,
    "junction": junction,
    "goal": goal,
}


def _stretches(timeline: Timeline, step: int, forwards: bool) -> Iterator[range]:
    """The steps after or before one, a short stretch at a time."""
    while not forwards and step > 1:
        yield range(step - 1, max(0, step - 1 - BATCH), -1)
        step -= BATCH
    while forwards and not (timeline.outcome and step >= len(timeline)):
        if step >= len(timeline):
            timeline.compute()
        last = max(step, min(step + BATCH, len(timeline)))
        yield range(step + 1, last + 1)
        step = last


def find(timeline: Timeline, landmark: Landmark, step: int, forwards: bool = True) -> Errand:
    for stretch in _stretches(timeline, step, forwards):
        for candidate in stretch:
            if landmark(timeline, candidate):
                return candidate
        yield None
    return None


def over(timeline: Timeline, step: int) -> Errand:
    """To where the branch just entered, or entered next, is undone, or else to the end.

    A solver without a stack has no branches, so this goes to its next record.
    """
    kinds = timeline.log.kinds
    depth = 1 if step and kinds[step - 1] == RECORD else 0

    def closes(_: Timeline, candidate: int) -> bool:
        nonlocal depth
        kind = kinds[candidate - 1]
        depth += (kind == RECORD) - (kind == UNDO)
        return kind == UNDO and depth <= 0

    stacked = timeline.solver.family is Family.STACK
    found = yield from find(timeline, closes if stacked else LANDMARKS["record"], step)
    return found or len(timeline)


def finish(errand: Errand) -> int | None:
    """Run an errand without a break."""
    try:
        while True:
            next(errand)
    except StopIteration as done:
        found: int | None = done.value
        return found
