"""Finding the recursive function that explores the maze, and which of its numbers are the position.

Names say nothing: `x` may be a row. A position is the pair that begins at the start, moves one
cell from call to call, and matches what is read from the grid.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mazeviz.problems.maze.maze import Maze, Position
from mazeviz.tracing import journal
from mazeviz.tracing.journal import Function
from mazeviz.tracing.maze.answer import distance
from mazeviz.tracing.maze.steps import indexes
from mazeviz.tracing.reading.values import Address, Pair, pairs_in, picked
from mazeviz.tracing.reading.values import Values as Reader
from mazeviz.tracing.trace import Trace

SAMPLE = 400  # calls
_MOVE_SCORES = {1: 3, 2: 1}  # by distance: a faulty solver may move diagonally


class Explorer(NamedTuple):
    trace: Trace
    reader: Reader
    function: Function
    pair: Pair

    def position(self, call: int) -> Position | None:
        if self.trace.function(call) is not self.function:
            return None
        moment = self.trace.moments[self.trace.entered[call]]
        return picked(self.reader.arguments(moment, [at[0] for at in self.pair]), self.pair)


@dataclass(eq=False)
class _Sample:
    numbers: dict[Address, int]
    outer: "_Sample | None"  # the enclosing call of the same function
    read_before: tuple[int, ...]  # the last read before it began
    read_within: tuple[int, ...] = ()  # the first
    recursed: bool = False

    def at(self, pair: Pair) -> Position | None:
        return picked(self.numbers, pair)


def find_explorer(trace: Trace, maze: Maze) -> Explorer | None:
    recursion, reader = trace.recursion(), Reader(trace.heap)
    best, most = None, 0.0
    for function in recursion.group if recursion else ():
        calls = _sample(trace, reader, function)
        for pair in dict.fromkeys(pair for call in calls for pair in pairs_in(call.numbers)):
            score = _score(calls, pair, maze) / len(calls)
            if score > most and _searches(calls, pair, maze):
                best, most = Explorer(trace, reader, function, pair), score
    return best


def _sample(trace: Trace, reader: Reader, function: Function) -> list[_Sample]:
    samples: list[_Sample] = []
    nearest: dict[int, _Sample | None] = {}  # for each call, the one that it is or is inside
    last_read: tuple[int, ...] = ()
    for step in range(trace.begun + 1, trace.steps):
        kind, call = trace.kind(step), trace.running[step]
        if kind == journal.CALL:
            outer = nearest[call] = nearest.get(trace.parents[call])
            if trace.function(call) is function:
                if outer:
                    outer.recursed = True
                if len(samples) == SAMPLE:
                    break
                samples.append(_Sample(reader.arguments(trace.moments[step]), outer, last_read))
                nearest[call] = samples[-1]
        elif kind == journal.CELL and trace.operand(step) == journal.LOOK:
            last_read = indexes(trace, step)
            if sample := nearest.get(call):
                sample.read_within = sample.read_within or last_read
    return samples


def _score(calls: list[_Sample], pair: Pair, maze: Maze) -> int:
    moves = matches = plausible = 0
    for call in calls:
        if at := call.at(pair):
            before = call.outer.at(pair) if call.outer else None
            moves += _MOVE_SCORES.get(distance(before, at), 0) if before else 0
            matches += 2 if call.read_within in (at, at[:1]) else call.read_before == at
            plausible += call.recursed and bool(maze[at])
            plausible += 3 if call is calls[0] and at in (maze.start, *maze.goals) else 0
    return moves + matches + plausible if moves else 0


def _searches(calls: list[_Sample], pair: Pair, maze: Maze) -> bool:
    """A recursion that begins at the goal and reads nothing only rebuilds the path."""
    first = calls[0].at(pair)
    beside_start = first and distance(first, maze.start) == 1 and first not in maze.goals
    return first == maze.start or bool(beside_start) or any(call.read_within for call in calls)
