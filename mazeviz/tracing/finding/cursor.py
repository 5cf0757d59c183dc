"""Where a cursor is among the moments of a trace, and the lines that run beyond it."""

from collections.abc import Generator, Iterator
from typing import NamedTuple

from mazeviz.tracing.reading.decisions import Cursor
from mazeviz.tracing.trace import Trace


class Hit(NamedTuple):
    cursor: Cursor
    text: str = ""


Hits = Generator[None, None, Hit | None]


def cursor_at(trace: Trace, moment: int) -> Cursor:
    step = trace.step_at(moment)
    return Cursor(step, trace.log.count(trace.moments[step], moment))


def moments_at(trace: Trace, cursor: Cursor) -> range:
    """Those that come after the cursor's own step or entry, and before the next."""
    step, entries = cursor
    after = trace.moments[step]
    until = trace.moments[step + 1] if step < trace.steps else len(trace.heap.words)
    own, following = (n and trace.log.entry(after, until, n) for n in (entries, entries + 1))
    return range(own[0] if own else after, following[0] if following else until)


def entries_beyond(
    trace: Trace, word: int, batches: list[int], cursor: Cursor, forwards: bool
) -> Iterator[tuple[Cursor, int] | None]:
    """Each entry of some batches that has a word, with its value, the nearest first."""
    log, now = trace.log, moments_at(trace, cursor)
    for batch in log.beyond(batches, now.start - 1, now.stop, forwards):
        for index, (moment, _, value) in log.find(word, batch)[:: 1 if forwards else -1]:
            step = trace.step_at(moment - 1)
            if moment >= now.start if forwards else moment <= now.stop:
                found = Cursor(step, log.count_to(trace.moments[step], batch, index))
                yield (found, value) if (found > cursor if forwards else found < cursor) else None
        yield None


def line_runs(trace: Trace, place: int, cursor: Cursor, forwards: bool) -> Hits:
    batches = trace.log.batches_of_line(-place)
    for found in entries_beyond(trace, -place, batches, cursor, forwards):
        if found:
            return Hit(found[0])
        yield None
    return None


def nearest(forwards: bool, *hits: Hit | None) -> Hit | None:
    return (min if forwards else max)(filter(None, hits), default=None)
