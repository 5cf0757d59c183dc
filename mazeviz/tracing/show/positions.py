"""Where calls stand on a board. Arguments are a position only if what happens bears that out."""

from bisect import bisect_right
from functools import lru_cache

from mazeviz.drawing.picture import Position
from mazeviz.tracing.journal import Function
from mazeviz.tracing.show.grids import Address, pairs_in
from mazeviz.tracing.show.state import State

Pair = tuple[Address, Address]  # of the row and of the column
Trail = dict[int, Position]  # by call

MOST_CALLS = 300  # of one function, to judge by
CONVINCING = 0.6


class Positions:
    def __init__(self, state: State) -> None:
        self.state, self.plot, self.trace = state, state.plot, state.trace
        self.of = lru_cache(maxsize=250_000)(self._of)
        self.trail: Trail = {}  # the recursive function's, in the sample
        self._pairs: dict[Function, Pair] = {}
        self._evidence = {step: cell for step, (_, cell) in state.writes.items()}
        functions = [self.plot.function, *map(self.trace.function, self.plot.calls)]
        for function in dict.fromkeys(functions) if state.boards else ():
            self._find(function)
        self.walks = _are_steps(self._moves(self.trail))
        helpers = (call for call in self.plot.calls if not self.plot.is_node(call))
        answering = (c for c in helpers if self.plot.truth(self.trace.result(c)) is not None)
        # The helpers that are given a position, and answer true or false.
        self.tests = set(map(self.trace.function, answering)) & self._pairs.keys()

    def _of(self, call: int) -> Position | None:
        pair = self._pairs.get(self.trace.function(call))
        return _picked(self._numbers(call), pair) if pair else None

    def _numbers(self, call: int) -> dict[Address, int]:
        moment = self.trace.moments[self.trace.entered[call]]
        return {
            (index, *rest): number
            for index, word in enumerate(self.trace.heap.values(moment))
            for rest, number in self.state.reader.numbers(word, moment).items()
        }

    def _find(self, function: Function) -> None:
        numbers = {call: self._numbers(call) for call in self.plot.calls_of(function)[:MOST_CALLS]}
        pairs = dict.fromkeys(pair for found in numbers.values() for pair in pairs_in(found))
        trails = {
            pair: {call: at for call, found in numbers.items() if (at := _picked(found, pair))}
            for pair in pairs
        }
        scores = {pair: self._support(trail) for pair, trail in trails.items()}
        if function == self.plot.function and not any(scores.values()):
            scores = {pair: self._plausibility(trail) for pair, trail in trails.items()}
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

    def _plausibility(self, trail: Trail) -> float:
        """With no writes to go by: calls that move a cell at a time, over one kind of ground."""
        ground, moves = self.trodden(trail, 0), self._moves(trail)
        both_ways = any(down for down, _ in moves) and any(across for _, across in moves)
        return (
            1 / len(ground)
            if ground and both_ways and "" not in ground and _are_steps(moves)
            else 0
        )

    def trodden(self, trail: Trail, board: int) -> set[str]:
        """What a board first held, where calls stood that went deeper."""
        grid = self.state.first_grid(self.state.boards[board])
        return {grid.at(at) for call, at in trail.items() if self.plot.children.get(call)}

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


def _picked(numbers: dict[Address, int], pair: Pair) -> Position | None:
    row, col = pair
    return (numbers[row], numbers[col]) if row in numbers and col in numbers else None
