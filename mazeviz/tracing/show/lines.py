"""The lines that run between one step of a traced search and the next."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from mazeviz.engine.listing import Line
from mazeviz.tracing import journal
from mazeviz.tracing.journal import LINES_A_SOURCE
from mazeviz.tracing.reading import decisions
from mazeviz.tracing.reading.calls import RECEIVERS
from mazeviz.tracing.reading.decisions import Cursor
from mazeviz.tracing.show.reasons import reason
from mazeviz.tracing.show.sentences import Sentences
from mazeviz.tracing.trace import ENDING, LEAVING

MOST_STOPS = 500_000  # between two steps


class TracedLines(Sequence[Line]):
    """A step's own line, and then a stop at each line, test, assignment, call and return.

    A line has no stop of its own where one of the others comes straight after it.
    """

    def __init__(self, sentences: Sentences, step: int) -> None:
        self.sentences, self.steps, self.trace = sentences, sentences.steps, sentences.trace
        self.step, self.first = step, self.steps.cursor(step)

    @cached_property
    def _stops(self) -> tuple["array[int]", "array[int]"]:
        """The fields of each one's Cursor."""
        trace, first = self.trace, self.first
        is_last = self.step + 1 == len(self.steps.origins)
        end = first if is_last else self.steps.cursor(self.step + 1)
        steps, entries, line = array("i", [first.step]), array("i", [first.entries]), 0

        def stop(cursor: Cursor, place: int, is_line: bool = False) -> None:
            nonlocal line
            if line and line == place and not is_line:
                steps.pop(), entries.pop()
            line = place if is_line else 0
            if cursor < end:
                steps.append(cursor.step)
                entries.append(cursor.entries)

        for step in range(first.step, end.step + 1):
            if step > first.step:
                stop(Cursor(step), trace.places[step] if trace.kind(step) != journal.CALL else 0)
            running = self._resumed(step)
            for at, (_, word, _) in enumerate(
                trace.entries(step + 1) if Cursor(step) < end else (), 1
            ):
                running = word if word < 0 else running
                if len(steps) > MOST_STOPS or (step, at) > end:
                    return steps, entries
                if (step, at) > first and word < 0:
                    stop(Cursor(step, at), word, is_line=True)
                elif (step, at) > first and decisions.is_test(word):
                    test = decisions.decision(trace, word, first).test
                    stop(Cursor(step, at), -journal.place(test.source, test.line))
                elif (step, at) > first and self._name(word):
                    stop(Cursor(step, at), running)
                    line = running  # what it sets next, or its step, shares this stop
        return steps, entries

    def __len__(self) -> int:
        return len(self._stops[0])

    def cursor(self, index: int) -> Cursor:
        return Cursor(self._stops[0][index], self._stops[1][index]) if index else self.first

    def index_of(self, cursor: Cursor) -> int:
        """The first stop at or after a point, or the number of stops if there is none."""
        before = cursor.step, cursor.entries - 1
        return bisect_right(range(len(self)), before, key=self.cursor)

    def _resumed(self, step: int) -> int:
        """The line that goes on just after a step of the trace."""
        trace = self.trace
        call = trace.acting(step)
        return trace.places[trace.entered[call] if trace.kind(step) in LEAVING else step]

    def _name(self, word: int) -> str:
        """Of the variable that an entry sets, if it is the program's own."""
        is_local = word > 0 and word % journal.KINDS == journal.LOCAL
        name = self.trace.heap.text(word // journal.KINDS) if is_local else ""
        return "" if name.startswith(("#", "$")) else name

    def _word(self, cursor: Cursor) -> int:
        return decisions.entries_to(self.trace, cursor)[-1][1]

    def place(self, index: int) -> tuple[int, int]:
        """A source, and a line of it or 0."""
        trace, cursor = self.trace, self.cursor(index)
        if not index and self.steps.is_before_call(self.step):
            return divmod(-trace.places[cursor.step + 1], LINES_A_SOURCE)
        if cursor.entries:
            word = self._word(cursor)
            if self._name(word):
                earlier = (word for _, word, _ in reversed(decisions.entries_to(trace, cursor)))
                word = next((word for word in earlier if word < 0), self._resumed(cursor.step))
            return (
                divmod(-word, LINES_A_SOURCE)
                if word < 0
                else decisions.decision(trace, word, cursor).test[:2]
            )
        kind, call, source, line, _ = trace.step(cursor.step)
        if kind == journal.CALL:
            return trace.function(call).source, trace.function(call).line
        return source, 0 if kind == ENDING and trace.ending and not trace.ending.line else line

    def call(self, index: int) -> int:
        """The one whose line it is."""
        trace, (step, entries) = self.trace, self.cursor(index)
        is_after = entries or (not index and self.steps.is_before_call(self.step))
        return trace.running[step] if is_after else trace.acting(step)

    def __getitem__(self, index: Any) -> Any:
        trace, cursor = self.trace, self.cursor(index)
        source, number = self.place(index)
        shown = {
            name: trace.show(word, cursor.step, 20)
            for name, word in decisions.locals_at(trace, self.call(index), cursor).items()
            if name not in RECEIVERS and not name.startswith("$")
        }
        briefest = sorted(shown, key=lambda name: len(shown[name]) > 8)
        variables = "  ".join(f"{name}={shown[name]}" for name in briefest)
        if not index:
            sentence = ""
        elif not cursor.entries:
            sentence = self.sentences.of_trace_step(cursor.step)
        elif not decisions.is_test(word := self._word(cursor)):
            name, text = self._name(word), decisions.source_line(trace, source, number)
            is_news = name in shown and f"{name} = {shown[name]}" not in text
            sentence = f"Line {number}: {text}" + (f"  →  {name}={shown[name]}" if is_news else "")
        else:
            decided = decisions.decision(trace, word, cursor)
            sentence = f"Line {number}: {reason(self.steps.reading, decided)}"
        return Line(number or None, sentence, variables)
