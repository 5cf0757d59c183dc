"""Finding the recursive function that explores the maze, and which of its numbers are the position.

Names say nothing: `x` may be a row. A position is the pair that begins at the start, moves one
cell from call to call, and matches what is read from the grid.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from mazeviz.homework import journal as entry
from mazeviz.homework.journal import Entries
from mazeviz.homework.paths import distance
from mazeviz.homework.story import Function
from mazeviz.problems.maze.maze import Maze, Position

SAMPLE = 400  # calls of each function
_MOVE_SCORES = {1: 3, 2: 1}  # by distance: a faulty solver may move diagonally

Read = tuple[int, ...]  # a row and a column; only a row if the grid has none such; or nothing
Labels = tuple[str, str]  # of the row and of the column


@dataclass(frozen=True)
class Explorer:
    name: str
    line: int
    labels: Labels
    guards_itself: bool  # it is called on walls or visited cells too, and turns them away

    def places(self, function: Function) -> tuple[int, int] | None:
        """Where the row and the column are among a function's numbers, if it is this one."""
        if function[:2] != (self.name, self.line) or not set(self.labels) <= set(function.labels):
            return None
        return function.labels.index(self.labels[0]), function.labels.index(self.labels[1])


@dataclass(eq=False)
class _Sample:
    numbers: dict[str, int]
    outer: "_Sample | None"  # the enclosing call of the same function
    read_before: Read  # the last one before it began
    read_within: Read = ()  # the first
    recursed: bool = False

    def at(self, labels: Labels) -> Position | None:
        row, col = map(self.numbers.get, labels)
        return None if row is None or col is None else (row, col)


def find_explorer(entries: Entries, maze: Maze) -> Explorer | None:
    candidates = [
        (_score(calls, labels, maze) / len(calls), function, labels, calls)
        for function, calls in _samples(entries).items()
        if (labels := _position_labels(calls, maze)) and _searches(calls, labels, maze)
    ]
    if not candidates:
        return None
    _, (name, line), labels, calls = max(candidates, key=lambda candidate: candidate[0])
    return Explorer(name, line, labels, any(_turned_away(call, labels, maze) for call in calls))


def _samples(entries: Entries) -> dict[tuple[str, int], list[_Sample]]:
    functions: list[Function] = []
    samples: dict[tuple[str, int], list[_Sample]] = defaultdict(list)
    running: dict[tuple[str, int], _Sample | None] = {}
    stack: list[tuple[tuple[str, int], _Sample | None]] = []  # each with what it displaced
    last_read: Read = ()
    for kind, line, numbers in entries:
        if kind == entry.FUNCTION:
            functions.append(Function.of(line, numbers))
        elif kind == entry.CALL:
            name, defined, labels = functions[numbers[0]]
            key = name, defined
            stack.append((key, outer := running.get(key)))
            if outer:
                outer.recursed = True
                if len(samples[key]) >= SAMPLE:
                    break
            if len(samples[key]) < SAMPLE:
                named = dict(zip(labels, numbers[1:], strict=False))
                running[key] = sample = _Sample(named, outer, last_read)
                samples[key].append(sample)
        elif kind == entry.RETURN and stack:
            key, running[key] = stack.pop()
        elif kind in (entry.READ, entry.NO_ROW):
            last_read = tuple(numbers)
            for reader in running.values():
                if reader and not reader.read_within:
                    reader.read_within = last_read
    return samples


def _position_labels(calls: list[_Sample], maze: Maze) -> Labels | None:
    """The likeliest two numbers that lie side by side in one place. A tie keeps their order."""
    neighbours = dict.fromkeys(pair for call in calls for pair in pairwise(call.numbers))
    pairs = [(a, b) for a, b in neighbours if a.rpartition(".")[0] == b.rpartition(".")[0]]
    scores = {pair: _score(calls, pair, maze) for pair in pairs + [(b, a) for a, b in pairs]}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _score(calls: list[_Sample], labels: Labels, maze: Maze) -> int:
    moves = matches = plausible = 0
    for call in calls:
        if at := call.at(labels):
            before = call.outer.at(labels) if call.outer else None
            moves += _MOVE_SCORES.get(distance(before, at), 0) if before else 0
            matches += 2 if call.read_within in (at, at[:1]) else call.read_before == at
            plausible += call.recursed and bool(maze[at])
            plausible += 3 * (call is calls[0] and at in (maze.start, *maze.goals))
    return moves and moves + matches + plausible


def _searches(calls: list[_Sample], labels: Labels, maze: Maze) -> bool:
    """A recursion that begins at the goal and reads nothing only rebuilds the path."""
    first = calls[0].at(labels)
    if first and (
        first == maze.start or (distance(first, maze.start) == 1 and first not in maze.goals)
    ):
        return True
    return any(call.read_within for call in calls)


def _turned_away(call: _Sample, labels: Labels, maze: Maze) -> bool:
    at = call.at(labels)
    if not at or call.recursed:
        return False
    came_from = call.outer and call.outer.outer and call.outer.outer.at(labels)
    return not maze[at] or at == came_from
