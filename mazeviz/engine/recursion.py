"""Recursion without a depth limit.

A recursive generator writes `found = yield explore(near)` where a function would write
`found = explore(near)`. `yield from` would do too, but it passes each event up through every
caller, and Python allows only a thousand of those.
"""

from collections.abc import Generator
from itertools import repeat
from typing import Any, Never

from mazeviz.engine.events import Choice, Event, Events

Recursive = Generator["Event | Recursive", Any, bool]


def recurse(call: Recursive, path: list[Choice] | None = None) -> Events:
    """Run a call and all that it makes, on a stack of our own. Return the `path` they leave."""
    return RecursiveEvents(call, path)


class RecursiveEvents(Generator[Event, None, list[Choice] | None]):
    """A generator that can also give many events at once, which is quicker."""

    def __init__(self, call: Recursive, path: list[Choice] | None) -> None:
        self._call, self._callers, self._path = call, list[Recursive](), path
        self._answer: bool | None = None  # of the call that has just returned
        self._waiting: list[Event] = []

    def draw(self, wanted: int, kinds: list[int], choices: list[Any]) -> None:
        """Give about so many events. It gives up after as many returns, so as never to freeze."""
        callers, call, answer = self._callers, self._call, self._answer
        for _ in repeat(None, wanted):
            try:
                item = call.send(answer)
                while isinstance(item, tuple):
                    kind, choice = item
                    kinds.append(kind)
                    choices.append(choice)
                    item = next(call)
            except StopIteration as returned:
                if not callers:
                    self._call = call
                    raise StopIteration(self._path) from None
                call, answer = callers.pop(), returned.value
            else:
                callers.append(call)
                call, answer = item, None
            if len(kinds) >= wanted:
                break
        self._call, self._answer = call, answer

    def send(self, value: None) -> Event:
        while not self._waiting:
            kinds, choices = list[int](), list[Any]()
            try:
                self.draw(1, kinds, choices)
            except StopIteration:
                if not kinds:  # or else the next draw will end it again
                    raise
            self._waiting += zip(kinds, choices, strict=True)
        return self._waiting.pop(0)

    def throw(self, error: Any, *details: Any) -> Never:
        raise error
