"""Deciding what each step of a recursion is, and what it shows."""

from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache

from mazeviz.drawing.picture import Position
from mazeviz.drawing.picture import State as Look
from mazeviz.engine.events import FOUND, RECORD, UNDO, WRITE, Event
from mazeviz.tracing.journal import CALL, KINDS, OBJECTS, RAISE, RESUME, RETURN, YIELD
from mazeviz.tracing.show.labels import Labels
from mazeviz.tracing.show.narrator import Narrator
from mazeviz.tracing.show.plot import Plot
from mazeviz.tracing.show.positions import Positions
from mazeviz.tracing.show.state import Variables
from mazeviz.tracing.show.views import Shown, views_of
from mazeviz.tracing.trace import CHANGES, ENDING

FURTHEST_STORY = 100_000  # steps
FURTHEST_RESUME = 2000
RECENT = 60  # steps in which a change stays marked
_OTHER = WRITE, 0


class Director:
    def __init__(self, plot: Plot) -> None:
        self.plot, self.trace = plot, plot.trace
        self.narrator = Narrator(self.trace, plot)
        self.state = Variables(plot)
        self.positions = Positions(self.state)
        self.views = views_of(self.state, self.positions)
        self._roots = array("i", [self.trace.entered[plot.first]])  # steps at which searches begin
        self._successes = array("i")  # and at which a node is the first to return true
        self._deeds = array("i")  # or prints or stores a result
        self.revivals = array("i")  # or a generator that was set aside goes on
        self._beginning = lru_cache(maxsize=8)(self._read_beginning)
        self.labels = Labels(self.positions, self.narrator, self._words_at)

    def events(self) -> Callable[[range], Iterator[Event]]:
        """A function that gives the events of each stretch of steps in turn.

        A node is recorded and undone. It stands out if it prints, stores a result, or returns
        true without having been told so by a call below it. A generator that is set aside while
        other nodes come or go is undone, and is recorded again if it goes on.
        """
        trace, plot, heads = self.trace, self.plot, self.plot.heads
        words, moments, running = trace.heap.words, trace.moments, trace.running
        first, nodes = trace.entered[plot.first], [0]  # those that are open
        outstanding, told, aside = set[int](), set[int](), set[int]()

        def events(steps: range) -> Iterator[Event]:
            for step in steps:
                word = words[moments[step]]
                kind, node = word % KINDS, nodes[-1]
                if word in heads and step >= first:
                    if not node:
                        _add(self._roots, step)
                    nodes.append(running[step])
                    yield RECORD, nodes[-1]
                elif kind == RESUME and running[step] in aside:
                    _add(self.revivals, step)
                    aside.remove(running[step])
                    nodes.append(running[step])
                    yield RECORD, nodes[-1]
                elif kind == YIELD and running[step - 1] == node and self._is_set_aside(step):
                    aside.add(node)
                    yield UNDO, nodes.pop()
                    yield from [(FOUND, [node])] if plot.deed(step) else []
                elif kind in (RETURN, RAISE) and running[step - 1] == node:
                    yield UNDO, nodes.pop()
                    if plot.succeeds(node):
                        if node not in told:
                            _add(self._successes, step)
                            yield from [] if node in outstanding else [(FOUND, [node])]
                        told.add(nodes[-1])
                    told.discard(node)
                    outstanding.discard(node)
                else:
                    yield _OTHER
                    if kind > RAISE and node and node not in outstanding and plot.deed(step):
                        outstanding.add(node)
                        _add(self._deeds, step)
                        yield FOUND, [node]

        return events

    def _is_set_aside(self, step: int) -> bool:
        """Whether the generator that yields here is still waiting when the tree next changes."""
        trace, generator = self.trace, self.trace.running[step - 1]
        above = set(trace.ancestry(generator))
        for later in range(step + 1, min(step + FURTHEST_RESUME, trace.steps + 1)):
            kind = trace.kind(later)
            if trace.running[later] == generator:
                return False
            if kind in (CALL, RETURN, RAISE, RESUME):
                call = trace.acting(later)
                if self.plot.is_node(call) and not (kind == RESUME and call in above):
                    return True
            elif kind == ENDING:
                return True
        return False

    def scene(self, step: int) -> Shown:
        """Before a search, it shows the search's beginning; after one, what it has left."""
        trace, call = self.trace, self.trace.acting(step)
        start = self._start(step)
        then = self._beginning(start)
        if step < start:
            return Shown(then, then, [], [], 0, {})
        node, moment = self.plot.node_of(call), trace.moments[step]
        words = self.state.values(node, moment) if node else self._words_at(step)
        recent = range(step, max(start, step - RECENT), -1)
        changes = [
            trace.heap.change(trace.moments[at]) for at in recent if trace.kind(at) in CHANGES
        ]
        now = {name: (word, moment) for name, word in words.items()}
        if not self.positions.trail:
            return Shown(now, then, changes, [], 0, self._test(step, call))
        tip = self._success(step, start) or node
        calls = [each for each in trace.ancestry(tip) if self.plot.is_main(each)]
        path = [(each, at) for each in calls if (at := self.positions.of(each))]
        deed = bisect_right(self._deeds, step)
        if node and deed and self.plot.node_of(trace.running[self._deeds[deed - 1]]) == node:
            return Shown(now, then, changes, [at for _, at in path], 0, {})
        open_calls = sum(not self._has_succeeded(each, step) for each, _ in path)
        return Shown(now, then, changes, [at for _, at in path], open_calls, self._test(step, call))

    def cells(self, step: int, name: str) -> Iterator[tuple[int, Position | None]]:
        """From the beginning of a step's search: each cell of a board that is called or changed."""
        trace, start = self.trace, self._start(step)
        found = self._beginning(start).get(name)
        grid = self.state.reader.grid(*found) if found else None
        for later in range(start, min(start + FURTHEST_STORY, trace.steps)):
            if trace.kind(later) == CALL and self.plot.is_main(trace.running[later]):
                yield later, self.positions.of(trace.running[later])
            elif grid and (change := trace.change(later)):
                yield later, grid.changed_by(change)

    def _start(self, step: int) -> int:
        return self._roots[max(bisect_right(self._roots, step) - 1, 0)]

    def _words_at(self, step: int) -> dict[str, int]:
        """The variables, as they were bound when that step's search began."""
        return {name: word for name, (word, _) in self._beginning(self._start(step)).items()}

    def _read_beginning(self, start: int) -> dict[str, tuple[int, int]]:
        """Searches that share an object share its beginning."""
        trace, found = self.trace, {}
        for name, word in self.state.values(trace.running[start], trace.moments[start]).items():
            born = trace.step_at(trace.heap.born(word)) if word >= OBJECTS else 0
            found[name] = word, trace.moments[self._roots[bisect_right(self._roots, born)]]
        return found

    def _has_succeeded(self, node: int, step: int) -> bool:
        left = self.trace.left[node]
        return 0 < left <= step and self.plot.succeeds(node)

    def _success(self, step: int, start: int) -> int | None:
        """The node whose success is being passed up, if that is all that has happened since."""
        trace, index = self.trace, bisect_right(self._successes, step)
        if not index or self._successes[index - 1] < start:
            return None
        tip = trace.running[self._successes[index - 1] - 1]
        above = [call for call in trace.ancestry(tip) if self.plot.is_node(call)]
        ended = [call for call in above if 0 < trace.left[call] <= step]
        running = self.plot.node_of(trace.running[step])
        passed_on = all(self._has_succeeded(call, step) for call in ended)
        return tip if passed_on and (not running or running in above) else None

    def _test(self, step: int, call: int) -> dict[Position, Look]:
        """A helper that is given a position looks at that cell."""
        trace = self.trace
        while call and not self.plot.is_main(call):
            if trace.function(call) in self.positions.tests and (
                position := self.positions.of(call)
            ):
                refuses = trace.left[call] == step and self.plot.truth(trace.result(call)) is False
                return {position: Look.REJECTED if refuses else Look.TRYING}
            call = trace.parents[call]
        return {}


def _add(steps: "array[int]", step: int) -> None:
    """Unless an earlier pass over the events has."""
    if not steps or step > steps[-1]:
        steps.append(step)
