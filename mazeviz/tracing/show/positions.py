"""Where calls stand on a board. Arguments are a position only if what happens bears that out."""

import re
from bisect import bisect_right
from collections import Counter
from functools import lru_cache

from mazeviz.drawing.picture import Position
from mazeviz.tracing.journal import Function
from mazeviz.tracing.show.grids import Address, Pair, pairs_in, picked
from mazeviz.tracing.show.state import Variables

Trail = dict[int, Position]  # by call

MOST_CALLS = 300  # of one function, to judge by
CONVINCING = 0.6
_AXES = re.compile(r"(.*)(row|r|x|i)(.*) \1(column|col|c|y|j)\3", re.IGNORECASE)


class Positions:
    def __init__(self, state: Variables) -> None:
        self.state, self.plot, self.trace = state, state.plot, state.trace
        self.of = lru_cache(maxsize=250_000)(self._of)
        self.trail: Trail = {}  # the recursive function's, in the sample
        self._pairs: dict[Function, Pair] = {}
        self._evidence = {step: cell for step, (_, cell) in state.writes.items()}
        functions = [self.plot.function, *map(self.trace.function, self.plot.calls)]
        for function in dict.fromkeys(functions):
            self._find(function)
        self.walks = _are_steps(self._moves(self.trail))
        self.reached = [at for call, at in self.trail.items() if self.plot.children.get(call)]
        self.reached += [cell for _, cell in state.writes.values()]
        helpers = (call for call in self.plot.calls if not self.plot.is_node(call))
        answering = (c for c in helpers if self.plot.truth(self.trace.result(c)) is not None)
        # The helpers that are given a position, and answer true or false.
        self.tests = set(map(self.trace.function, answering)) & self._pairs.keys()

    def _of(self, call: int) -> Position | None:
        pair = self._pairs.get(self.trace.function(call))
        return picked(self._numbers(call), pair) if pair else None

    def _numbers(self, call: int) -> dict[Address, int]:
        return self.state.reader.arguments(self.trace.moments[self.trace.entered[call]])

    def _find(self, function: Function) -> None:
        numbers = {call: self._numbers(call) for call in self.plot.calls_of(function)[:MOST_CALLS]}
        pairs = dict.fromkeys(pair for found in numbers.values() for pair in pairs_in(found))
        trails = {
            pair: {call: at for call, found in numbers.items() if (at := picked(found, pair))}
            for pair in pairs
        }
        scores = {pair: self._support(trail) for pair, trail in trails.items()}
        if function == self.plot.function and not any(scores.values()):
            scores = {pair: self._plausibility(pair, trail) for pair, trail in trails.items()}
        if any(scores.values()):
            self._pairs[function] = best = max(scores, key=scores.__getitem__)
            if function == self.plot.function:
                self.trail = trails[best]
                self._evidence |= {self.trace.entered[c]: at for c, at in self.trail.items()}

    def _support(self, trail: Trail) -> float:
        """Of the cells that are written just before or after these calls, the share they name."""
        steps = sorted(self._evidence)
        near, named = set(), set()
        for call, position in trail.items():
            after = bisect_right(steps, self.trace.entered[call])
            cells = {self._evidence[step] for step in steps[max(after - 1, 0) : after + 1]}
            near |= cells
            named |= cells & {position}
        return len(named) / len(near) if len(named) > max(1, len(near) * CONVINCING) else 0

    def _plausibility(self, pair: Pair, trail: Trail) -> float:
        """With no writes to go by: calls that move a cell at a time, over one kind of ground.

        With no board at all, the two arguments must also be named like a row and a column.
        """
        moves = self._moves(trail)
        if not (_are_steps(moves) and {(0, 1), (1, 0)} <= moves):
            return 0
        if not self.state.boards:
            names = (self.plot.function.parameters[address[0]] for address in pair)
            return bool(_AXES.fullmatch(" ".join(names)))
        grounds = [self.trodden(trail, board.name) for board in self.state.boards]
        return 0 if "" in grounds[0] else 1 / max(sum(map(len, grounds)), 1)

    def trodden(self, trail: Trail, board: str) -> Counter[str]:
        """What a board held as their search began, where calls stood that went deeper."""
        plot, held = self.plot, Counter[str]()
        for call in filter(plot.children.get, trail):
            grid = self.state.first_grid(board, plot.root(call))
            held[grid.at(trail[call]) if grid else ""] += 1
        return held

    def _moves(self, trail: Trail) -> set[Position]:
        """How far, down and across, each call is from the one that led to it."""
        moves = set()
        for call, (row, col) in trail.items():
            caller = self.plot.above(call)
            while caller and caller not in trail:
                caller = self.plot.above(caller)
            if caller:
                moves.add((abs(row - trail[caller][0]), abs(col - trail[caller][1])))
        return moves


def _are_steps(moves: set[Position]) -> bool:
    return set(map(max, moves)) == {1}
