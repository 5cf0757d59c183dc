"""What a viewer can pick on the screen, and the times at which something happens to it."""

from collections.abc import Callable, Generator, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from mazeviz.engine.snapshot import Snapshot


class Pickable(StrEnum):
    """In the order in which Tab visits them, each with what its key is."""

    LINE = "line"  # its number
    FRAME = "frame"  # how many calls out from the innermost
    VARIABLE = "variable"  # its name
    CELL = "cell"  # its position
    OUTPUT = "output"  # a line's index
    TEXT = "text"  # what was typed, to be looked for


class Pick(NamedTuple):
    part: Pickable
    key: Any


class Story(NamedTuple):
    """Something to say, and where to go to see it."""

    text: str
    step: int | None = None
    line: int = 0  # as in a Lens


Lookup = Generator[Any, None, Story | None]  # it yields now and then, as a Seek does


class Thing(NamedTuple):
    """What a pick stands for. It stays the same thing while the viewer moves about."""

    about: Story  # told as it is picked
    never: str  # such as "Line 4 does not run", to be followed by "after this"
    nearest: Callable[[Snapshot, bool], Lookup]  # the next time, or the previous
    in_full: Iterable[str] | None = None  # its lines as they were then, to be read once


class Output(NamedTuple):
    """All that a program prints, of which some is still to come."""

    total: int  # lines
    printed: int  # those that have been begun
    line: Callable[[int], str]
    time: Callable[[int], tuple[int, int]]  # the step at which a line is printed, and the line
