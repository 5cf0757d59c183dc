"""One call of a traced program at one time: its line, its variables, and what can be picked."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from mazeviz.engine.listing import Line
from mazeviz.engine.picks import Lookup, Story, Thing
from mazeviz.engine.snapshot import Snapshot
from mazeviz.text import count
from mazeviz.tracing import journal
from mazeviz.tracing.finding.calls import Query
from mazeviz.tracing.finding.changes import Watchpoint, changes, in_full, reach, visible
from mazeviz.tracing.finding.cursor import Hit, Hits, line_runs, moments_at
from mazeviz.tracing.output import Printed
from mazeviz.tracing.reading.decisions import Cursor
from mazeviz.tracing.show.lines import MOST_STOPS, TracedLines

Finder = Callable[[Cursor, bool], Hits]
BRIEF = 20  # characters, for a value beside the others
MOST_AS_ONE = 50
NO_VARIABLE = Story("No variable is drawn there")


class Clock(NamedTuple):
    """From the player's step and line to the trace's cursor, and back."""

    cursor: Callable[[int, int], Cursor]
    locate: Callable[[int, int], tuple[int, int]]


def _no_variable(at: Snapshot, forwards: bool) -> Lookup:
    yield None
    return NO_VARIABLE


class Inspection:
    def __init__(self, lines: TracedLines, at: Snapshot, clock: Clock) -> None:
        self._reading = lines.steps.reading
        self.trace = trace = lines.trace
        self.cursor, self._clock = lines.cursor(at.lens.line), clock
        self.call, (self.source, self.number) = lines.call(at.lens.line), lines.place(at.lens.line)
        for _ in range(at.lens.frame):
            _, _, self.source, self.number, _ = trace.step(trace.entered[self.call])
            self.call = trace.parents[self.call]

    @cached_property
    def _moment(self) -> int:
        return moments_at(self.trace, self.cursor).stop - 1

    @cached_property
    def _visible(self) -> dict[str, tuple[Watchpoint, int]]:
        return visible(self.trace, self.call, self.cursor)

    def active(self) -> Line:
        """Where no line is running, the function to keep in view is the recursive one."""
        function = self.trace.function(self.call) if self.number else self._reading.calls.function
        within = range(function.line, function.last_line + 1)
        fits = function.name and function.source == self.source
        fits = fits and (self.number in within or not self.number)
        return Line(self.number or None, within=within if fits else range(0))

    def variables(self) -> dict[str, str]:
        """The call's own come first, and the briefest of those."""
        shown = [
            (name, self.trace.heap.show(word, self._moment, BRIEF), point)
            for name, (point, word) in self._visible.items()
        ]
        shown.sort(key=lambda v: (v[2].holder != self.call or bool(v[2].keys), len(v[1]) > 8))
        return {name: text for name, text, _ in shown}

    def runs(self) -> dict[int, int] | None:
        log = self.trace.log
        if not (log.is_indexed and self.trace.ending):
            return None
        places = {divmod(-word, journal.LINES_A_SOURCE): times for word, times in log.runs.items()}
        ran = {line: times for (source, line), times in places.items() if source == self.source}
        return dict.fromkeys(self.trace.sources[self.source].lines, 0) | ran

    # Things.

    def _nearest(self, find: Finder, at: Snapshot, forwards: bool) -> Lookup:
        """Several points of the trace can be shown as one, and the one on show does not count."""
        now = at.step, at.lens.line
        cursor = self._clock.cursor(*now)
        for _ in range(MOST_AS_ONE):
            if not (hit := (yield from find(cursor, forwards))):
                return None
            if (time := self._clock.locate(*hit.cursor)) != now:
                return Story(hit.text, *time)
            cursor = hit.cursor
        return Story(f"It is past the first {MOST_STOPS:,} lines that run between two steps.")

    def _thing(
        self, about: str, never: str, find: Finder, full: Iterable[str] | None = None
    ) -> Thing:
        return Thing(Story(about), never, partial(self._nearest, find), full)

    def line(self, number: int) -> Thing:
        times = (self.runs() or {}).get(number)
        often = "" if times is None else f" runs {count(times, 'time')}" if times else " never runs"
        find = partial(line_runs, self.trace, journal.place(self.source, number))
        return self._thing(f"Line {number}{often}", f"Line {number} does not run", find)

    def variable(self, name: str, point: Watchpoint | None = None) -> Thing:
        heap, point = self.trace.heap, point or self._visible[name][0]
        _, word = reach(self.trace, point, self.cursor, self._moment)
        about = f"{name} = {heap.show(word, self._moment, 120)}" if word else f"{name} is not there"
        full = in_full(heap, name, word, self._moment) if word else None
        find = partial(changes, self.trace, point)
        return self._thing(about, f"{name} does not change", find, full)

    def cell(self, node: int, name: str, word: int, indexes: tuple[int, ...]) -> Thing:
        """Of a variable that a node sees, whose name may lead through fields."""
        named = visible(self.trace, node, self.cursor) if node else {}
        first, *fields = name.removeprefix("self.").split(".")
        if found := named.get(first) or named.get(f"self.{first}"):
            point = found[0]._replace(keys=(*found[0].keys, *fields))
        elif word >= journal.OBJECTS:
            point = Watchpoint(word, "")
        else:
            return Thing(NO_VARIABLE, "", _no_variable)
        is_keyed = self.trace.heap.shape(word) in (journal.SET, journal.MAP) and len(indexes) > 1
        keys = (indexes,) if is_keyed else indexes
        label = name + "".join(f"[{key}]" for key in keys)
        return self.variable(label, point._replace(keys=point.keys + keys))

    def frame(self, name: str) -> Thing:
        """It goes to the call's beginning and to its end."""
        trace = self.trace

        def find(cursor: Cursor, forwards: bool) -> Hits:
            yield None
            end = Cursor(trace.left[self.call] if forwards else trace.entered[self.call])
            return Hit(end) if (end > cursor if forwards else end < cursor) else None

        own = (in_full(trace.heap, n, word, self._moment) for n, (_, word) in self._visible.items())
        about = f"{name} is at line {self.number}"
        return self._thing(about, f"{name} does not begin or end", find, chain.from_iterable(own))

    def text(self, typed: str, printed: Printed) -> Thing:
        def find(cursor: Cursor, forwards: bool) -> Hits:
            edge = cursor.step + (not forwards and cursor.entries > 0)
            line = printed.matching(typed, edge, forwards)
            ahead = range(edge + 1, line or self.trace.steps + 1)
            steps = ahead if forwards else range(edge - 1, line or 0, -1)
            call = yield from Query(self._reading, typed).find(steps)
            return call or (Hit(Cursor(line)) if line else None)

        return self._thing("", f"No call, result or output matches {typed}", find)
