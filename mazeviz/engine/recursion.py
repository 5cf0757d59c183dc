"""Recursion without a depth limit.

A recursive generator writes `found = yield explore(near)` where a function would write
`found = explore(near)`. `yield from` would do too, but it passes each event up through every
caller, and Python allows only a thousand of those.
"""

from collections.abc import Generator
from typing import Any

from mazeviz.engine.events import REST, Choice, Event, Events

Recursive = Generator["Event | Recursive", Any, bool]
DEEP = 20_000


def recurse(call: Recursive, path: list[Choice] | None = None) -> Events:
    """Run a call and all that it makes, on a stack of our own. Return the `path` they leave."""
    callers: list[Recursive] = []
    answer = None
    while True:
        try:
            item = call.send(answer)
            while isinstance(item, tuple):
                yield item
                item = next(call)
        except StopIteration as returned:
            if not callers:
                return path
            call, answer = callers.pop(), returned.value
            if answer and len(callers) > DEEP:
                yield REST, 0  # or a million returns in a row would freeze the screen
        else:
            callers.append(call)
            call, answer = item, None
