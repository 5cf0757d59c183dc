"""A whole search tree as indented text, a line for each record."""

from collections.abc import Iterator

from mazeviz.engine.events import ENQUEUE, RECORD, UNDO, Choice
from mazeviz.engine.run import Run
from mazeviz.engine.search import Search

DEEPEST = 200  # the levels that are shown by indenting. Deeper lines begin with their level.


def outline(search: Search, run: Run) -> Iterator[str]:
    """A solution ends in ✓, and a branch that was undone without one in ×."""
    choices: list[Choice] = [0]
    parents, marks = [0], [""]
    reached_from: dict[Choice, int] = {}
    here, solved = 0, -1  # the current record, and the latest that was a solution
    last = 0  # the record that the last step was about, which an undo has just left
    for batch in run:
        solutions = set(run.solved_at)
        for step, (kind, choice) in enumerate(
            zip(*batch, strict=True), run.steps - len(batch.kinds)
        ):
            if step in solutions:  # the step before this one
                marks[last], solved = " ✓", max(solved, last)
            if kind == RECORD:
                choices.append(choice)
                parents.append(reached_from.pop(choice, here))
                marks.append("")
                here = len(choices) - 1
            elif kind == UNDO:
                _, is_no_failure = search.result(choices[here]) or ("", False)
                marks[here] = marks[here] if solved >= here or is_no_failure else " ×"
                last, here = here, parents[here]
            elif kind == ENQUEUE:
                reached_from[choice] = here
            last = last if kind == UNDO else here
        if run.steps in solutions:
            marks[last], solved = " ✓", max(solved, last)
    first_child, next_sibling = [0] * len(choices), [0] * len(choices)
    for node in range(len(choices) - 1, 0, -1):
        next_sibling[node], first_child[parents[node]] = first_child[parents[node]], node
    waiting = [(first_child[0], 0)]
    while waiting:
        node, level = waiting.pop()
        if node:
            indent = "  " * level if level <= DEEPEST else f"{'  ' * DEEPEST}[{level}] "
            yield indent + search.label(choices[node]) + marks[node]
            waiting += (next_sibling[node], level), (first_child[node], level + 1)
