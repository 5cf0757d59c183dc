"""What a program printed, as lines, each of which knows the step that printed it."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

from mazeviz.engine.picks import Output
from mazeviz.tracing.journal import TYPED
from mazeviz.tracing.trace import Trace

_ESCAPES = re.compile(rb"\x1b\[[0-9;?]*[A-Za-z]|\r(?=\n)")  # colours and cursor moves


class Printed:
    """Input is left out, unless it is `typed` or ends the line of a prompt."""

    def __init__(self, trace: Trace, typed: bool = False) -> None:
        self.trace, self._typed = trace, typed
        self.text = bytearray()
        self._ends = array("i", [0])  # in the text, after so many prints
        self._starts = array("i", [0])  # of each line

    def _end(self, step: int) -> int:
        """How much of the text there is by a step."""
        trace, text, known = self.trace, self.text, len(self.text)
        for later in trace.prints[len(self._ends) - 1 :]:
            if trace.operand(later) != TYPED or self._typed or text[-1:] not in b"\n":
                text += _ESCAPES.sub(b"", trace.printed_at(later))
            self._ends.append(len(text))
        self._starts.extend(found.end() for found in re.compile(b"\n").finditer(text, known))
        return self._ends[bisect_right(trace.prints, step)]

    def begun(self, step: int) -> int:
        """How many lines there are by a step."""
        end = self._end(step)
        return bisect_left(self._starts, end)

    def _span(self, index: int) -> tuple[int, int]:
        is_ended = index + 1 < len(self._starts)
        return self._starts[index], self._starts[index + 1] - 1 if is_ended else len(self.text)

    def line(self, index: int, step: int) -> str:
        """As far as it has got by a step; one that is yet to begin is given whole."""
        so_far, (start, end) = self._end(step), self._span(index)
        text = self.text[start : min(end, so_far) if start < so_far else end]
        return text.decode(errors="replace").expandtabs()

    def last(self, step: int, most: int) -> list[str]:
        return [self.line(index, step) for index in range(self.begun(step))[-most:]]

    def output(self, step: int, locate: Callable[[int], tuple[int, int]]) -> Output | None:
        """`locate` gives the player's step and line for one of the trace."""
        total, line = self.begun(self.trace.steps), partial(self.line, step=step)
        output = Output(total, self.begun(step), line, lambda index: locate(self.step_of(index)))
        return output if total else None

    def step_of(self, index: int) -> int:
        """The step that prints the last character of a line."""
        start, end = self._span(index)
        return self.trace.prints[bisect_right(self._ends, max(start, end - 1)) - 1]

    def matching(self, text: str, step: int, forwards: bool) -> int | None:
        """The nearest step beyond one that completes a line with some text in it."""
        lines = range(self.begun(self.trace.steps))
        index = (bisect_right if forwards else bisect_left)(lines, step, key=self.step_of)
        edge = self._starts[index] if index < len(self._starts) else len(self.text)
        whole, wanted = self.text.lower(), text.encode(errors="replace").lower()
        found = whole.find(wanted, edge) if forwards else whole.rfind(wanted, 0, edge)
        return self.step_of(bisect_right(self._starts, found) - 1) if found >= 0 else None
