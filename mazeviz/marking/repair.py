"""Telling a missing undo from a change that may stay, by undoing it and marking the program again.

A trace cannot tell them apart: a visited mark and a forgotten `pop` look just alike.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from pathlib import Path

from mazeviz.marking.assignment import Part
from mazeviz.marking.examiner import EXPLAINING, MOST_TRACED, Attempt, Clue, Examiner, Lead
from mazeviz.marking.findings import Kind
from mazeviz.marking.search import MOST_STEPS, TreeCall
from mazeviz.marking.suite import large_mazes, small_mazes
from mazeviz.marking.symptoms import plain_failure
from mazeviz.problems.maze.maze import Maze
from mazeviz.tracing.request import TracerError

MOST_REPAIRS = 250
# When to undo a change: as its block ends, unless that has found the one solution that is wanted;
# or after the next recursive call, as where an item is first taken and then left out.
MODES = ("at-the-end",), ("at-the-end", "unless-found"), ("after-the-call",)


def no_undo(examiner: Examiner, attempts: list[Attempt], failures: list[Attempt]) -> Lead | None:
    shown = next((run for run in failures[:10] if run.search.visits), None)
    if not shown:
        return None
    trials = [(run.part, run.maze) for run in (shown, *failures, *attempts)]
    if task := examiner.assignment.mazes:
        trials += [(task, maze) for maze in (*small_mazes(task), *large_mazes(task))]
    try:
        lines = _cure(shown, [*dict.fromkeys(trials)])
    except TracerError:  # the edit does not suit this program
        return None
    place = shown.search.visits[0].call.function.source, min(lines, default=0)

    def test(attempt: Attempt) -> Clue | None:
        if not (attempt.fault and attempt.search.visits):
            return None
        step, left = _first_overdue(attempt, lines)
        which = "this line" if len(lines) == 1 else f"lines {', '.join(map(str, lines))}"
        message = (
            f"{attempt.fault.text}. The change on {which} is not taken back when the search "
            f"backs out{left}. With that undone, every answer is right"
        )
        return Clue(Kind.NO_UNDO, message, attempt, step, place)

    return (shown, test) if lines else None


def _cure(shown: Attempt, trials: list[tuple[Part, Maze | None]]) -> Sequence[int]:
    """The fewest lines whose changes, once undone, make every answer right."""
    examiner, search = shown.examiner, shown.search
    source = shown.trace.sources[search.visits[0].call.function.source]
    text, lines = examiner.language.editor.with_undo(source.text, search.names)
    last_call = max(search.place(visit.call.entered)[1] for visit in search.visits if visit.parent)
    if not (lines := [line for line in lines if line <= last_call]):  # later ones are its own undos
        return ()
    file = examiner.file_of(source.path)
    helper, helper_text = examiner.language.editor.UNDO_HELPER
    edited = {file: text, file.with_name(helper): helper_text}
    choices = (some for size in range(1, 5) for some in combinations(lines, size))
    with examiner.edited(edited) as mended:
        for undone, mode in islice(product(choices, MODES), MOST_REPAIRS):
            mended.put(Path("mazeviz-undo"), "\n".join(map(str, [*mode, *undone])))
            if not mended.exhausted and all(_is_right(mended, *trial) for trial in trials):
                return undone
    return ()


def _is_right(mended: Examiner, part: Part, maze: Maze | None) -> bool:
    lines = MOST_TRACED if maze else EXPLAINING // 2
    return not mended.tried(part, maze, lines).fault


def _first_overdue(attempt: Attempt, lines: Sequence[int]) -> tuple[int, str]:
    """The first step by which one of those changes should have been undone, and what is left."""
    trace = attempt.trace
    for due, step, target in sorted(_changes(attempt, lines)):
        if trace.plain(target, step - 1) != trace.plain(target, due):
            name = trace.name_of(target, due) or "it"
            before, after = trace.show(target, step - 1), trace.show(target, due)
            return due, f": `{name}` was {before} and is left as {after}"
    returns = [visit.call.left for visit in attempt.search.visits[1:] if visit.call.left]
    return min(returns, default=plain_failure(attempt).step), ""


def _changes(attempt: Attempt, lines: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Those on these lines: each with the step at which it is due, its own step and its object.

    It is due when its call comes to that line again, or else when the call ends without success.
    """
    trace, search = attempt.trace, attempt.search
    visits = {visit.call.number: visit for visit in search.visits}
    waiting: dict[tuple[TreeCall, int], tuple[int, int]] = {}
    for step in range(trace.begun + 1, min(trace.steps, MOST_STEPS)):
        _, call, _, line, _ = trace.step(step)
        if line in lines and call in visits and (change := trace.change(step)):
            earlier = waiting.get((visits[call], line))
            if earlier and any(earlier[0] < c.call.entered < step for c in visits[call].children):
                yield step - 1, *earlier
            waiting[visits[call], line] = step, change.target
    for (visit, _), earlier in waiting.items():
        if visit.call.left and search.result(visit.call) is not True:
            yield visit.call.left, *earlier
