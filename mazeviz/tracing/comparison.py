"""The runs of a program before and after an edit: where they part, and how each comes out."""

import ast
from contextlib import suppress
from itertools import islice
from math import inf
from operator import ne
from time import monotonic

from mazeviz.engine.result import solve
from mazeviz.text import count, shortened
from mazeviz.tracing.difference import differences
from mazeviz.tracing.journal import TYPED, How
from mazeviz.tracing.maze.replay import Replay
from mazeviz.tracing.show.search import TracedSearch
from mazeviz.tracing.show.sentences import fault
from mazeviz.tracing.trace import Trace

Traced = TracedSearch | Replay

STOPPED = How.ENDLESS, How.TOO_SLOW
STEPS_AT_ONCE = 1000
LONGEST_WAIT = 3  # seconds for the old run to end, once the runs have parted
WIDEST_VALUE, WIDEST_OUTCOME = 32, 62


class Comparison:
    """Either program may still be running, so it is worked out a few milliseconds at a time."""

    def __init__(self, old: Traced, new: Traced) -> None:
        self.old, self.new = old, new
        self.parting: int | None = None  # the first step of the traces that differs
        self._differences = differences(old.trace, new.trace)
        self._agreed = 0  # steps
        self._deadline = inf
        self._typed = old.trace.output_after(0, TYPED)  # the new run is given the same input

    @property
    def done(self) -> bool:
        old, new = self.old.trace, self.new.trace
        if self.parting is None:
            return new.ending is not None and self._agreed > new.steps
        return bool(new.ending and (old.ending or monotonic() > self._deadline))

    def work(self) -> None:
        old, new = self.old, self.new
        if isinstance(old, TracedSearch) and not old.settled and monotonic() < self._deadline:
            old.read_on()
        if isinstance(new, TracedSearch):
            if new.run.waiting and self._typed:
                new.answer(self._typed)
                self._typed = ""
            new.read_on()
        if self.parting is None:
            known = min(old.trace.steps, new.trace.steps) + 1 - self._agreed
            for differs in islice(self._differences, min(known, STEPS_AT_ONCE)):
                if differs:
                    self.parting, self._deadline = self._agreed, monotonic() + LONGEST_WAIT
                    break
                self._agreed += 1

    def sentence(self) -> str:
        where = "The runs agree so far." if self.parting is None else "The runs part here."
        if not self.new.trace.ending:
            return f"{where} It is still running; Esc stops it."
        if self.parting is None:
            return f"Nothing changes: {_outcome(self.new, self.old)}." if self.done else where
        old, new = self.old.trace, self.new.trace
        if old.ending and old.ending.how in STOPPED and self.parting == min(old.steps, new.steps):
            return "The runs agree up to here, where one of them was stopped."
        now, before = _outcome(self.new, self.old), _outcome(self.old, self.new)
        if now == before:
            return f"{where} The outcome is the same: {now}."
        return f"{where} Now: {now}. Before: {before}."


def _outcome(search: Traced, other: Traced) -> str:
    trace, ending = search.trace, search.trace.ending
    if not ending:
        return "it runs for a long time"
    if isinstance(search, Replay):
        return shortened(search.sentence(solve(search).end), WIDEST_OUTCOME)
    if ending.how is not How.FINISHED:
        return shortened(fault(trace), WIDEST_OUTCOME)
    recursion = trace.recursion()
    calls = f", in {count(recursion.calls, 'call')}" if recursion else ""
    if ending.value is None:
        return f"it prints {_printed(trace, other.trace)}{calls}"
    theirs = other.trace.ending.value if other.trace.ending else None
    return f"it returns {_apart(repr(ending.value), repr(theirs))}{calls}"


def _printed(trace: Trace, other: Trace) -> str:
    """How many lines or, if that does not tell the two apart, the first one that differs."""
    lines, theirs = trace.output.splitlines(), other.output.splitlines()
    differing = [pair for pair in zip(lines, theirs, strict=False) if pair[0] != pair[1]]
    if len(lines) == len(theirs) > 1 and differing:
        return f"{_apart(*differing[0])} among others"
    if len(lines) == 1:
        return _apart(lines[0], theirs[0] if theirs else "")
    return count(len(lines), "line") if lines else "nothing"


def _apart(text: str, other: str) -> str:
    """Briefly, but so that it does not read like the other text."""
    if len(text) <= WIDEST_VALUE:
        return text
    if (length := _length(text)) and length != _length(other):
        return f"a list of {length:,}"
    first = next((at for at, differs in enumerate(map(ne, text, other)) if differs), 0)
    skipped = max(0, first - WIDEST_VALUE // 3)
    return shortened("…" * bool(skipped) + text[skipped:], WIDEST_VALUE)


def _length(text: str) -> int | None:
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        if text.startswith("[") and len(text) < 100_000:
            return len(ast.literal_eval(text))
    return None
