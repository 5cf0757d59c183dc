"""Drawing events from a student's generator.

Python passes each event up through every `yield from`, which takes minutes on a deep maze. So a
`yield from` hands its generator to the driver, which keeps the callers on a stack of its own.
"""

import sys
from collections.abc import Callable, Generator
from functools import wraps
from inspect import GEN_CREATED, getgeneratorstate
from types import GeneratorType
from typing import Any, NamedTuple

from mazeviz.engine.events import ENQUEUE, KIND_NAMES
from mazeviz.homework import journal as entry
from mazeviz.homework.child import values
from mazeviz.homework.child.tracer import Tracer
from mazeviz.homework.protocol import How

EVENT_NAMES = KIND_NAMES[: ENQUEUE + 1]


class Handover(NamedTuple):
    generator: Any


class Driver:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._stack: list[Any] = []
        self._made: list[tuple[Any, int]] = []  # generators not yet seen to start, and their lines

    def decorate(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Remember the generators that a function makes, to notice one that is never run."""

        @wraps(function)
        def make(*args: Any, **kwargs: Any) -> Any:
            while self._made and getgeneratorstate(self._made[-1][0]) != GEN_CREATED:
                self._made.pop()
            self._made.append((function(*args, **kwargs), self._tracer.line))
            return self._made[-1][0]

        return make

    def unstarted(self) -> int | None:
        lines = (line for made, line in self._made if getgeneratorstate(made) == GEN_CREATED)
        return next(lines, None)

    def delegate(self, source: Any) -> Any:
        driven = self._stack and self._stack[-1].gi_frame is sys._getframe(1)
        fresh = isinstance(source, GeneratorType) and getgeneratorstate(source) == GEN_CREATED
        return _hand_over(source) if driven and fresh else source

    def run(self, search: Any) -> Any:
        """Note every event, and return what the search returns."""
        if not isinstance(search, GeneratorType):
            if self.unstarted():
                return None  # the missing `yield from` explains it
            self._fail("solve yields no events; to play a file that returns a path, use --code")
        self._push(search)
        answer, error = None, None
        while self._stack:
            top = self._stack[-1]
            try:
                item = top.throw(error) if error else top.send(answer)
            except StopIteration as returned:
                answer, error = returned.value, None
                self._pop(values.is_truthy(answer))
            except Exception as raised:
                answer, error = None, raised
                self._pop(entry.RAISED)
            else:
                answer = error = None
                if isinstance(item, Handover):
                    self._push(item.generator)
                else:
                    self._note_event(item)
        if error:
            raise error
        return answer

    def _push(self, generator: Any) -> None:
        self._stack.append(generator)
        self._tracer.check_depth(len(self._stack))
        self._tracer.note_call(generator.gi_frame)

    def _pop(self, result: int) -> None:
        self._stack.pop()
        self._tracer.note(entry.RETURN, result)

    def _note_event(self, item: Any) -> None:
        match item:
            case (str(name), cell) if name in EVENT_NAMES and (at := values.as_position(cell)):
                self._tracer.note(entry.YIELD, EVENT_NAMES.index(name), *at)
            case GeneratorType():
                self._fail("It yields a generator: write `yield from` here, not `yield`")
            case _:
                self._fail(
                    f"It yields {values.brief(item)}, but an event is like ('try', (row, col)), "
                    f"with one of {', '.join(EVENT_NAMES)}"
                )

    def _fail(self, message: str) -> None:
        self._tracer.stop(How.CRASHED, message)


def _hand_over(generator: Any) -> Generator[Handover, Any, Any]:
    return (yield Handover(generator))
