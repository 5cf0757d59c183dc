"""What a search can say. One event is one step."""

from collections.abc import Generator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

Choice = int  # what an event is about: a maze's cell, a queen's square, a program's call

# Plain numbers rather than an enum: millions are yielded a second, and each is logged in a byte.
TRY = 0  # look at a choice
RECORD = 1  # make it, or take it from the frontier
UNDO = 2  # take back the latest choice that still stands
ENQUEUE = 3  # a choice joins the frontier
WRITE = 4  # any other change. A search may number more kinds of its own from here up.
KIND_NAMES = ("try", "record", "undo", "enqueue", "write")

# These two are no steps.
FOUND = 254  # the step before made a solution. It comes with a list of that solution's choices.
REST = 255  # nothing yet: a search draws breath, so that the screen never waits for it

Event = tuple[int, Any]


class Status(StrEnum):
    SOLVED = "solved"
    NO_PATH = "no-path"
    STEP_LIMIT = "step-limit"
    GAVE_UP = "gave-up"
    ERROR = "error"  # a student's code crashed, ran away or gave an impossible answer
    FINISHED = "finished"  # it was not looking for anything


class Outcome(NamedTuple):
    status: Status
    path: Sequence[Choice] = ()  # the solution, or the first of them
    reason: str = ""  # a sentence, where the status does not say it all

    @property
    def success(self) -> bool:
        return self.status in (Status.SOLVED, Status.FINISHED)


# A search returns its path, None if it has none or has told of it with FOUND, or an Outcome.
Events = Generator[Event, None, list[Choice] | Outcome | None]


class Step(NamedTuple):
    """An event as the library gives it."""

    kind: str  # try, record, undo or enqueue
    row: int
    col: int
    reason: str | None  # what a try found
